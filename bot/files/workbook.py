"""Rows of an xlsx file, as text.

The XML is streamed here because openpyxl takes several times as long over a large sheet, and
fills in every row and column that a sheet claims to have.
"""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from bot.files.cell_formats import LONGEST_FORMAT, number_text
from bot.files.columns import MAX_COLUMNS, Row
from bot.files.escaping import unescape_xlsx
from bot.files.options import MIB, ReadOptions
from bot.rules.errors import Refusal

MAX_SHEETS = 256
MAX_INDEX_BYTES = 16 * MIB  # the list of sheets and the styles are held in memory
MAX_PACKING = 200  # real sheets shrink about 10 to 30 times
LONGEST_CELL = 32_767  # as in Excel
LONGEST_SHEET_NAME = 100
POINTER_BYTES = 8  # what even an empty cell takes in memory
CHUNK_BYTES = 64 * 1024
# Built-in date formats of East Asian editions, which openpyxl does not list.
LOCAL_DATE_FORMATS = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd")

Attributes = dict[str, str]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # zipfile and its codecs raise a dozen unrelated kinds
        raise Refusal(
            "This is not an xlsx file, or it is damaged. Save the sheet again as xlsx or CSV."
        ) from error


class Workbook:
    def __init__(self, data: bytes, options: ReadOptions) -> None:
        with _refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._check_size(len(data), options.max_unpacked_bytes)
            self.sheets: dict[str, str] = {}  # name -> its part of the archive
            self.hidden: set[str] = set()
            self.epoch = WINDOWS_EPOCH
            self.strings: list[str] = []
            self.formats: dict[str, str] = {}  # style number -> number format
            self._read_index()

    def rows(self, sheet: str) -> Iterator[Row]:
        """The rows that are not empty, each with its number in the spreadsheet."""
        with _refusing_damage():
            cells = _Cells(self)
            for _ in self._stream(self.sheets[sheet], cells.start, cells.end, cells.text):
                yield from cells.rows
                cells.rows.clear()

    def count(self, cells: list[str]) -> None:
        """Cells can share one text, so a small sheet can stand for a huge one."""
        self._text_left -= sum(map(len, cells)) + POINTER_BYTES * len(cells)
        if self._text_left < 0:
            raise Refusal(
                f"This xlsx's cells come to over the limit of {self._most_text / MIB:,.1f} MiB. "
                "Save the results alone as CSV."
            )

    def _check_size(self, packed: int, limit: int) -> None:
        # zipfile stops at the size that an entry declares, so a false one gains nothing.
        unpacked = sum(entry.file_size for entry in self._archive.infolist())
        limit = min(limit, max(MAX_INDEX_BYTES, packed * MAX_PACKING))
        self._most_text = self._text_left = limit
        if unpacked > limit:
            raise Refusal(
                f"This xlsx unpacks to {unpacked / MIB:,.1f} MiB, over the limit of "
                f"{limit / MIB:,.1f} MiB unpacked. Save the results alone as CSV."
            )

    def _read_index(self) -> None:
        main = next(part for _, kind, part in self._links("") if kind == "officeDocument")
        links = self._links(main)
        worksheets = {link: part for link, kind, part in links if kind == "worksheet"}
        for _, tag, values in self._elements(main):
            if tag == "workbookPr" and values.get("date1904") in ("1", "true"):
                self.epoch = MAC_EPOCH
            elif tag == "sheet" and values["id"] in worksheets:
                name = values["name"][:LONGEST_SHEET_NAME]
                self.sheets[name] = worksheets[values["id"]]
                if values.get("state", "visible") != "visible":
                    self.hidden.add(name)
        if len(self.sheets) > MAX_SHEETS:
            raise Refusal(f"This xlsx is over the limit of {MAX_SHEETS} sheets.")
        if len(set(self.sheets.values())) < len(self.sheets):
            raise ValueError("sheets that share a part would multiply the unpacked size")
        parts = {kind: part for _, kind, part in links}
        if "styles" in parts:
            self._read_formats(parts["styles"])
        if "sharedStrings" in parts:
            cells = _Cells(self)
            for _ in self._stream(parts["sharedStrings"], cells.start, cells.end, cells.text):
                pass

    def _read_formats(self, part: str) -> None:
        codes = LOCAL_DATE_FORMATS | BUILTIN_FORMATS
        for parent, tag, values in self._elements(part):
            if (parent, tag) == ("numFmts", "numFmt"):
                codes[int(values["numFmtId"])] = values["formatCode"][:LONGEST_FORMAT]
            elif (parent, tag) == ("cellXfs", "xf"):
                self.formats[str(len(self.formats))] = codes.get(int(values.get("numFmtId", 0)), "")

    def _links(self, part: str) -> list[tuple[str, str, str]]:
        """The id, kind and path of each part that `part` refers to."""
        folder, name = posixpath.split(part)
        return [
            (
                values["Id"],
                posixpath.basename(values["Type"]),
                posixpath.normpath(posixpath.join(folder, values["Target"])).lstrip("/"),
            )
            for _, tag, values in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"))
            if tag == "Relationship"
        ]

    def _elements(self, part: str) -> list[tuple[str, str, Attributes]]:
        """The parent's tag, the tag and the attributes of each element of a small part."""
        if self._archive.getinfo(part).file_size > MAX_INDEX_BYTES:
            raise Refusal(
                f"This xlsx's styles or index unpack to over the limit of "
                f"{MAX_INDEX_BYTES // MIB} MiB. Save the results alone as CSV."
            )
        found: list[tuple[str, str, Attributes]] = []
        path = [""]

        def start(tag: str, values: Attributes) -> None:
            found.append((path[-1], _local(tag), {_local(key): values[key] for key in values}))
            path.append(_local(tag))

        for _ in self._stream(part, start, lambda _: path.pop(), None):
            pass
        return found

    def _stream(
        self,
        part: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], object],
        text: Callable[[str], None] | None,
    ) -> Iterator[None]:
        """Feeds a part to the handlers, pausing after each chunk."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _forbid_entities
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = text
        with self._archive.open(part) as source:
            while chunk := source.read(CHUNK_BYTES):
                parser.Parse(chunk, False)
                # Expat rescans an unfinished tag with every chunk.
                if source.tell() - parser.CurrentByteIndex > MIB:
                    raise ValueError("an endless tag")
                yield
        parser.Parse(b"", True)
        yield


def _forbid_entities(*_: object) -> None:
    raise ValueError("a document type can define entities that expand without limit")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


class _Cells:
    """XML handlers that collect a sheet's rows, or the workbook's shared strings."""

    def __init__(self, book: Workbook) -> None:
        self.rows: list[Row] = []
        self._book = book
        self._number_text = cache(number_text)
        self._line = self._column = 0
        self._cells: list[str] = []
        self._cell: Attributes = {}
        self._pieces: list[str] = []
        self._in_value = self._in_reading_aid = self._has_formula = False

    def start(self, tag: str, values: Attributes) -> None:
        if ":" in tag:
            tag = _local(tag)
        if tag == "c" or tag == "si":
            self._cell, self._pieces, self._has_formula = values, [], False
        elif tag == "v" or tag == "t":
            self._in_value = not self._in_reading_aid
        elif tag == "row":
            self._line = int(values.get("r", self._line + 1))
            self._cells, self._column = [], 0
        elif tag == "f":
            self._has_formula = True
        elif tag == "rPh":  # the pronunciation that Japanese Excel stores beside a name
            self._in_reading_aid = True

    def text(self, text: str) -> None:
        if self._in_value:
            self._pieces.append(text)

    def end(self, tag: str) -> None:
        if ":" in tag:
            tag = _local(tag)
        self._in_value = False
        if tag == "c":
            self._place(self._value())
        elif tag == "row" and self._cells:
            self._book.count(self._cells)
            self.rows.append((self._line, self._cells))
            self._cells = []
        elif tag == "si":
            self._book.strings.append(unescape_xlsx("".join(self._pieces)).strip())
        elif tag == "rPh":
            self._in_reading_aid = False

    def _value(self) -> str:
        text, kind = "".join(self._pieces), self._cell.get("t", "n")
        if not text:
            # Left empty, a formula that was never calculated would pass for an unplayed game.
            return "#UNCALCULATED!" if self._has_formula and kind != "str" else ""
        if kind == "s":
            return self._book.strings[int(text)]
        if kind == "n":
            code = self._book.formats.get(self._cell.get("s", "0"), "")
            return self._number_text(text, code, self._book.epoch)
        if kind == "b":
            return "TRUE" if text == "1" else "FALSE"
        return unescape_xlsx(text).strip()

    def _place(self, value: str) -> None:
        letters = self._cell.get("r", "").rstrip("0123456789")
        self._column = column_index_from_string(letters) if letters else self._column + 1
        if not value:
            return
        if len(value) > LONGEST_CELL:
            raise Refusal(
                f"Line {self._line} has a cell over the limit of {LONGEST_CELL:,} characters."
            )
        if self._column > MAX_COLUMNS:
            raise Refusal(
                f"Line {self._line} of the sheet is over the limit of {MAX_COLUMNS} columns."
            )
        if self._column > len(self._cells) + 1:
            self._cells += [""] * (self._column - len(self._cells) - 1)
        self._cells[self._column - 1 : self._column] = [value]
