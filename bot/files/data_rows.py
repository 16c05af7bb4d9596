"""Tells a table's data from the headings, remarks and totals among it."""

import re

from bot.files.columns import (
    Layout,
    Row,
    header_layout,
    kind_of_header,
)
from bot.files.headings import NAME_HEADINGS, TOTALS, heading_key
from bot.files.input_table import Table
from bot.files.problems import Problem, quote
from bot.files.spelled_dates import parse_date

RULED = re.compile(r"[-=_:+ ]{3,}")
UNIT_OR_FENCE = re.compile(r"\(\D*\)|\[\D*\]|-|```\w*")
NAME_ROLES = ("player1", "player2", "player", "winner", "loser", "ranked")
VALUE_ROLES = ("rating", "place", "score", "ranked#2")
REMARK_ROLES = {"status", "note"}
LONGEST_VALUE = 200  # in a column that is read


def own_rows(table: Table, body: list[Row], header: list[str]) -> list[Row]:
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


def add_rows(table: Table, body: list[Row], header: list[str], cells_can_shift: bool) -> None:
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
