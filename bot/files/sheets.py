"""Finds the table in a file: its format, its sheet, its header and the rows below."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from bot.files.columns import (
    EXAMPLES,
    HEADER_SEARCH_ROWS,
    NAME_HEADINGS,
    Kind,
    Layout,
    Row,
    given_layout,
    header_layout,
    heading_key,
    kind_of_header,
    rivals,
)
from bot.files.delimited import delimited_rows
from bot.files.encodings import decode
from bot.files.names import name_key, tidy
from bot.files.options import MIB, ReadOptions
from bot.files.problems import Notes, Problem, quote
from bot.files.spelled_dates import parse_date
from bot.rules.errors import Refusal

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
ZIP = b"PK\x03\x04"
TOTALS = re.compile(r"(grand )?totals?:?|summe|average", re.IGNORECASE)
RULED = re.compile(r"[-=_:+ ]{3,}")
UNIT_OR_FENCE = re.compile(r"\(\D*\)|\[\D*\]|-|```\w*")
NAME_ROLES = ("player1", "player2", "player", "winner", "loser")
MOST_RIVALS = 3


@dataclass
class Table:
    kind: Kind
    layout: Layout
    columns: dict[str, str]  # role -> the heading that it was taken from
    rows: list[Row]  # each long enough for every position in the layout
    problems: list[Problem]
    notes: Notes

    def cells(self, *roles: str) -> Iterator[tuple[int, str]]:
        """Each line and cell of these columns, as far as the file has them."""
        positions = [self.layout[role] for role in roles if role in self.layout]
        return ((line, cells[position]) for position in positions for line, cells in self.rows)

    def column(self, role: str) -> list[str]:
        if role not in self.layout:
            return [""] * len(self.rows)
        position = self.layout[role]
        return [cells[position] for _, cells in self.rows]


def open_table(data: bytes, options: ReadOptions, kinds: Sequence[Kind]) -> Table:
    """The file's table, which must be one of `kinds`. In a workbook, earlier kinds win."""
    if options.max_bytes is not None and len(data) > options.max_bytes:
        raise Refusal(f"The file is over the limit of {options.max_bytes / MIB:g} MiB. Split it.")
    if data.startswith(OLD_EXCEL):
        raise Refusal("This is an old .xls or a password-protected file. Save it as xlsx or CSV.")
    notes = Notes()
    is_workbook = data.startswith(ZIP)
    if is_workbook:
        rows = _sheet_rows(data, options, kinds, notes)
    else:
        rows = delimited_rows(decode(data, options, notes))
    top = list(islice(rows, HEADER_SEARCH_ROWS))
    if not top:
        raise Refusal("The file is empty.")
    if options.columns:
        kind, layout = given_layout(options, kinds)
        header, start = _skip_header(top, layout, notes)
    else:
        kind, start = _find_header(top, options, kinds)
        header = top[start - 1][1]
        layout = header_layout(header, kind)
    body = list(islice(chain(top[start:], rows), options.max_rows + 1))
    if len(body) > options.max_rows:
        raise Refusal(f"The file is over the limit of {options.max_rows:,} rows. Split it.")
    _split_merged_score(layout, header, body)
    table = Table(kind, layout, _headings(header, layout), [], [], notes)
    for heading in [] if options.columns else rivals(header, layout)[:MOST_RIVALS]:
        notes.add(
            f"The column {quote(heading)} is another one like those that were read, and was left "
            f"out. To choose, name them in order, as in {options.spell('columns', EXAMPLES[kind])}."
        )
    _add_rows(table, _own_rows(table, body, header), header, cells_can_shift=not is_workbook)
    return table


def _sheet_rows(
    data: bytes, options: ReadOptions, kinds: Sequence[Kind], notes: Notes
) -> Iterator[Row]:
    # Imported late: loading openpyxl takes longer than reading most CSV files.
    from bot.files.workbook import Workbook

    book = Workbook(data, options)
    if options.sheet:
        names = [name for name in book.sheets if name_key(name) == name_key(options.sheet)]
        if not names:
            raise Refusal(f"There is no sheet {quote(options.sheet)}, only {_list(book.sheets)}.")
        return book.rows(options.sheet if options.sheet in names else names[0])
    tops = {name: list(islice(book.rows(name), HEADER_SEARCH_ROWS)) for name in book.sheets}
    filled = [name for name in tops if tops[name]]
    names = [name for name in filled if name not in book.hidden] or filled
    for kind in kinds:
        if headed := [n for n in names if any(kind_of_header(row) == kind for _, row in tops[n])]:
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
        notes.add(
            f"Only the sheet {quote(names[0])} was read. "
            f"For another, add {options.spell('sheet', 'NAME')}."
        )
    return book.rows(names[0])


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
        f"as in {options.spell('columns', EXAMPLES[kinds[0]])}."
    )


def _skip_header(top: list[Row], layout: Layout, notes: Notes) -> tuple[list[str], int]:
    """With the columns given: the file's own header, if any, and the rows above the data."""
    start = next((i for i, (_, cells) in enumerate(top) if sum(map(bool, cells)) > 1), 0)
    for line, _ in top[:start]:
        notes.add("Skipped as a title.", line)
    line, cells = top[start]
    values = [
        cells[position] if position < len(cells) else ""
        for role, position in layout.items()
        if role.startswith(("date", "score", "rating"))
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
    if role not in layout or "score1" in layout or not header:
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
    headings = {position: tidy(heading) for position, heading in enumerate(header)}
    return {
        role: headings.get(position) or f"column {position + 1}"
        for role, position in sorted(layout.items(), key=lambda item: item[1])
    }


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
    first, second = names[0], names[1] if table.kind == "results" else table.layout["rating"]
    width = max(len(header), needed) if header and cells_can_shift else None
    for row in body:
        line, cells = row
        if len(cells) < needed:
            cells += [""] * (needed - len(cells))
        is_ruled = cells[first].startswith(("--", ":-", "==")) and RULED.fullmatch("".join(cells))
        if is_ruled or (cells[first] in header and cells[:needed] == header[:needed]):
            continue
        # A total of ratings has a name and a number like any player, but comes last.
        is_last_rating = table.kind == "ratings" and row is body[-1]
        may_be_remark = is_last_rating or not (cells[first] and cells[second])
        if may_be_remark and _is_remark(cells, table.layout):
            table.notes.add("Skipped as a heading, a remark or a total.", line)
        elif width and len(cells) > width and any(cells[width:]):
            message = "More cells than the header has. Put quotes around a cell with a separator."
            table.problems.append(Problem(line, message))
        else:
            table.rows.append(row)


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
    return filled[0].startswith("#") or (len(layout) > 2 and "rating" not in layout)
