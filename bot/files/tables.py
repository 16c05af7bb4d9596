"""Writes tables as CSV or xlsx. Text stays text in a spreadsheet; numbers stay numbers."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from bot.files.escaping import CONVERTED, escape_csv, escape_xlsx
from bot.rules.written_numbers import THOUSANDS_OR_DECIMAL

Value = str | float | Decimal | date | None
Rows = Iterable[Sequence[Value]]

RESULTS_HEADER = ("date", "player1", "player2", "score1", "score2", "result", "edition")
PLACINGS_HEADER = ("match", "date", "player", "place", "side", "score", "edition")
RESULT_WORDS = {1.0: "win", 0.5: "draw", 0.0: "loss"}

COLUMN_WIDTH = 12
TEXT_COLUMN_WIDTH = 26
WIDE_COLUMNS = ("date", "player", "edition", "note")
LONGEST_SHEET_NAME = 31


def write_csv(header: Sequence[str], rows: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_csv_cell, header))
    writer.writerows(map(_csv_cell, row) for row in rows)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig", "replace")


def _csv_cell(value: Value) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return escape_csv(value)
    if isinstance(value, date):
        return value.isoformat()
    number = str(value).removesuffix(".0")
    # A fourth decimal shows that 1.125 is not a thousand and more.
    return f"{number}0" if THOUSANDS_OR_DECIMAL.fullmatch(number) else number


def write_xlsx(sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> bytes:
    # Imported late: it takes a fifth of a second and 10 MB, and few runs need it.
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    for name, (header, rows) in sheets.items():
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", " ", name)[:LONGEST_SHEET_NAME])
        sheet.freeze_panes = "A2"
        for number, title in enumerate(header, 1):
            width = TEXT_COLUMN_WIDTH if title.lower().startswith(WIDE_COLUMNS) else COLUMN_WIDTH
            sheet.column_dimensions[get_column_letter(number)].width = width
        sheet.append([_xlsx_cell(sheet, title) for title in header])
        for row in rows:
            sheet.append([_xlsx_cell(sheet, value) for value in row])
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _xlsx_cell(sheet: Any, value: Value) -> object:
    if isinstance(value, date):
        return value.isoformat()  # a spreadsheet's own dates cannot hold an offset
    if not isinstance(value, str):
        return value
    text = escape_xlsx(value)
    if not CONVERTED.match(text) and not text.startswith("#"):
        return text
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # or openpyxl stores =1+1 as a formula and #N/A as an error
    cell.number_format = "@"  # so that it stays text when someone edits it
    return cell
