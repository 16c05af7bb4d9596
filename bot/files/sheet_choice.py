"""Chooses the sheet of a workbook that holds the table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.files import grids
from bot.files.columns import (
    HEADER_SEARCH_ROWS,
    Kind,
    Row,
    kind_of_header,
)
from bot.files.names import name_key
from bot.files.options import ReadOptions
from bot.files.problems import Notes, quote
from bot.rules.errors import Refusal


def sheet_rows(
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
