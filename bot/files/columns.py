"""What each column holds, from its heading or from the `columns` option."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from bot.files.headings import (
    LONGEST_HEADING,
    LOSERS,
    NAME_HEADINGS,
    PLAYER_PAIRS,
    PLAYERS,
    POINTS,
    SCORE_WORDS,
    SINGLES,
    WEAK_DATES,
    WHITE_AND_BLACK,
    WINNERS,
    Partners,
    find,
    heading_key,
    side_scores,
    winner_scores,
)
from bot.files.options import ReadOptions
from bot.files.partners import Columns, numbered, partner_columns
from bot.files.placing_columns import row_per_game, row_per_player
from bot.files.problems import quote
from bot.files.sets import set_columns
from bot.rules.errors import Refusal

Row = tuple[int, list[str]]  # a line number and its cells
Layout = dict[str, int]  # role -> position
Kind = Literal["results", "ratings"]

HEADER_SEARCH_ROWS = 50
MAX_COLUMNS = 256
EXAMPLES: dict[Kind, str] = {
    "results": "date,player1,player2,score1,score2",
    "ratings": "player,rating",
}

PLACING_ROLES = "match", "player", "place", "side"  # where each player has a row
ROLES: dict[Kind, tuple[str, ...]] = {
    "results": (
        *("date", "time", "player1", "player2", "winner", "loser"),
        *("score1", "score2", "score", "result", "draw", "status", "edition", "note"),
        *(*PLACING_ROLES, "drawn_games"),
    ),
    "ratings": ("player", "rating", "deviation", "merit", "date", "time"),
}
SIDE_KINDS = "winner", "player"
SECOND_PLACES = {"2nd", "2ndplace", "secondplace", "place2", "platz2", "2platz", "2位"}
THIRD_SCORE = re.compile("(score|points|pts)3|3(score|points|pts)")
IGNORED = ("", "skip", "ignore")
DATE_WORD = re.compile(
    r"(?<![a-z])(date|datum|fecha|data d[aeio]l?l?a?)(?![a-z])"
    r"(?!.*(birth|na[is]s|nac|nasc))(?<!birth.date)",
    re.IGNORECASE,
)


def kind_of_header(cells: Sequence[str]) -> Kind | None:
    """The kind of file that these cells would head."""
    keys = [heading_key(cell) for cell in cells[:MAX_COLUMNS]]
    has_names = not NAME_HEADINGS.isdisjoint(keys) or not SECOND_PLACES.isdisjoint(keys)
    if not has_names and not any(partner_columns(keys, kind) for kind in SIDE_KINDS):
        return None
    return next((kind for kind in ROLES if is_complete(header_layout(cells, kind), kind)), None)


def header_layout(cells: Sequence[str], kind: Kind) -> Layout:
    keys = [heading_key(cell) for cell in cells[:MAX_COLUMNS]]
    layout = {
        role: position
        for role in ROLES[kind]
        if (position := find(keys, SINGLES.get(role, []))) is not None
    }
    if kind == "results":
        layout.pop("player", None)
        _add_sides(keys, layout)
        _add_date(cells, keys, layout)
        if "player1#2" not in layout and "winner#2" not in layout:
            layout = row_per_game(keys, layout) or layout
        if layout.keys().isdisjoint(("player1", "loser", "player", "ranked")):
            layout = row_per_player(keys, layout) or layout
    if "time" in layout and "date" not in layout:
        layout["date"] = layout.pop("time")
    return layout


def rivals(header: Sequence[str], layout: Layout) -> list[str]:
    """The headings that are not read, though they could as well have been meant."""
    keys = [heading_key(cell) for cell in header[:MAX_COLUMNS]]
    used = set(layout.values())
    alike = {key for position, key in enumerate(keys) if position in used and key}
    alike |= set(SINGLES["rating"]) if "rating" in layout else {"player3", "playerc"}
    return [header[at] for at, key in enumerate(keys) if key in alike and at not in used]


def _add_date(cells: Sequence[str], keys: list[str], layout: Layout) -> None:
    """Only for results: beside a rating, "Played" counts games and "Date joined" dates nothing."""
    if "date" in layout and keys[layout["date"]] not in WEAK_DATES:
        return
    worded = (at for at in range(len(keys)) if DATE_WORD.search(cells[at][:LONGEST_HEADING]))
    if (position := next(worded, find(keys, WEAK_DATES))) is not None:
        layout["date"] = position


def _add_sides(keys: list[str], layout: Layout) -> None:
    winner, loser = find(keys, WINNERS), find(keys, LOSERS)
    players = _find_pair(keys, PLAYER_PAIRS) or _twins(keys, PLAYERS)
    partners = _partners(keys, players, (winner, loser))
    if partners:
        roles, (one, other) = partners
        layout |= numbered(roles[0], one) | numbered(roles[1], other)
        if roles[0] == "winner":
            players, winner, loser = None, one[0], other[0]
        else:
            players = one[0], other[0]
            winner = find(keys, [*WINNERS, "winners"])
        keys = ["-" if at in one + other else key for at, key in enumerate(keys)]
    if players:
        if layout.get("time") in players:  # a team, in Portuguese
            del layout["time"]
        layout["player1"], layout["player2"] = players
        if winner is not None:
            layout["winner"] = winner
    elif winner is not None and loser is not None:
        layout["winner"], layout["loser"] = winner, loser
    else:
        return
    _add_scores(keys, layout, players)


def _add_scores(keys: list[str], layout: Layout, players: tuple[int, int] | None) -> None:
    scores = _find_pair(keys, side_scores() if players else winner_scores())
    if not scores and (scores := _twins(keys, SCORE_WORDS)) and players and players[0] > players[1]:
        scores = scores[1], scores[0]  # each score goes with the name on its side
    first, second = players or (layout["winner"], layout["loser"])
    sets = set_columns(keys, is_turned=second < first)
    if scores and keys[scores[0]] == "s1" and "s3" in keys:
        scores = None  # sets, not sides
    if not scores or not set(scores) & set(sets.values()):
        layout |= sets
    is_chess = "result" in layout and keys[first] in dict(WHITE_AND_BLACK)
    has_score = "score" in layout or sets or is_chess
    if scores and has_score and any(word in keys[scores[0]] for word in POINTS):
        return  # beside a score, these are points for the league or the ranking
    if scores:
        layout["score1"], layout["score2"] = scores
        layout.pop("score", None)
    elif "score" in layout and players and (other := find(keys, ["opponentscore", "oppscore"])):
        layout["score1"], layout["score2"] = layout.pop("score"), other


def _partners(
    keys: list[str], players: tuple[int, int] | None, by_result: tuple[int | None, int | None]
) -> tuple[tuple[str, str], Columns] | None:
    """The roles and columns of sides of several, unless other columns name the two sides."""
    if found := partner_columns(keys, "player"):
        is_numbered_on = players and keys[players[0]] in ("player1", "playera")
        if not players or (players[0] in found[0] and (players[1] in found[1] or is_numbered_on)):
            return ("player1", "player2"), found
    if not players and (found := partner_columns(keys, "winner")):
        is_same = all(at is None or at in side for at, side in zip(by_result, found, strict=True))
        return (("winner", "loser"), found) if is_same else None
    # Four players and two scores are two pairs.
    four = [keys.index(key) for n in range(1, 6) if (key := f"player{n}") in keys]
    has_two_scores = _find_pair(keys, side_scores()) and not any(map(THIRD_SCORE.search, keys))
    is_doubles = len(four) == 4 and has_two_scores
    return (("player1", "player2"), (four[:2], four[2:])) if is_doubles else None


def _find_pair(keys: list[str], partners: Partners) -> tuple[int, int] | None:
    present = set(keys)
    found = [
        (rank, keys.index(first), keys.index(second))
        for first in present
        for rank, second in partners.get(first, ())
        if second in present
    ]
    return min(found)[1:] if found else None


def _twins(keys: list[str], names: Sequence[str]) -> tuple[int, int] | None:
    """A heading used twice, as in Player, Score, Player, Score."""
    for name in names:
        if keys.count(name) == 2:
            return keys.index(name), keys.index(name, keys.index(name) + 1)
    return None


def is_complete(roles: Collection[str], kind: Kind) -> bool:
    present = set(roles)
    if kind == "ratings":
        return {"player", "rating"} <= present
    if present & {"player", "ranked"}:
        return bool(present & {"place", "score", "ranked", "winner"})
    if ("score1" in present) != ("score2" in present):
        return False
    if {"player1", "player2"} <= present:
        return bool(present & {"score1", "score", "result", "winner", "set1", "set1a"})
    return {"winner", "loser"} <= present


def given_layout(options: ReadOptions, kinds: Sequence[Kind]) -> tuple[Kind, Layout]:
    """The layout that the `columns` option names."""
    names = re.split("[,;]", options.columns or "")
    kind = next((kind for kind in kinds if is_complete(header_layout(names, kind), kind)), None)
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
