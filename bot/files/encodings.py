"""Bytes to text, in whichever encoding the file was saved."""

import codecs
import re

from bot.files.options import ReadOptions
from bot.files.problems import Notes, quote
from bot.rules.errors import Refusal

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What spreadsheets write when not asked for UTF-8. A tie goes to the earlier one.
LEGACY = ("cp1252", "cp1250", "mac_roman", "cp850", "cp1251", "cp932")
SAMPLE_BYTES = 100_000

LATIN = "À-ÖØ-öø-ž"
CYRILLIC = "Ѐ-џҐґ"
JAPANESE = "\u3000-\u30ff\u4e00-\u9fff\uff01-\uff9f"
# Sequences that real names hardly have, and wrongly decoded ones are full of.
GARBLED = re.compile(
    f"[^\x00-\x7f{LATIN}{CYRILLIC}{JAPANESE}\xa0’‘“”–—½€£°]"
    f"|[a-z][À-ÞŠŽŒŸ]|[{LATIN}]{{3}}|[a-zA-Z][‘“–—½£°][a-z]"
    f"|[a-zA-Z][{CYRILLIC}{JAPANESE}]|[{CYRILLIC}{JAPANESE}][a-zA-Z]|[а-я][Ѐ-Я]"
    "|[\uff61-\uff9f][\u4e00-\u9fff]"
)
BINARY = re.compile("[\x00-\x08\x0e-\x19]")
NOT_A_TABLE = "This is not a CSV, TSV, xlsx or PGN file. Save it in one of those formats."


def decode(data: bytes, options: ReadOptions, notes: Notes) -> str:
    encoding = options.encoding or _wide_encoding(data)
    try:
        text = data.decode(encoding) if encoding else _decode_narrow(data, options, notes)
        text.encode()  # a few codecs let lone surrogates through
    except LookupError:
        raise Refusal(
            f"{quote(encoding or '')} is not an encoding. "
            f"Try {options.spell('encoding', 'utf-8', 'cp1252')}."
        ) from None
    except ValueError:
        raise Refusal(f"The file is not valid {encoding} text. Save it as CSV UTF-8.") from None
    # DOS programs end a file with Ctrl-Z, and joined files have marks in the middle.
    text = text.rstrip("\x1a\x00").replace("\ufeff", "")
    if len(BINARY.findall(text, 0, 1000)) > 3:
        raise Refusal(NOT_A_TABLE)
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_narrow(data: bytes, options: ReadOptions, notes: Notes) -> str:
    if (text := _utf8(data)) is not None:
        return text
    # Line by line, because rows get appended to a UTF-8 file by programs that know no better.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    sample = b"".join(line for line in lines if _utf8(line) is None)[:SAMPLE_BYTES]
    encoding = min(LEGACY, key=lambda name: len(GARBLED.findall(sample.decode(name, "replace"))))
    other = next(name for name in LEGACY if name != encoding)
    notes.add(
        f"The file is not UTF-8 and was read as {encoding}. If names look wrong, save it as "
        f"CSV UTF-8 or name its code page, as in {options.spell('encoding', other)}."
    )
    return "".join(_utf8(line) or line.decode(encoding, "replace") for line in lines)


def _utf8(data: bytes) -> str | None:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None
