"""Finds the table in a file: its format, its sheet, its header and the rows below."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from bot.files import cross_tables, grids, pgn
from bot.files.columns import (
    HEADER_SEARCH_ROWS,
    Kind,
    Layout,
    Row,
    given_layout,
    header_layout,
    kind_of_header,
    rivals,
)
from bot.files.data_rows import LONGEST_VALUE, add_rows, own_rows
from bot.files.delimited import delimited_rows, has_more_lines
from bot.files.encodings import decode
from bot.files.hints import guessed_columns, spelled_layout
from bot.files.input_table import Table, shown_as
from bot.files.names import tidy
from bot.files.options import MIB, ReadOptions
from bot.files.problems import Notes, Problem, quote
from bot.files.sheet_choice import sheet_rows
from bot.files.spelled_dates import parse_date
from bot.rules.errors import Refusal

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
ZIP = b"PK\x03\x04"
MOST_RIVALS = 3


def open_table(data: bytes, options: ReadOptions, kinds: Sequence[Kind]) -> Table:
    """The file's table, which must be one of `kinds`. In a workbook, earlier kinds win."""
    if len(data) > options.max_bytes:
        raise Refusal(f"The file is over the limit of {options.max_bytes / MIB:g} MiB. Split it.")
    if data.startswith(OLD_EXCEL):
        raise Refusal("This is an old .xls or a password-protected file. Save it as xlsx or CSV.")
    notes = Notes()
    if data.startswith(ZIP):
        return _table(sheet_rows(data, options, kinds, notes), None, options, kinds, notes)
    text = decode(data, options, notes)
    if "results" in kinds and pgn.is_pgn(text):
        return _games_table(pgn.COLUMNS, pgn.pgn_rows(text, notes), [], options, notes)
    return _table(delimited_rows(text), text, options, kinds, notes)


def _table(
    rows: Iterator[Row], text: str | None, options: ReadOptions, kinds: Sequence[Kind], notes: Notes
) -> Table:
    """`text` is what the rows come from, unless that is a workbook."""
    top = list(islice(rows, HEADER_SEARCH_ROWS))
    if not top:
        raise Refusal("The file is empty.")
    if options.columns:
        kind, layout = given_layout(options, kinds)
        header, start = _skip_header(top, layout, notes)
    else:
        if "results" in kinds and all(kind_of_header(cells) != "results" for _, cells in top):
            more = list(islice(rows, grids.MOST_ROWS))
            if found := list(grids.find_grids(top + more)) or grids.printed_grids(text or ""):
                return _cross_table(found, options, notes)
            rows = chain(more, rows)
        kind, start = _find_header(top, options, kinds)
        header = top[start - 1][1]
        layout = header_layout(header, kind)
    if text and has_more_lines(text, start + options.max_rows):
        raise _too_many_rows(options)
    body = _limited(chain(top[start:], rows), options)
    _split_merged_score(layout, header, body)
    table = Table(kind, layout, _headings(header, layout), [], [], notes)
    for heading in [] if options.columns else rivals(header, layout)[:MOST_RIVALS]:
        notes.add(
            f"The column {quote(heading)} is another one like those that were read, and was left "
            f"out. To choose, name them in order, as in "
            f"{options.spell('columns', spelled_layout(layout))}."
        )
    add_rows(table, own_rows(table, body, header), header, cells_can_shift=text is not None)
    return table


def _cross_table(found: list[grids.Grid], options: ReadOptions, notes: Notes) -> Table:
    problems: list[Problem] = []
    games = (cross_tables.cross_table_rows(grid, options, notes, problems) for grid in found)
    return _games_table(cross_tables.COLUMNS, chain(*games), problems, options, notes)


def _games_table(
    columns: dict[str, str],
    rows: Iterable[Row],
    problems: list[Problem],
    options: ReadOptions,
    notes: Notes,
) -> Table:
    """A table of games that were not written as rows."""
    layout = {role: position for position, role in enumerate(columns)}
    return Table("results", layout, dict(columns), _limited(rows, options), problems, notes)


def _limited(rows: Iterable[Row], options: ReadOptions) -> list[Row]:
    taken = list(islice(rows, options.max_rows + 1))
    if len(taken) > options.max_rows:
        raise _too_many_rows(options)
    return taken


def _too_many_rows(options: ReadOptions) -> Refusal:
    return Refusal(f"The file is over the limit of {options.max_rows:,} rows. Split it.")


def _find_header(top: list[Row], options: ReadOptions, kinds: Sequence[Kind]) -> tuple[Kind, int]:
    """The table's kind, and how many rows lie above its data."""
    found = [kind_of_header(cells) for _, cells in top]
    for kind in kinds:
        if kind in found:
            return kind, found.index(kind) + 1
    if other := next(filter(None, found), None):
        raise Refusal(f"This file holds {other}, not {kinds[0]}.")
    line, cells = max(top, key=lambda row: sum(map(bool, row[1])))
    needed = "two players and a score or a winner" if "results" in kinds else "player and rating"
    raise Refusal(
        f"No header names {needed}; line {line} reads {quote(', '.join(cells))}. Add a header, "
        f"or name the columns in order, with - for one to ignore, "
        f"as in {options.spell('columns', guessed_columns(top, kinds[0]))}."
    )


def _skip_header(top: list[Row], layout: Layout, notes: Notes) -> tuple[list[str], int]:
    """With the columns given: the file's own header, if any, and the rows above the data."""
    start = next((i for i, (_, cells) in enumerate(top) if sum(map(bool, cells)) > 1), 0)
    start = next((i for i, (_, cells) in enumerate(top[:5]) if kind_of_header(cells)), start)
    for line, _ in top[:start]:
        notes.add("Skipped as a title.", line)
    line, cells = top[start]
    values = [
        cells[position] if position < len(cells) else ""
        for role, position in layout.items()
        if role.startswith(("date", "score", "rating", "place"))
    ]
    has_value = any(re.match(r"\W*[\d½]", value) or parse_date(value) for value in values)
    if kind_of_header(cells) or (values and all(values) and not has_value):
        notes.add("Skipped as the header.", line)
        return cells, start + 1
    if not values:
        notes.add("Read as a result. If it is a header, delete it.", line)
    return [], start


def _split_merged_score(layout: Layout, header: list[str], body: list[Row]) -> None:
    """One heading is often merged across the two cells of a score."""
    role = "score" if "score" in layout else "result"
    if role not in layout or "score1" in layout or "player" in layout or not header:
        return
    left, top = layout[role], [cells for _, cells in body[:HEADER_SEARCH_ROWS]]
    for right in left + 1, left + 2:  # a dash may have a cell of its own between them
        if set(header[left + 1 : right + 1]) - {"", *header[left : left + 1]}:
            return
        if any(right < len(c) and c[left].isdigit() and c[right].isdigit() for c in top):
            del layout[role]
            is_turned = layout.get("player2", 0) < layout.get("player1", 0)
            layout["score1"], layout["score2"] = (right, left) if is_turned else (left, right)
            return


def _headings(header: list[str], layout: Layout) -> dict[str, str]:
    columns: dict[str, str] = {}
    for role, at in sorted(layout.items(), key=lambda item: item[1]):
        heading = tidy("".join(header[at : at + 1])[:LONGEST_VALUE]) or f"column {at + 1}"
        shown = shown_as(role)
        if shown in columns and shown != "sets":
            heading = f"{columns[shown]} + {heading}"
        columns[shown] = columns.get(shown, heading) if shown == "sets" else heading
    return columns
