"""The grammar of typed lists: names, pairings, placings and ratings.

A name that the league has is never cut, whatever it holds: "Tal, Misha", "Henry V", "Agent 47".
Nor is one in quotes.
"""

import re
from collections.abc import Container
from typing import NamedTuple

from bot.files.names import LONGEST_NAME, name_key
from bot.rules.errors import Refusal

MENTION = r"<@!?\d{1,20}>"
_POINTS = r"[\d¼-¾⅐-⅞]"
_TOKEN = re.compile(r"[,;=:@+\n]|[^\s,;=:@+]+")
# A mention and any points after it, where the next mention follows, perhaps after its place.
_BEFORE_MENTION = re.compile(
    rf"({MENTION}(?:[ =]+{_POINTS}[^\s<,;]*(?<![.)])(?=[ <]))?) *(?=(?:\d+[.)] *)?<@)"
)
_QUOTED = re.compile(r'(?<![^\s,;])["“„]([^"“”„\n]+)["”“](?![^\s,;=:])')
_VERSUS = r"(?i)(?<=\s)(?:vs?\.?|[-–])(?=\s)"

# The `name_key` of each of the league's players.
Known = Container[str]


class TypedPlacing(NamedTuple):
    name: str
    place: int | None
    points: str | None


def split_names(text: str, known: Known) -> list[str]:
    """Like "Ann, Bo, @Cy". Mentions need no commas."""
    return _split(_BEFORE_MENTION.sub(r"\1,", text), r"[,;\n]", known)


def split_new_names(text: str, known: Known) -> list[str]:
    """With semicolons, new names can hold commas: "Lee, Ann; Kim, Bo" is two."""
    if ";" in masked(text, known):
        return _split(text, r"[;\n]", known)
    return split_names(text, known)


def split_pairings(text: str, known: Known) -> list[list[list[str]]]:
    """Like "Ann v Bo, Cy v bye; Ann v Cy": rounds of pairs. A bye is a pair of one name."""
    return [
        [_pair(pair, known) for pair in _split(pairs, r"[,\n]", known)]
        for pairs in _split(text, ";", known)
    ]


def split_placings(text: str, known: Known) -> list[TypedPlacing]:
    """Like "Ann 32, Bo 13, 3. Cy, 3. Di": with a place and points where wanted."""
    placings = []
    for name in split_names(text, known):
        place, points = None, None
        found = re.match(r"([1-9]\d{0,3})[.)] *(?=.)", masked(name, known))
        if found and not is_known(name, known):
            place, name = int(found[1]), name[found.end() :]
        found = re.fullmatch(rf"(.+)[ =]({_POINTS}\S*)", name)
        if found and not is_known(name, known):
            name, points = found[1].rstrip(" =:"), found[2]
        placings.append(TypedPlacing(_unquoted(name, known), place, points))
    return placings


def split_ratings(text: str, known: Known) -> list[tuple[str, float]]:
    """Like "Ann 1500, Bo 1,400". Before a mention, the comma can be left out."""
    pairs = []
    text = re.sub(r"(?<=[\s=:]\d),(?=\d{3}\b(?!\s+\d))", "", text)
    for part in _split(text, r"[,;\n]|(?<=\d)\s*(?=<@)", known):
        found = re.fullmatch(r"(.+?)(?:(?<![\s=:])[\s=:]+|(?<=>))(\d+(?:\.\d+)?)", part)
        if not found or is_known(part, known):
            raise Refusal(f'"{part}" needs a name and a rating, like: Ann 1500, Bo 1400.')
        pairs.append((_unquoted(found[1], known), float(found[2])))
    if not pairs:
        raise Refusal("Give names and ratings, like: Ann 1500, Bo 1400.")
    return pairs


def is_known(name: str, known: Known) -> bool:
    """On a phone, a mention that was not picked from the list arrives as plain "@name"."""
    return name_key(name) in known or name_key(name).removeprefix("@") in known


def _pair(text: str, known: Known) -> list[str]:
    sides = _split(text, _VERSUS, known)
    if len(sides) == 1:  # "Henry v Bo", in a league that also has a Henry V
        sides = _split(text, _VERSUS, ())
    named = [side for side in sides if side.lower() != "bye" or is_known(side, known)]
    if len(sides) != 2 or not named:
        raise Refusal(f'Write "{text}" like Ann v Bo, or Ann v bye.')
    return named


def _split(text: str, separator: str, known: Known) -> list[str]:
    """Splits at the separators that are outside known names, and drops empty parts."""
    parts, start = [], 0
    for found in re.finditer(separator, masked(text, known)):
        parts.append(text[start : found.start()])
        start = found.end()
    return [_unquoted(part.strip(), known) for part in [*parts, text[start:]] if name_key(part)]


def _unquoted(name: str, known: Known) -> str:
    """Quotes go if they hold a name together, or hold a known one. Others are part of the name."""
    found = _QUOTED.fullmatch(name)
    if not found or is_known(name, known):
        return name
    return found[1] if re.search("[,;]", found[1]) or is_known(found[1], known) else name


def masked(text: str, known: Known) -> str:
    """The text with underscores for what is quoted, and each known name of several parts."""
    tokens = list(_TOKEN.finditer(text))
    keys = [name_key(token[0]) or token[0] for token in tokens]
    hidden, first = list(text), 0
    while first < len(tokens):
        last, key = first, keys[first]
        for index in range(first + 1, len(tokens)):
            key += keys[index]
            if len(key) > 2 * LONGEST_NAME:  # folding case can lengthen a name
                break
            if key in known:
                last = index
        if last > first:
            start, end = tokens[first].start(), tokens[last].end()
            hidden[start:end] = "_" * (end - start)
        first = last + 1
    return _QUOTED.sub(lambda found: "_" * len(found[0]), "".join(hidden))
