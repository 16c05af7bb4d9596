"""Sides of several players: a column for each player, or one cell for each side.

In a layout, the further columns of a role are numbered: `winner`, `winner#2`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from bot.files.headings import AGAINST_OPPONENT, SIDES, WINNER_AND_LOSER
from bot.files.names import name_key
from bot.files.options import ReadOptions
from bot.files.problems import Notes, quote

Columns = tuple[list[int], list[int]]  # the positions of each side's players

PLUS = re.compile(r"\s\+\s")
JOINER = re.compile(r"(?<=\S)\s*([&/+])\s*(?=\S)")  # also found inside names
JOINED_SHARE = 0.9
NOBODY = ("", "-", "–", "n/a", "N/A")  # in a seat that was not taken

_NOUN = "(?:player|member|name|spieler|joueur|jugador|jogador|giocatore|speler|選手|p)"
_LEAD = "offen[cs]e|attack|attacker|forward|front|striker|left"
_MATE = "partner|teammate|mate|defen[cs]e|defender|goalie|keeper|back|right"
_SEAT = re.compile(rf"(?:team)?{_NOUN}?(1[0-6]|[1-9a-f]|{_LEAD}|{_MATE})(?:name)?")
_TEAMS = [*SIDES, ("t1", "t2"), ("ta", "tb"), ("a", "b"), ("yellow", "black"), ("radiant", "dire")]
_WINNERS = [*WINNER_AND_LOSER, ("winners", "losers"), ("wplayer", "lplayer"), ("win", "lose")]
_SIDE_WORDS = {"winner": _WINNERS, "player": _TEAMS}


def partner_columns(keys: list[str], kind: str) -> Columns | None:
    """The columns of two sides, if each has several. `kind` is "winner" or "player"."""
    if kind == "player" and (named := _named_partners(keys)):
        return named
    beginnings = {key[:end] for key in keys for end in range(1, len(key) + 1)}
    for first, second in _SIDE_WORDS[kind]:
        if first in beginnings and second in beginnings:
            one, other = _seats(keys, first), _seats(keys, second)
            if len(one) > 1 and len(other) > 1:
                return one, other
    return None


def _seats(keys: list[str], side: str) -> list[int]:
    """The columns of a side's players, as in Winner 1, Winner 2 or Winner, Partner."""
    plain = [at for at, key in enumerate(keys) if key == side]
    seats = {
        at: found[1]
        for at, key in enumerate(keys)
        if key.startswith(side) and (found := _SEAT.fullmatch(key, len(side)))
    }
    if not plain:
        return list(seats)
    if {"1", "a"} & set(seats.values()):
        return plain[:1]  # beside Home, the columns Home 1 and Home 2 are the scores of periods
    beside = plain[:1]
    while keys[beside[-1] + 1 : beside[-1] + 2] in ([side], ["partner"], ["teammate"]):
        beside.append(beside[-1] + 1)
    return beside + list(seats)


def _named_partners(keys: list[str]) -> Columns | None:
    """Player 1, Partner 1, Player 2, Partner 2, or Player, Partner, Opponent 1, Opponent 2."""
    if {"player1", "partner1", "player2", "partner2"} <= set(keys):
        one, other = ([keys.index(f"player{n}"), keys.index(f"partner{n}")] for n in (1, 2))
        return one, other
    for own, opponent in AGAINST_OPPONENT:
        if own in keys and "partner" in keys and len(others := _seats(keys, opponent)) > 1:
            return [keys.index(own), keys.index("partner")], others
    return None


def side_word(heading_key: str) -> str:
    """What a side's first column calls the side: "red" for "red1"."""
    return re.sub(rf"{_NOUN}?(?:1|a|{_LEAD})$", "", heading_key)


def numbered(role: str, positions: Iterable[int]) -> dict[str, int]:
    return {role if n == 1 else f"{role}#{n}": at for n, at in enumerate(positions, 1)}


def plain_role(role: str) -> str:
    return role.partition("#")[0]


def splitter(
    cells: Iterable[str], options: ReadOptions, notes: Notes
) -> Callable[[str], list[str]]:
    """How to find the players in each of a file's name cells."""
    times = Counter(filter(None, cells))
    marks = {cell: set(JOINER.findall(cell)) for cell in times}
    joined = [cell for cell in times if marks[cell]]
    is_habit = bool(joined) and sum(map(times.__getitem__, joined)) >= JOINED_SHARE * times.total()
    example = next((cell for cell in joined if is_habit or PLUS.search(cell)), None)
    if example and not options.has_partners:
        if is_habit:
            notes.add(
                f"Each cell such as {quote(example)} was read as one name, since a side has one "
                "player under these rules. To rate each partner, raise the rule side_size."
            )
    elif example:
        notes.add(f"A cell such as {quote(example)} was read as the players of one side.")
    if options.has_partners and not is_habit:
        unsplit = [cell for cell in joined if not PLUS.search(cell)]
        if 2 * sum(map(times.__getitem__, unsplit)) > times.total():
            notes.add(
                f"Each cell such as {quote(unsplit[0])} was read as one name, since fewer than "
                f"{JOINED_SHARE:.0%} are like it. Write partners as Ann + Bo."
            )
    if not example or not options.has_partners:
        return cache(lambda cell: [cell])

    @cache
    def split(cell: str) -> list[str]:
        if name_key(cell) in options.whole_names:
            return [cell]
        if PLUS.search(cell) or not is_habit:
            return PLUS.split(cell)
        # In "AC/DC & Bo", the mark with spaces around it is the one between the names.
        spaced = re.split(r"\s+[&/]\s+", cell)
        return spaced if len(spaced) > 1 else JOINER.split(cell)[::2]

    return split
