"""Games of several sides in one row, such as a pod's four players and its winner."""

from dataclasses import replace

from bot.files.columns import Row
from bot.files.input_table import Table
from bot.files.names import name_key
from bot.files.outcome_words import WORDS
from bot.files.partners import NOBODY
from bot.files.problems import Problem, quote
from bot.rules.game import DRAW

SHARED = ("date", "time", "edition", "note")


def with_row_per_player(table: Table) -> Table:
    """The same games, with a row for each player."""
    shared = [role for role in SHARED if role in table.layout]
    is_ranked = "ranked" in table.layout
    has_places = is_ranked or "place" in table.layout or "winner" in table.layout
    rows: list[Row] = []
    problems = list(table.problems)
    for (line, cells), names, places, scores, winner in zip(
        table.rows,
        *map(table.joined, ("ranked" if is_ranked else "player", "place", "score")),
        table.column("winner"),
        strict=True,
    ):
        if is_ranked:
            places = tuple(str(place) for place in range(1, len(names) + 1))
        elif winner and not (places := _places_behind(winner, names)):
            problems.append(Problem(line, f"The winner {quote(winner)} is not in this game."))
            continue
        own = [cells[at] if (at := table.layout[role]) < len(cells) else "" for role in shared]
        seats = zip(names, _for_each(places, names), _for_each(scores, names), strict=True)
        taken = [seat for seat in seats if seat[0] not in NOBODY] or [("", "", "")]
        rows += [(line, [str(line), *seat, *own]) for seat in taken]
    layout = {role: at for at, role in enumerate(("match", "player", "place", "score", *shared))}
    if not has_places:
        del layout["place"]
    if "score" not in table.layout:
        del layout["score"]
    return replace(table, layout=layout, rows=rows, problems=problems)


def _for_each(cells: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    return cells if len(cells) == len(names) else ("",) * len(names)


def _places_behind(winner: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """The winner is first and the others are level. Empty if the winner is none of them."""
    places = tuple("1" if name_key(name) == name_key(winner) else "2" for name in names)
    if "1" in places:
        return places
    return ("1",) * len(names) if WORDS.get(winner.lower()) == DRAW else ()
