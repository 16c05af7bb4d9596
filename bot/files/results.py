"""Reads a league's results from CSV, TSV or xlsx."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from bot.files.dates import keep_in_place, read_dates
from bot.files.headings import AGAINST_OPPONENT, SINGLES, WEAK_DATES, heading_key
from bot.files.names import Spellings, tidy
from bot.files.options import ReadOptions
from bot.files.outcomes import Cells, Outcomes
from bot.files.problems import BadRow, Problem, quote
from bot.files.scores import is_unplayed
from bot.files.sheets import Table, open_table
from bot.files.spelled_dates import parse_date, parse_time
from bot.rules.collector import collector_paused
from bot.rules.game import Score


class ResultRow(NamedTuple):
    line: int
    played_at: int | None  # UTC seconds; None in every row of a file without dates, else in none
    first: str
    second: str
    outcome: float  # for `first`: WIN, DRAW or LOSS
    score: Score | None
    edition: str | None
    has_time: bool = False  # without one, `played_at` is that of the day's row before, or midnight


@dataclass(frozen=True)
class ResultsFile:
    rows: list[ResultRow]
    problems: list[Problem]
    unplayed: int
    columns: dict[str, str]  # role -> the heading that it was taken from, left to right
    notes: list[str]  # what was interpreted or skipped; show these to the user


@collector_paused()
def read_results(data: bytes, options: ReadOptions) -> ResultsFile:
    return results_in(open_table(data, options, ["results"]), options)


def results_in(table: Table, options: ReadOptions) -> ResultsFile:
    rows: list[ResultRow] = []
    problems, unplayed = list(table.problems), 0
    names, outcomes, edition_name = Spellings(table.notes), Outcomes(table, options), cache(tidy)
    sides = ("winner", "loser") if "loser" in table.layout else ("player1", "player2")
    _leave_out_unreadable(table, outcomes, sides)
    records = zip(
        zip(table.rows, keep_in_place(read_dates(table, options), options), strict=True),
        table.column(sides[0]),
        table.column(sides[1]),
        table.column("edition"),
        zip(*map(table.column, Cells._fields), strict=True),
        strict=True,
    )
    for ((line, _), when), first, second, label, cells in records:
        if not first and not second and not any(cells):
            continue  # a date on its own, for the rows below it
        try:
            played = outcomes.read(line, first, second, cells)
            if played is None:
                if bool(first) != bool(second):
                    raise BadRow("A player's name is missing.")
                unplayed += 1
                continue
            first, second = names.of(first), names.of(second)
            if first == second:
                raise BadRow(f"{quote(first)} is on both sides.")
        except BadRow as fault:
            problems.append(Problem(line, str(fault)))
            continue
        if isinstance(when, Problem):
            problems.append(when)
            continue
        if when.borrowed:
            table.notes.add("No date, so the nearest date above was used.", line)
        edition = edition_name(label) or None
        rows.append(ResultRow(line, when.seconds, first, second, *played, edition, when.has_time))
    second_side = heading_key(table.columns.get("player2", ""))
    if any(word in second_side for _, word in AGAINST_OPPONENT) and (once := _listed_once(rows)):
        table.notes.add("Every game is listed from both sides, so each pair of rows is one game.")
        rows = once
    if rows and rows[0].played_at is None:
        table.notes.add("No dates were found, so the results count in the order of the file.")
    return ResultsFile(rows, sorted(problems), unplayed, table.columns, table.notes.sentences())


def _leave_out_unreadable(table: Table, outcomes: Outcomes, sides: tuple[str, str]) -> None:
    """Drops each column that is not needed and never readable, such as a time control."""
    firsts, seconds = map(table.column, sides)

    def can_read(role: str, cell: str, at: int) -> bool:
        if role in ("date", "time"):
            return (parse_date if role == "date" else parse_time)(cell) is not None
        return outcomes.can_read(role, cell, table.rows[at][0], firsts[at], seconds[at])

    deciding = ["winner", "result", "score", "sets", "score1"]
    for role in ("date", "time", "draw", *deciding[:-1]):
        heading = table.columns.get(role)
        if heading is None or role in sides:
            continue
        if role == "date" and heading_key(heading) not in WEAK_DATES + SINGLES["time"]:
            continue
        cells = enumerate(table.column(role))
        filled = ((at, cell) for at, cell in cells if cell and not is_unplayed(cell))
        example = next(filled, None)
        if not example or any(can_read(role, cell, at) for at, cell in chain([example], filled)):
            continue
        others = (any(table.column(other)) for other in deciding if other != role)
        if role not in deciding or "loser" in sides or any(others):
            table.notes.add(
                f"The column {quote(heading)} was left out: nothing in it, such as "
                f"{quote(example[1])}, could be read as the {role}."
            )
            table.leave_out(role)


def _listed_once(rows: list[ResultRow]) -> list[ResultRow]:
    """The first of each two rows that mirror each other; none unless all do."""
    expected = Counter[object]()
    once = []
    for row in rows:
        _, at, first, second, outcome, score, *_ = row
        if expected[at, first, second, outcome, score]:
            expected[at, first, second, outcome, score] -= 1
        else:
            expected[at, second, first, 1 - outcome, score and score[::-1]] += 1
            once.append(row)
    return [] if expected.total() else once
