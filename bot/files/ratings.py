"""Reads starting ratings, or a dated realignment, from CSV, TSV or xlsx."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.files.dates import read_dates
from bot.files.input_table import Table
from bot.files.names import Spellings
from bot.files.numbers import decimal_mark
from bot.files.options import ReadOptions
from bot.files.problems import BadRow, Problem, quote
from bot.files.sheets import open_table
from bot.rules.written_numbers import parse_number

LARGEST_VALUE = 1_000_000


class RatingRow(NamedTuple):
    line: int
    player: str
    rating: float
    merit: float | None
    date: int | None  # UTC seconds; None for a starting rating
    has_time: bool = False  # without a time of day, `date` is the local midnight
    deviation: float | None = None


@dataclass(frozen=True)
class RatingsFile:
    rows: list[RatingRow]
    problems: list[Problem]
    columns: dict[str, str]  # role -> the heading that it was taken from, left to right
    notes: list[str]  # what was interpreted or skipped; show these to the user


def read_ratings(data: bytes, options: ReadOptions) -> RatingsFile:
    return ratings_in(open_table(data, options, ["ratings"]), options)


def ratings_in(table: Table, options: ReadOptions) -> RatingsFile:
    rows: dict[tuple[str, int | None], RatingRow] = {}
    problems = list(table.problems)
    names = Spellings(table.notes)
    mark = decimal_mark(table.cells("rating", "merit", "deviation"), options)
    for (line, _), when, name, rating, merit, deviation in zip(
        table.rows,
        read_dates(table, options),
        table.column("player"),
        table.column("rating"),
        table.column("merit"),
        table.column("deviation"),
        strict=True,
    ):
        if not name and not rating:
            continue  # a date on its own, for the rows below it
        if isinstance(when, Problem):
            problems.append(when)
            continue
        try:
            player = names.of(name)
            if earlier := rows.get((player, when.seconds)):
                raise BadRow(f"{quote(player)} already has a rating on line {earlier.line}.")
            rows[player, when.seconds] = RatingRow(
                line,
                player,
                _number("rating", rating, mark),
                _optional("merit", merit, mark),
                when.seconds,
                when.has_time,
                _optional("deviation", deviation.removeprefix("±"), mark),
            )
        except BadRow as fault:
            problems.append(Problem(line, str(fault)))
            continue
        if when.borrowed:
            table.notes.add("No date, so the nearest date above was used.", line)
    return RatingsFile(
        list(rows.values()), sorted(problems), table.columns, table.notes.sentences()
    )


def _optional(role: str, cell: str, mark: str) -> float | None:
    return None if cell in ("", "-", "–") else _number(role, cell, mark)


def _number(role: str, cell: str, mark: str) -> float:
    if not cell:
        raise BadRow(f"The {role} is missing.")
    value = parse_number(cell, mark)
    if value is None:
        raise BadRow(f"The {role} {quote(cell)} is not a number.")
    if abs(value) > LARGEST_VALUE:
        raise BadRow(f"The {role} {quote(cell)} is beyond the limit of {LARGEST_VALUE:,}.")
    return value
