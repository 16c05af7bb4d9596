"""Reads an export. Any bytes give an archive or a refusal that names the cause."""

import gzip
import io
import json
import lzma
import re
import zlib

from pydantic import ValidationError

from bot.files.exports.checks import check_archive, damaged
from bot.files.exports.records import FORMAT, VERSION, Archive, Removal
from bot.files.options import MIB
from bot.rules.audit import text_params
from bot.rules.collector import collector_paused
from bot.rules.errors import Refusal

GZIP, XZ = b"\x1f\x8b", b"\xfd7zXZ"
MOST_UNPACKED = 160 * MIB
# Real exports shrink 10 to 50 times. A small file is always unpacked, however well it shrinks.
MOST_PACKING, ALWAYS_UNPACKED = 200, 32 * MIB
MOST_XZ_MEMORY = 80 * MIB
# Once parsed, "[]," takes twenty times its size, so the size alone does not bound the memory.
MOST_RECORDS = 1_500_000
MOST_VALUES = 10_000_000

_NOT_AN_EXPORT = (
    "That file is not a leaguebot export. Attach the JSON that /league export gives, "
    "or results as CSV or xlsx."
)


def is_archive(data: bytes) -> bool:
    """Whether it is meant as one: JSON, packed or not, rather than a spreadsheet."""
    return data.startswith((GZIP, XZ)) or bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*["}]', data))


@collector_paused()
def read_archive(data: bytes) -> Archive:
    document = _parse(_unpack(data))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(_NOT_AN_EXPORT)
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal(
            f"That export is in format version {version}, and this bot reads up to version "
            f"{VERSION}. Ask whoever hosts it to upgrade leaguebot."
        )
    try:
        archive = Archive.model_validate(document)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p[:40]}" for p in fault["loc"])
        raise damaged(f"{place[1:]}: {fault['msg'].removeprefix('Value error, ')[:200]}") from None
    if "removals" not in archive.model_fields_set:  # a removed player was off every table then
        removed = [each.id for each in archive.players if each.is_removed]
        archive.removals = [Removal(s.number, p) for s in archive.seasons[:-1] for p in removed]
    archive.log = [
        line._replace(params=line.params or text_params(line.action, line.detail), detail="")
        for line in archive.log
    ]
    check_archive(archive)
    return archive


def _unpack(data: bytes) -> bytes:
    most = min(MOST_UNPACKED, max(ALWAYS_UNPACKED, MOST_PACKING * len(data)))
    try:
        if data.startswith(GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
        elif data.startswith(XZ):
            data = lzma.LZMADecompressor(memlimit=MOST_XZ_MEMORY).decompress(data, most + 1)
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        raise damaged("it is cut short, or can't be unpacked") from None
    if len(data) > MOST_UNPACKED:
        raise Refusal(f"Unpacked, that file is over the limit of {MOST_UNPACKED // MIB} MiB.")
    if len(data) > most:
        raise Refusal(
            f"Unpacked, that file is over {MOST_PACKING} times its size, which no export is. "
            "Nothing was imported."
        )
    if max(data.count(b"{"), data.count(b"[")) > MOST_RECORDS or data.count(b",") > MOST_VALUES:
        raise Refusal(
            f"That file is over the limit of {MOST_RECORDS:,} records or {MOST_VALUES:,} values."
        )
    return data


def _parse(data: bytes) -> object:
    if not is_archive(data):
        raise Refusal(_NOT_AN_EXPORT)
    try:
        # The hook does nothing but give other threads a turn.
        return json.loads(data.decode("utf-8-sig"), object_hook=lambda record: record)
    except json.JSONDecodeError as error:
        raise damaged(f"line {error.lineno} is not valid JSON") from None
    except (ValueError, RecursionError):
        raise damaged("it is not valid JSON in UTF-8") from None
