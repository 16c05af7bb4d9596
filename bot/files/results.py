"""Reads a league's results from CSV, TSV or xlsx."""

from collections import Counter
from functools import cache
from itertools import chain

from bot.files.dates import keep_in_place, read_dates
from bot.files.headings import AGAINST_OPPONENT, SINGLES, WEAK_DATES, heading_key
from bot.files.input_table import Table
from bot.files.names import Spellings, name_key, tidy
from bot.files.options import ReadOptions
from bot.files.outcomes import Cells, Outcomes, Played
from bot.files.partners import JOINER, NOBODY, splitter
from bot.files.placings import placings_in
from bot.files.problems import BadRow, Problem, quote
from bot.files.result_rows import ResultRow, ResultsFile
from bot.files.scores import is_unplayed, read_drawn_games
from bot.files.seats import with_row_per_player
from bot.files.sheets import open_table
from bot.files.spelled_dates import parse_date, parse_time
from bot.rules.collector import collector_paused
from bot.rules.game import Duel, Side, with_drawn_games
from bot.rules.written_numbers import parse_number


@collector_paused()
def read_results(data: bytes, options: ReadOptions) -> ResultsFile:
    return results_in(open_table(data, options, ["results"]), options)


def results_in(table: Table, options: ReadOptions) -> ResultsFile:
    if table.has_seats:
        table = with_row_per_player(table)
    file = (placings_in if table.has_row_per_player else _two_sides_in)(table, options)
    if file.rows and file.rows[0].played_at is None:
        file.notes.append("No dates were found, so the results count in the order of the file.")
    return file


def _two_sides_in(table: Table, options: ReadOptions) -> ResultsFile:
    rows: list[ResultRow] = []
    problems, unplayed = list(table.problems), 0
    roles = ("winner", "loser") if "loser" in table.layout else ("player1", "player2")
    _leave_out_numbers(table)
    spellings, outcomes, edition_name = (
        Spellings(table.notes),
        Outcomes(table, options),
        cache(tidy),
    )
    _leave_out_unreadable(table, outcomes, roles)
    firsts, seconds = map(table.joined, roles)
    has_own_columns = any("#" in role for role in table.layout)
    cells = [] if has_own_columns else chain(*map(table.column, roles))
    split, sides_of = splitter(cells, options, table.notes), cache(_sides)
    drawn_in = cache(read_drawn_games)
    label = cache(lambda side: " + ".join(filter(None, side)))

    @cache
    def players(side: tuple[str, ...]) -> tuple[str, ...]:
        written = [cell for cell in side if cell not in NOBODY] if side[1:] else split(side[0])
        return tuple(map(spellings.of, written or [""]))

    records = zip(
        zip(table.rows, keep_in_place(read_dates(table, options), options), strict=True),
        firsts,
        seconds,
        zip(*map(table.column, ("edition", "note", "drawn_games")), strict=True),
        zip(*map(table.column, Cells._fields), strict=True),
        strict=True,
    )
    for ((line, _), when), one, other, (edition, note, drawn), values in records:
        first, second = label(one), label(other)
        if not first and not second and not any(values):
            continue  # a date on its own, for the rows below it
        if (has_own_columns or options.has_partners) and "winner" not in roles:
            values = _with_winner_spelled_alike(Cells(*values), first, second)
        try:
            played = outcomes.read(line, first, second, values)
            if played is None:
                if bool(first) != bool(second):
                    raise BadRow("A player's name is missing.")
                unplayed += 1
                continue
            drawn_games = drawn_in(drawn, *values[2:4]) if played[1] else 0
            own, others = players(one), players(other)
            names = own + others
            if len(set(names)) < len(names):
                twice = Counter(names).most_common(1)[0][0]
                where = "on both sides" if twice in own and twice in others else "named twice"
                raise BadRow(f"{quote(twice)} is {where}.")
        except BadRow as fault:
            problems.append(Problem(line, str(fault)))
            continue
        if isinstance(when, Problem):
            problems.append(when)
            continue
        if when.borrowed:
            table.notes.add("No date, so the nearest date above was used.", line)
        sides = sides_of(len(own), len(others), played, drawn_games)
        named = edition_name(edition) or None
        rows.append(ResultRow(line, when.seconds, names, sides, named, when.has_time, note or None))
    rows = _settled(rows, table)
    return ResultsFile(rows, sorted(problems), unplayed, table.columns, table.notes.sentences())


def _settled(rows: list[ResultRow], table: Table) -> list[ResultRow]:
    """Takes games that are listed twice once, and notes those that may lack a player."""
    second_side = heading_key(table.columns.get("player2", ""))
    if any(word in second_side for _, word in AGAINST_OPPONENT) and (once := _listed_once(rows)):
        table.notes.add("Every game is listed from both sides, so each pair of rows is one game.")
        rows = once
    for row in rows:
        if 2 * len(row.sides[0].players) != len(row.names):
            table.notes.add("The sides differ in size.", row.line)
    return rows


def _sides(size: int, other_size: int, played: Played, drawn_games: int) -> tuple[Side, ...]:
    one, other = with_drawn_games(Duel(0, 1, *played).sides, drawn_games)
    positions = tuple(range(size + other_size))
    return one._replace(players=positions[:size]), other._replace(players=positions[size:])


def _with_winner_spelled_alike(cells: Cells, first: str, second: str) -> Cells:
    """A winner written "Bo & Ann", or just "Ann", is the side "Ann + Bo"."""
    if not cells.winner or cells.winner in (first, second):
        return cells
    winners, *sides = (
        set(map(name_key, JOINER.split(each)[::2])) for each in (cells.winner, first, second)
    )
    fits = [label for label, side in zip((first, second), sides, strict=True) if winners <= side]
    return cells._replace(winner=fits[0]) if len(fits) == 1 else cells


def _leave_out_numbers(table: Table) -> None:
    """A second column under a side's heading may hold its score or its seed, not a partner."""
    for role in [each for each in table.layout if "#" in each]:
        first = role.partition("#")[0]
        if _are_numbers(table.column(role)) and not _are_numbers(table.column(first)):
            del table.layout[role]
            table.columns[first] = table.columns[first].rpartition(" + ")[0]


def _are_numbers(cells: list[str]) -> bool:
    return any(cells) and all(parse_number(cell) is not None for cell in cells if cell)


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
        own, others = (
            (frozenset(row.names[at] for at in side.players), side[1:]) for side in row.sides
        )
        if expected[row.played_at, own, others]:
            expected[row.played_at, own, others] -= 1
        else:
            expected[row.played_at, others, own] += 1
            once.append(row)
    return [] if expected.total() else once
