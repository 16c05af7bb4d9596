"""Keeps text as text on its way through a spreadsheet, and restores it afterwards."""

import re

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would run or convert. Leading apostrophes are part of the pattern, so that
# "=x" and "'=x" are written differently. ISO dates are meant to be converted.
CONVERTED = re.compile(
    r"'*(?:\s*[=+\-@]|[\t\r]|(?!\d{4}-\d\d-\d\d$)"
    rf"(?:[$(.]?\d[\d.,:/ -]*(?:e[+-]?\d+|[%)]|[ap]m)?|true|false"
    rf"|{MONTH}[ -]\d+|\d+[ -]{MONTH})$)",
    re.IGNORECASE,
)
NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
XLSX_ESCAPE = re.compile("_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")


def escape_csv(text: str) -> str:
    return f"'{text}" if CONVERTED.match(text) else text


def unescape_csv(cell: str) -> str:
    if cell.startswith("'") and CONVERTED.match(cell):
        return cell[1:]
    # Other programs protect leading zeros with a formula: ="007".
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def escape_xlsx(text: str) -> str:
    return NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescape_xlsx(text: str) -> str:
    return XLSX_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
