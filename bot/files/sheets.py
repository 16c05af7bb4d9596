"""Finds the table in a file: its format, its sheet, its header and the rows below."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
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
from bot.files.delimited import delimited_rows, has_more_lines
from bot.files.encodings import decode
from bot.files.headings import NAME_HEADINGS, TOTALS, heading_key
from bot.files.hints import guessed_columns, spelled_layout
from bot.files.names import name_key, tidy
from bot.files.options import MIB, ReadOptions
from bot.files.partners import plain_role
from bot.files.problems import Notes, Problem, quote
from bot.files.sets import joined_sets, set_positions
from bot.files.spelled_dates import parse_date
from bot.rules.errors import Refusal

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
ZIP = b"PK\x03\x04"
RULED = re.compile(r"[-=_:+ ]{3,}")
UNIT_OR_FENCE = re.compile(r"\(\D*\)|\[\D*\]|-|```\w*")
NAME_ROLES = ("player1", "player2", "player", "winner", "loser", "ranked")
VALUE_ROLES = ("rating", "place", "score", "ranked#2")
REMARK_ROLES = {"status", "note"}
MOST_RIVALS = 3
LONGEST_VALUE = 200  # in a column that is read


@dataclass
class Table:
    kind: Kind
    layout: Layout
    columns: dict[str, str]  # role -> the heading that it was taken from
    rows: list[Row]
    problems: list[Problem]
    notes: Notes

    def cells(self, *roles: str) -> Iterator[tuple[int, str]]:
        """Each line and cell of these columns, as far as the file has them."""
        lines = [line for line, _ in self.rows]
        columns = (self.column(role) for role in roles if role in self.layout)
        return (each for column in columns for each in zip(lines, column, strict=True))

    def column(self, role: str) -> list[str]:
        if role == "sets" and (positions := set_positions(self.layout)):
            return [joined_sets(cells, positions) for _, cells in self.rows]
        if role not in self.layout:
            return [""] * len(self.rows)
        at = self.layout[role]
        return [cells[at] if at < len(cells) else "" for _, cells in self.rows]

    def joined(self, role: str) -> list[tuple[str, ...]]:
        """Each row's cells in all the columns of a role."""
        further = [each for each in self.layout if each.startswith(f"{role}#")]
        return list(zip(*map(self.column, [role, *further]), strict=True))

    @property
    def has_row_per_player(self) -> bool:
        return self.kind == "results" and "player" in self.layout and not self.has_seats

    @property
    def has_seats(self) -> bool:
        """Whether a row is a game of several sides, with a column for each."""
        return "player#2" in self.layout or "ranked" in self.layout

    def leave_out(self, role: str) -> None:
        del self.columns[role]
        self.layout = {key: at for key, at in self.layout.items() if _shown_as(key) != role}


def open_table(data: bytes, options: ReadOptions, kinds: Sequence[Kind]) -> Table:
    """The file's table, which must be one of `kinds`. In a workbook, earlier kinds win."""
    if len(data) > options.max_bytes:
        raise Refusal(f"The file is over the limit of {options.max_bytes / MIB:g} MiB. Split it.")
    if data.startswith(OLD_EXCEL):
        raise Refusal("This is an old .xls or a password-protected file. Save it as xlsx or CSV.")
    notes = Notes()
    if data.startswith(ZIP):
        return _table(_sheet_rows(data, options, kinds, notes), None, options, kinds, notes)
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
    _add_rows(table, _own_rows(table, body, header), header, cells_can_shift=text is not None)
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


def _sheet_rows(
    data: bytes, options: ReadOptions, kinds: Sequence[Kind], notes: Notes
) -> Iterator[Row]:
    # Imported late: loading openpyxl takes longer than reading most CSV files.
    from bot.files.workbook import Workbook

    book = Workbook(data, options)
    if options.sheet:
        # A hint may be copied with its quotes or its full stop.
        wanted = name_key(options.sheet), name_key(options.sheet.strip('"“”.'))
        names = [name for key in wanted for name in book.sheets if name_key(name) == key]
        if not names:
            raise Refusal(f"There is no sheet {quote(options.sheet)}, only {_list(book.sheets)}.")
        return book.rows(options.sheet if options.sheet in names else names[0])
    tops = {name: list(islice(book.rows(name), HEADER_SEARCH_ROWS)) for name in book.sheets}
    filled = [name for name in tops if tops[name]]
    names = [name for name in filled if name not in book.hidden] or filled
    for kind in kinds:
        if headed := [name for name in names if _holds(tops[name], kind)]:
            names = headed
            break
    if not names:
        return iter(())
    if len(names) > 1:
        raise Refusal(
            f"The sheets {_list(names)} could each be meant. "
            f"Choose one, as in {options.spell('sheet', names[0])}."
        )
    if len(filled) > 1:
        other = next(name for name in filled if name != names[0])
        notes.add(
            f"Only the sheet {quote(names[0])} was read. "
            f"To read another, name it, as in {options.spell('sheet', other)}."
        )
    return book.rows(names[0])


