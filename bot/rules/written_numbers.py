"""Numbers as people write them: 1234.5, 1.234,5, 1 234 or 3½."""

import math
import re
import unicodedata

THOUSANDS_OR_DECIMAL = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
GROUPED = {
    ".": re.compile(r"[+-]?\d{1,3}(?:[, '’]\d{3})+(?:\.\d*)?"),
    ",": re.compile(r"[+-]?\d{1,3}(?:[. '’]\d{3})+(?:,\d*)?"),
}
PLAIN = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
HALVES = re.compile(r"(?:(\d+) )?1/2")
LONGEST_NUMBER = 40


def plain_text(cell: str) -> str:
    """Lower case, with ordinary digits, dashes and spaces."""
    text = unicodedata.normalize("NFKC", cell.replace("½", " 1/2")).replace("⁄", "/")
    return " ".join(re.sub("[‐‑‒–—―−]", "-", text).replace("\u200b", "").lower().split())


def parse_number(cell: str, decimal_mark: str = ".") -> float | None:
    """The cell's number, if it is one. `decimal_mark` matters only for the likes of 1,234."""
    text = plain_text(cell).removeprefix("'")
    if len(text) > LONGEST_NUMBER:
        return None
    if halves := HALVES.fullmatch(text):
        return int(halves[1] or 0) + 0.5
    mark = decimal_mark if THOUSANDS_OR_DECIMAL.fullmatch(text) else evident_mark(text) or "."
    if GROUPED[mark].fullmatch(text):
        text = re.sub(rf"[^\d+\-{mark}]", "", text)
    if not PLAIN.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def evident_mark(text: str) -> str | None:
    marks = re.findall("[.,]", text)
    if not marks:
        return None
    if len(marks) > 1 and len(set(marks)) == 1:  # only a thousands mark repeats
        return "," if marks[0] == "." else "."
    return str(marks[-1])
