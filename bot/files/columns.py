"""What each column holds, from its heading or from the `columns` option."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from bot.files.options import ReadOptions
from bot.files.problems import quote
from bot.rules.errors import Refusal

Row = tuple[int, list[str]]  # a line number and its cells
Layout = dict[str, int]  # role -> position
Kind = Literal["results", "ratings"]

HEADER_SEARCH_ROWS = 50
MAX_COLUMNS = 256
LONGEST_HEADING = 60
EXAMPLES: dict[Kind, str] = {
    "results": "date,player1,player2,score1,score2",
    "ratings": "player,rating",
}

# Headings are compared without case, accents, spaces or punctuation. Earlier ones are preferred.
NOUNS = ["player", "team", "name", "p", "side", "spieler", "joueur", "jugador", "equipe", "equipo"]
SIDES = [
    *((noun + a, noun + b) for noun in NOUNS for a, b in ("12", "ab", ("one", "two"))),
    *(("home", away) for away in ("away", "visitor", "visitors", "visiting", "guest", "road")),
    ("white", "black"),
    ("sente", "gote"),
    ("先手", "後手"),
    ("first", "second"),
    ("red", "blue"),
    ("challenger", "defender"),
    ("heim", "gast"),
    ("heim", "auswarts"),
    ("local", "visitante"),
    ("domicile", "exterieur"),
    *((own, "opponent") for own in ("player", "team", "name", "yourname")),
    ("your", "opponent"),
    ("your", "opponents"),
]
WINNERS = ["winner", "winning", "won", "victor", "wonby", "sieger", "gewinner", "勝者", "whowon"]
LOSERS = ["loser", "losing", "lost", "looser", "defeated", "verlierer", "敗者", "wholost"]
SCORE_WORDS = ["score", "goals", "points", "pts", "games", "sets", "legs", "frames", "wins", "tore"]
SCORE_PAIRS = [("fthg", "ftag"), ("hg", "ag"), ("gf", "ga"), ("s1", "s2"), ("for", "against")]
SINGLES = {
    "date": "date datetime playedat dateplayed playedon matchdate gamedate timestamp utcdate"
    " when datum fecha data 日付 asof day",
    "time": "time kickoff ko starttime utctime timeofday uhrzeit zeit heure hora",
    "score": "score ft finalscore fulltime ftscore scores scoreline final ergebnis resultado"
    " resultat スコア sets games goals",
    "result": "result outcome ftr res wl wld wdl 結果",
    "draw": "draw drawn tie isdraw",
    "edition": "edition",
    "player": "player name playername team teamname member user username club spieler 名前",
    "rating": "rating elo elorating startingrating startrating currentrating initialrating mmr"
    " newrating",
    "merit": "merit carriedmerit meritcarried meritpoints meritpts totalmerit",
}
ROLES: dict[Kind, tuple[str, ...]] = {
    "results": (
        *("date", "time", "player1", "player2", "winner", "loser"),
        *("score1", "score2", "score", "result", "draw", "edition"),
    ),
    "ratings": ("player", "rating", "merit", "date", "time"),
}
IGNORED = ("", "skip", "ignore")
# A form's timestamp is when it was filled in, and a day may be a weekday.
WEAK_DATES = ("timestamp", "day")
DATE_WORD = re.compile(r"(?<![a-z])date(?![a-z])(?!.*birth)(?<!birth.date)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    text = unicodedata.normalize("NFKD", heading[:LONGEST_HEADING]).casefold()
    # A bracketed remark, as in "Date (UTC)", is dropped unless it tells two columns apart.
    text = re.sub(r"(?<=\w)\s*[(\[](?!(?:[12ab]|ht|home|away|half.?time)[)\]]).*[)\]]", "", text)
    return "".join(filter(str.isalnum, text))


def kind_of_header(cells: Sequence[str]) -> Kind | None:
    """The kind of file that these cells would head."""
    if len(cells) < 2:
        return None
    return next((kind for kind in ROLES if _is_complete(header_layout(cells, kind), kind)), None)


def header_layout(cells: Sequence[str], kind: Kind) -> Layout:
    keys = [heading_key(cell) for cell in cells[:MAX_COLUMNS]]
    layout = {
        role: position
        for role in ROLES[kind]
        if (position := _find(keys, SINGLES.get(role, "").split())) is not None
    }
    if kind == "results":
        _add_sides(keys, layout)
        _add_date(cells, keys, layout)
    if "time" in layout and "date" not in layout:
        layout["date"] = layout.pop("time")
    return layout


def rivals(header: Sequence[str], layout: Layout) -> list[str]:
    """The headings that are not read, though they could as well have been meant."""
    keys = [heading_key(cell) for cell in header[:MAX_COLUMNS]]
    used = set(layout.values())
    alike = {key for position, key in enumerate(keys) if position in used and key}
    alike |= set(SINGLES["rating"].split()) if "rating" in layout else {"player3", "playerc"}
    return [header[at] for at, key in enumerate(keys) if key in alike and at not in used]


def _add_date(cells: Sequence[str], keys: list[str], layout: Layout) -> None:
    """Only for results: beside a rating, "Played" counts games and "Date joined" dates nothing."""
    if "date" in layout and keys[layout["date"]] not in WEAK_DATES:
        return
    worded = (at for at in range(len(keys)) if DATE_WORD.search(cells[at][:LONGEST_HEADING]))
    if (position := next(worded, None)) is not None:
        layout["date"] = position
    elif "date" not in layout and "played" in keys:
        layout["date"] = keys.index("played")


def _add_sides(keys: list[str], layout: Layout) -> None:
    winner, loser = _find(keys, _as_names(WINNERS)), _find(keys, _as_names(LOSERS))
    players = _find_pair(keys, PLAYER_PAIRS) or _twins(keys, ("player", "team", "name"))
    if players:
        layout["player1"], layout["player2"] = players
        if winner is not None:
            layout["winner"] = winner
    elif winner is not None and loser is not None:
        layout["winner"], layout["loser"] = winner, loser
    else:
        return
    scores = _find_pair(keys, SIDE_SCORES if players else WINNER_SCORES)
    if not scores and (scores := _twins(keys, SCORE_WORDS)) and players and players[0] > players[1]:
        scores = scores[1], scores[0]  # each score goes with the name on its side
    if scores and "score" in layout and re.search("pts|points", keys[scores[0]]):
        return  # beside a score, these are the league's points for the game
    if scores:
        layout["score1"], layout["score2"] = scores
        layout.pop("score", None)
    elif "score" in layout and players and (other := _find(keys, ["opponentscore", "oppscore"])):
        layout["score1"], layout["score2"] = layout.pop("score"), other


def _as_names(sides: Sequence[str]) -> list[str]:
    forms = ("{}", "{}team", "{}player", "{}name", "{}teamname", "team{}", "player{}", "{}id")
    return [form.format(side) for form in forms for side in sides]


def _as_scores(sides: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    return [
        (form.format(first, word), form.format(second, word))
        for word in SCORE_WORDS
        for form in ("{0}{1}", "{1}{0}", "{0}team{1}", "{0}s{1}")
        for first, second in sides
    ]


PLAYER_PAIRS = [
    pair
    for first, second in SIDES
    for pair in zip(_as_names([first]), _as_names([second]), strict=True)
]
NAME_HEADINGS = {
    *(key for pair in PLAYER_PAIRS for key in pair),
    *_as_names(WINNERS + LOSERS),
    *SINGLES["player"].split(),
}
NUMBERED = [("1", "2"), ("a", "b")]
SIDE_SCORES = _as_scores([*NUMBERED, *SIDES, ("for", "against")]) + SCORE_PAIRS
WINNER_SCORES = _as_scores([*zip(WINNERS, LOSERS, strict=False), ("w", "l"), *NUMBERED])


def _find(keys: list[str], names: Sequence[str]) -> int | None:
    return next((keys.index(name) for name in names if name in keys), None)


def _find_pair(keys: list[str], pairs: Sequence[tuple[str, str]]) -> tuple[int, int] | None:
    present = set(keys)
    for first, second in pairs:
        if first in present and second in present:
            return keys.index(first), keys.index(second)
    return None


def _twins(keys: list[str], names: Sequence[str]) -> tuple[int, int] | None:
    """A heading used twice, as in Player, Score, Player, Score."""
    for name in names:
        if keys.count(name) == 2:
            return keys.index(name), keys.index(name, keys.index(name) + 1)
    return None


def _is_complete(roles: Collection[str], kind: Kind) -> bool:
    present = set(roles)
    if kind == "ratings":
        return {"player", "rating"} <= present
    if ("score1" in present) != ("score2" in present):
        return False
    if {"player1", "player2"} <= present:
        return bool(present & {"score1", "score", "result", "winner"})
    return {"winner", "loser"} <= present


def given_layout(options: ReadOptions, kinds: Sequence[Kind]) -> tuple[Kind, Layout]:
    """The layout that the `columns` option names."""
    names = re.split("[,;]", options.columns or "")
    kind = next((kind for kind in kinds if _is_complete(header_layout(names, kind), kind)), None)
    if kind is None:
        raise Refusal(
            f"The columns {quote(options.columns or '')} are not enough. Name each in order, with "
            f"- for one to ignore, as in {options.spell('columns', EXAMPLES[kinds[0]])}. "
            f"The names are {', '.join(ROLES[kinds[0]])}."
        )
    layout = header_layout(names, kind)
    for position, name in enumerate(names):
        if position not in layout.values() and heading_key(name) not in IGNORED:
            raise Refusal(
                f"The column name {quote(name)} is unknown or repeated. "
                f"Use {', '.join(ROLES[kind])}, or - for a column to ignore."
            )
    return kind, layout
