"""A column of dates as UTC times. Day order and missing years are settled for the whole file."""

import re
from datetime import datetime, time
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.files.input_table import Table
from bot.files.options import DateOrder, ReadOptions
from bot.files.problems import Problem, quote
from bot.files.spelled_dates import YEARS, SpelledDate, parse_date, parse_time
from bot.rules.calendar import local
from bot.rules.errors import Refusal

NO_VALUE = frozenset(["", "-", "–", "?", "na", "n/a", "tbd", "tba", "tbc", '"', "????.??.??"])
MIDNIGHT = time()
# A fixture list often has a late game a few months out of order; that is no new year.
MOST_MONTHS_OUT_OF_ORDER = 5


class When(NamedTuple):
    seconds: int | None
    has_time: bool = False
    borrowed: bool = False  # from the row above, for want of its own


def read_dates(table: Table, options: ReadOptions) -> list[When | Problem]:
    """Each row's time, or what is wrong with it."""
    zone = _zone(options)
    cells = table.column("date")
    spelled = {cell: parse_date(cell) for cell in set(cells) if cell.lower() not in NO_VALUE}
    if not spelled:
        return [When(None)] * len(cells)
    _settle_order(spelled, table, options)
    years = _missing_years(spelled, table, options)

    @cache
    def when(cell: str, clock_cell: str, year: int | None) -> When | str:
        return _when(cell, spelled[cell], clock_cell, year, zone)

    found: list[When | Problem] = []
    dated, year = "", None
    for (line, _), cell, clock_cell in zip(table.rows, cells, table.column("time"), strict=True):
        if cell in spelled:
            dated, year = cell, years.get(line)
        value = when(dated, clock_cell, year) if dated else "No date here or in any row above."
        if isinstance(value, str):
            found.append(Problem(line, value))
        else:
            found.append(value if cell in spelled else value._replace(borrowed=True))
    return found


def keep_in_place(times: list[When | Problem], options: ReadOptions) -> list[When | Problem]:
    """Gives a row with no time of day that of the row before it on the same day."""
    if len({each.has_time for each in set(times) if isinstance(each, When)}) < 2:
        return times
    dated = [(at, each) for at, each in enumerate(times) if isinstance(each, When) and each.seconds]
    timed = [each.seconds or 0 for _, each in dated if each.has_time]
    is_newest_first = sum((a > b) - (a < b) for a, b in pairwise(timed)) > 0
    zone, placed = _zone(options), list(times)
    latest: dict[int, int] = {}
    for at, when in reversed(dated) if is_newest_first else dated:
        day = local(when.seconds or 0, zone).toordinal()
        if when.has_time:
            latest[day] = when.seconds or 0
        elif day in latest:
            latest[day] += is_newest_first  # rows of one second count from the top down
            placed[at] = when._replace(seconds=latest[day])
    return placed


def _zone(options: ReadOptions) -> ZoneInfo:
    try:
        return ZoneInfo(options.timezone)
    except (KeyError, ValueError, OSError):
        raise Refusal(
            f"{quote(options.timezone)} is not a time zone. "
            f"Use a name such as {options.spell('timezone', 'Europe/London')}."
        ) from None


def _when(
    cell: str, spelled: SpelledDate | None, clock_cell: str, year: int | None, zone: ZoneInfo
) -> When | str:
    if spelled is None:
        return f"{quote(cell)} is not a date. Write it like 2024-03-15 or 2024-03-15 20:30."
    clock = spelled.clock
    if clock_cell.lower() not in NO_VALUE and (clock := parse_time(clock_cell)) is None:
        return f"{quote(clock_cell)} is not a time of day. Write it like 20:30."
    year = spelled.year or year or 0
    if year not in YEARS:
        return f"{quote(cell)} is not in the years {YEARS[0]} to {YEARS[-1]}."
    at = clock or MIDNIGHT
    try:
        moment = datetime(
            year, spelled.month, spelled.day, at.hour, at.minute, at.second, 0, at.tzinfo or zone
        )
    except ValueError:
        return f"{quote(cell)} is not a day in the calendar."
    return When(int(moment.timestamp()), clock is not None)


def _settle_order(
    spelled: dict[str, SpelledDate | None], table: Table, options: ReadOptions
) -> None:
    open_dates = {cell: date for cell, date in spelled.items() if date and date.can_swap}
    if any(date.year and not re.search(r"\d{4}", cell) for cell, date in open_dates.items()):
        table.notes.add("In dates with a two-digit year, the last number was read as the year.")
    if open_dates and (options.date_order or _evident_order(open_dates, table, options)) == "mdy":
        for cell, date in open_dates.items():
            spelled[cell] = date._replace(month=date.day, day=date.month)


def _evident_order(dates: dict[str, SpelledDate], table: Table, options: ReadOptions) -> DateOrder:
    examples: dict[str, str] = {}
    for line, cell in table.cells("date"):
        date = dates.get(cell)
        if date and date.day != date.month:
            low, high = sorted((date.day, date.month))
            if 1 <= low <= 12 and high <= 31:
                shows = "either" if high <= 12 else "dmy" if date.day == high else "mdy"
                if shows not in examples:
                    examples[shows] = f"{quote(cell)} on line {line}"
    choice = options.spell("date_order", "dmy", "mdy")
    if "dmy" in examples and "mdy" in examples:
        raise Refusal(
            f"The date {examples['dmy']} has the day first, "
            f"but {examples['mdy']} has the month first. Correct one, or add {choice}."
        )
    if list(examples) == ["either"]:
        raise Refusal(
            f"The date {examples['either']} could have the day or the month first. Add {choice}."
        )
    return "mdy" if "mdy" in examples else "dmy"


def _missing_years(
    spelled: dict[str, SpelledDate | None], table: Table, options: ReadOptions
) -> dict[int, int]:
    """The year of each line whose date has none."""
    yearless = {cell: date for cell, date in spelled.items() if date and date.year is None}
    if not yearless:
        return {}
    rows = [(line, cell) for line, cell in table.cells("date") if cell in yearless]
    if options.year is None:
        line, cell = rows[0]
        raise Refusal(
            f"The date {quote(cell)} on line {line} has no year. "
            f"Give that row's year, as in {options.spell('year', 2024)}."
        )
    days = [(yearless[cell].month, yearless[cell].day) for _, cell in rows]
    steps = [(before < after) - (before > after) for before, after in pairwise(days)]
    direction = -1 if sum(steps) < 0 and len(steps) > 1 else 1  # some sheets have the newest first
    year = options.year
    years = {rows[0][0]: year}
    for (line, _), (before, after) in zip(rows[1:], pairwise(days), strict=True):
        months_on = (after[0] - before[0]) * direction
        if months_on < -MOST_MONTHS_OUT_OF_ORDER:
            year += direction
        elif months_on >= 10 and year != options.year:  # a December game listed in January
            year -= direction
        years[line] = year
    table.notes.add(
        f"Dates without a year were read as starting in {options.year}, ending in {year}."
    )
    return years
