"""`leaguebot table`."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from bot.cli.parsing import Commands
from bot.cli.table_formats import FORMATS
from bot.files.names import name_key
from bot.files.options import ReadOptions
from bot.files.presets import PRESETS, preset_text, rules_text
from bot.files.problems import Problem
from bot.files.ratings import RatingRow, read_ratings
from bot.files.result_rows import ResultRow
from bot.files.results import read_results
from bot.league.base.times import parse_dates, parse_zone
from bot.league.imports.rows import parse_as_of, shape_notes, undated_notes
from bot.league.imports.standalone import Standalone
from bot.league.players.set_ratings import require_settable
from bot.queries.tables.figures import table_figures
from bot.rules.calendar import Dates
from bot.rules.collector import collector_paused
from bot.rules.errors import Refusal

T = TypeVar("T")

MOST_PROBLEMS_SHOWN = 50


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("table", help="standings from a results file")
    parser.set_defaults(action=print_table)
    add = parser.add_argument
    add("file", metavar="FILE", help="results as CSV, TSV, xlsx or PGN; - for standard input")
    add("--rules", required=True, help=f"a TOML file, or a preset: {', '.join(PRESETS)}")
    add("--ratings", metavar="FILE", help="starting ratings (player,rating), or dated ones")
    add("--as-of", metavar="TIME", help="leave out what came later (default: the last result)")
    add("--starts", metavar="TIME", help="an event's start (default: the first result)")
    add("--ends", metavar="TIME", help="an event's end (default: the last result)")
    add("--timezone", default="UTC", help="of days, and of times without an offset (default: UTC)")
    add("--format", choices=FORMATS, default="text")
    add("--skip-bad-rows", action="store_true", help="list faulty rows, and go on without them")
    add = parser.add_argument_group("for a file that can be read in more than one way").add_argument
    add("--date-order", choices=("dmy", "mdy"), help="whether the day or the month comes first")
    add("--year", type=int, help="the year of the first date that has none")
    add("--columns", help="the columns in order, as in date,-,winner,loser")
    add("--sheet", help="the sheet of a workbook to read")
    add("--score-dates", choices=("dmy", "mdy"), help="3 January was the score 3-1 (dmy) or 1-3")
    add("--decimal", choices=("point", "comma"), help="the decimal mark")
    add("--encoding", help="the code page, as in cp1253")
    add("--ratings-columns", metavar="COLUMNS", help="like --columns, for the ratings file")
    add("--ratings-sheet", metavar="SHEET", help="like --sheet, for the ratings file")


@collector_paused()
def print_table(options: Namespace) -> None:
    zone, now = ZoneInfo(parse_zone(options.timezone)), int(time.time())
    dates = parse_dates(options.starts, options.ends, Dates(), now, zone)
    as_of = parse_as_of(options.as_of, now, zone) if options.as_of else None
    league = Standalone(_rules(options.rules), zone, dates, as_of, now)
    ratings = _ratings(league, options) if options.ratings else []
    results = _results(league, options)
    if idle := _without_games(ratings, results):
        print(f"{options.ratings}: Rated, but in no result: {idle}.", file=sys.stderr)
    figures = table_figures(league.table(results, ratings))
    sys.stdout.buffer.write(FORMATS[options.format](figures))


def _rules(name: str) -> str:
    if name.lower() in PRESETS:
        return preset_text(name.lower())
    if not Path(name).exists():
        raise Refusal(f'"{name}" is neither a rules file nor a preset: {", ".join(PRESETS)}.')
    return _read(name, rules_text)


def _results(league: Standalone, options: Namespace) -> list[ResultRow]:
    reading = _reading(league, options, options.columns, options.sheet)
    file = _read(options.file, lambda data: read_results(data, reading))
    notes = shape_notes(file.rows, [league.rules], _rules_to_write) + file.notes
    if file.rows and file.rows[0].played_at is None:
        notes += undated_notes(league.rules)
    if file.unplayed:
        notes.append(f"Unplayed fixtures skipped: {file.unplayed:,}.")
    if league.rules.points and any(row.edition for row in file.rows):
        notes.append("Editions exist only in Discord, so every game counts as independent here.")
    if not file.rows and not file.problems:
        notes.append("There are no results below the header.")
    rows, problems = league.check_results(file.rows)
    _report(options.file, notes, file.problems + problems, options.skip_bad_rows)
    return rows


def _rules_to_write(needed: dict[str, object]) -> str:
    keys = " and ".join(f"{key} = {value}" for key, value in needed.items() if key != "system")
    system = ", in rules whose system is elo or glicko" if "system" in needed else ""
    return f"Use --rules glicko, or set {keys} under [results]{system}."


def _ratings(league: Standalone, options: Namespace) -> list[RatingRow]:
    require_settable(league.rules)
    reading = _reading(league, options, options.ratings_columns, options.ratings_sheet, "ratings-")
    file = _read(options.ratings, lambda data: read_ratings(data, reading))
    if not file.rows and not file.problems:
        file.notes.append("There are no ratings below the header.")
    rows, problems = league.check_ratings(file.rows)
    _report(options.ratings, file.notes, file.problems + problems, options.skip_bad_rows)
    return rows


def _without_games(ratings: list[RatingRow], results: list[ResultRow]) -> str:
    """The rated players who are in no result. The two files may spell their names differently."""
    names = {name for row in results for name in row.names} if ratings else set()
    played = set(map(name_key, names))
    idle = list(dict.fromkeys(row.player for row in ratings if name_key(row.player) not in played))
    return ", ".join(idle[:10]) + (f" and {len(idle) - 10:,} more" if len(idle) > 10 else "")


def _reading(
    league: Standalone, options: Namespace, columns: str | None, sheet: str | None, prefix: str = ""
) -> ReadOptions:
    return ReadOptions(
        timezone=league.zone.key,
        date_order=options.date_order,
        year=options.year,
        columns=columns,
        sheet=sheet,
        score_dates=options.score_dates,
        decimal=options.decimal,
        encoding=options.encoding,
        has_partners=league.rules.results.side_size > 1,
        has_teams=league.rules.has_teams,
        file_prefix=prefix,
    )


def _read(path: str, reader: Callable[[bytes], T]) -> T:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            return reader(file.read(ReadOptions.max_bytes + 1))
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


def _report(path: str, notes: list[str], problems: list[Problem], may_skip: bool) -> None:
    lines = [*notes, *map(str, sorted(problems)[:MOST_PROBLEMS_SHOWN])]
    if len(problems) > MOST_PROBLEMS_SHOWN:
        lines.append(f"… and {len(problems) - MOST_PROBLEMS_SHOWN:,} more.")
    if problems and may_skip:
        lines.append(f"Bad rows skipped: {len(problems):,}.")
    for line in lines:
        print(f"{path}: {line}", file=sys.stderr)
    if problems and not may_skip:
        raise Refusal(f"{path}: Bad rows: {len(problems):,}. Correct them, or add --skip-bad-rows.")
