"""Rows of a CSV or TSV file, whatever separates its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from bot.files.columns import HEADER_SEARCH_ROWS, Row, kind_of_header
from bot.files.escaping import unescape_csv
from bot.rules.errors import Refusal

SEPARATORS = ("\t", ";", ",", "|")
SAMPLE_CHARACTERS = 100_000
MOST_RETRIES = 20  # each can scan the rest of the file for a closing quote
# Excel's own way to name the separator, on the first line.
SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\r\n"])"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
FILLED_LINE = re.compile(r"\w[^\r\n]*")
ALIGNMENT = re.compile(r"(?<=\S) {2,}")


def delimited_rows(text: str) -> Iterator[Row]:
    """The rows that are not empty, each with the line that it starts on."""
    if declared := SEPARATOR_LINE.match(text):
        return _rows(text[declared.end() :], declared[1])
    sample = text[:SAMPLE_CHARACTERS]
    for separator in SEPARATORS:
        if _has_header(sample, separator):
            return _rows(text, separator)
    if _has_header(ALIGNMENT.sub("\t", sample), "\t"):
        return _rows(ALIGNMENT.sub("\t", text), "\t")
    separator = max(SEPARATORS, key=lambda separator: _regular_rows(sample, separator))
    if not _regular_rows(sample, separator) and _has_header(sample, " "):
        separator = " "
    return _rows(text, separator)


def has_more_lines(text: str, limit: int) -> bool:
    """Whether more than `limit` lines hold something. It is far quicker than reading them."""
    if max(text.count("\n"), text.count("\r")) < limit:
        return False
    return any(islice(FILLED_LINE.finditer(text), limit, None))


def _has_header(sample: str, separator: str) -> bool:
    top = islice(_rows(sample, separator), HEADER_SEARCH_ROWS)
    return any(kind_of_header(cells) for _, cells in top)


def _regular_rows(sample: str, separator: str) -> int:
    """How many of the first rows split into the same number of cells."""
    top = islice(_rows(sample, separator), HEADER_SEARCH_ROWS)
    widths = Counter(len(cells) for _, cells in top if len(cells) > 1)
    return max(widths.values(), default=0)


def _rows(text: str, separator: str) -> Iterator[Row]:
    for line, record in _records(text, separator):
        cells = list(map(str.strip, record))
        if joined := "".join(cells):
            if "'" in joined or '="' in joined:
                cells = list(map(unescape_csv, cells))
            yield line, cells


def _records(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    line = 1
    for _ in range(MOST_RETRIES):
        first_line, position = line, lines.tell()
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for record in reader:
                if record:
                    yield line, record
                line, position = first_line + reader.line_num, lines.tell()
        except csv.Error:
            # A stray quote must not swallow the rows below it: read that line on its own.
            lines.seek(position)
            yield line, _lenient_record(lines.readline(), separator, line)
            line += 1
        else:
            return
    for number, rest in enumerate(lines, line):
        yield number, _lenient_record(rest, separator, number)


def _lenient_record(text: str, separator: str, line: int) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        limit = csv.field_size_limit()
        raise Refusal(f"Line {line} has a cell over the limit of {limit:,} characters.") from None