def _holds(top: list[Row], kind: Kind) -> bool:
    is_headed = any(kind_of_header(cells) == kind for _, cells in top)
    return is_headed or (kind == "results" and any(grids.find_grids(top)))


def _list(names: Iterable[str]) -> str:
    return ", ".join(map(quote, islice(names, 12)))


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
        shown = _shown_as(role)
        if shown in columns and shown != "sets":
            heading = f"{columns[shown]} + {heading}"
        columns[shown] = columns.get(shown, heading) if shown == "sets" else heading
    return columns


def _shown_as(role: str) -> str:
    return "sets" if role.startswith("set") else plain_role(role)


def _own_rows(table: Table, body: list[Row], header: list[str]) -> list[Row]:
    """Without repeated headers. Below another header, the columns mean something else."""
    if not body or body[-1][0] - body[0][0] < len(body):
        return body  # with no empty row it is one table, and a long file is spared the search
    names = [table.layout[role] for role in NAME_ROLES if role in table.layout][:2]
    written = {cells[at] for at in names for _, cells in body if at < len(cells)}
    suspects = {cell for cell in written if heading_key(cell) in NAME_HEADINGS}
    if not suspects:
        return body
    own: list[Row] = []
    other_header = None
    for row in body:
        line, cells = row
        # Directly below a result, "Red, Blue, Won" is another result.
        follows_on = own and own[-1][0] == line - 1 and sum(map(bool, own[-1][1])) > 1
        kind = None if follows_on or suspects.isdisjoint(cells) else kind_of_header(cells)
        if kind and own:
            is_same = header_layout(cells, kind) == header_layout(header, kind)
            other_header = None if is_same and kind == table.kind else line
        elif other_header:
            message = f"This belongs to another table, headed on line {other_header}."
            table.problems.append(Problem(line, f"{message} Give that one a file of its own."))
        else:
            own.append(row)
    return own


def _add_rows(table: Table, body: list[Row], header: list[str], cells_can_shift: bool) -> None:
    needed = max(table.layout.values()) + 1
    names = [table.layout[role] for role in NAME_ROLES if role in table.layout]
    values = [table.layout[role] for role in VALUE_ROLES if role in table.layout]
    first, second, *_ = names + values
    # A faulty row of one player is kept, so that their game is not read without them.
    faulty = table.rows if table.has_row_per_player else []
    width = max(len(header), needed) if header and cells_can_shift else None
    first_heading = "".join(header[first : first + 1])
    for row in body:
        line, cells = row
        if len(cells) < needed:
            cells = cells + [""] * (needed - len(cells))
        if len("".join(cells)) > LONGEST_VALUE and (long := _long_value(cells, table.layout)):
            message = f"{quote(long)} is over the limit of {LONGEST_VALUE} characters."
            if sum(map(bool, cells)) > 1:  # alone, it is a remark
                table.problems.append(Problem(line, message))
                faulty.append((line, [cell[:LONGEST_VALUE] for cell in cells]))
                continue
        is_ruled = cells[first].startswith(("--", ":-", "==")) and RULED.fullmatch("".join(cells))
        if is_ruled or (cells[first] == first_heading and cells[:needed] == header[:needed]):
            continue
        # A total of ratings has a name and a number like any player, but comes last.
        is_last_rating = table.kind == "ratings" and row is body[-1]
        may_be_remark = is_last_rating or not (cells[first] and cells[second])
        if may_be_remark and _is_remark(cells, table.layout):
            table.notes.add("Skipped as a heading, a remark or a total.", line)
        elif width and len(cells) > width and any(cells[width:]):
            message = "More cells than the header has. Put quotes around a cell with a separator."
            table.problems.append(Problem(line, message))
            faulty.append(row)
        else:
            table.rows.append(row)


def _long_value(cells: list[str], layout: Layout) -> str | None:
    read = (cells[at] for role, at in layout.items() if role not in REMARK_ROLES)
    return next((cell[:LONGEST_VALUE] for cell in read if len(cell) > LONGEST_VALUE), None)


def _is_remark(cells: list[str], layout: Layout) -> bool:
    """Whether a row is "Round 2" or the like, not a result gone wrong."""
    filled = [cell for cell in cells if cell]
    if TOTALS.fullmatch(filled[0]) or not any(cells[position] for position in layout.values()):
        return True
    if all(map(UNIT_OR_FENCE.fullmatch, filled)):
        return True
    if len(filled) > 1 or len(re.findall("[,;\t|]", filled[0])) > 1:
        return False
    if "date" in layout and parse_date(cells[layout["date"]]):
        return False  # it dates the rows below it
    if "match" in layout and cells[layout["player"]]:
        return False  # a player without a place
    if "match" in layout and cells[layout["match"]] and not filled[0].startswith("#"):
        return False  # it names the game of the rows below it
    return filled[0].startswith("#") or (
        len(layout.keys() - REMARK_ROLES) > 2 and "rating" not in layout
    )
