"""Writes an export, one record to a line."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.files.exports.records import (
    DUEL_FIELDS,
    FORMAT,
    SECTIONS,
    VERSION,
    Schedule,
    Settings,
    stored_fields,
)
from bot.rules.audit import Params
from bot.rules.competitions.edition import Edition
from bot.rules.game import Side, as_duel

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

# How a value is written, where that is not how it is stored.
_SPELLINGS: dict[str, Any] = {
    "user_id": str,  # JavaScript would round a number this long
    **dict.fromkeys(("auto_confirm", "has_live_table", "is_removed", "title_match"), bool),
    "fixture_threads": bool,
    "is_captain": bool,
    "is_name_hidden": bool,
    "is_settled": bool,
    "agrees": bool,
    **dict.fromkeys(("counted_before", "ranks", "params", "placings"), json.loads),
}


def write_archive(
    now: int,
    league: Settings,
    schedule: Schedule | None,
    editions: Iterable[Edition],
    rows: Mapping[str, Iterable[Sequence[object]]],
    detail_of: Callable[[str, Params], str],
) -> bytes:
    """`rows` has each section's values as they are stored, in the order of `stored_fields`."""
    parts = {
        "format": _encode(FORMAT),
        "version": _encode(VERSION),
        "exported_at": _encode(now),
        "league": _record(Settings, league._asdict()),
        "schedule": _record(Schedule, schedule._asdict()) if schedule else "null",
        "editions": _list(edition.model_dump_json() for edition in editions),
    }
    for name, kind in SECTIONS.items():
        fields = stored_fields(kind)
        records: Iterable[dict[str, Any]] = (dict(zip(fields, r, strict=True)) for r in rows[name])
        if name == "log":
            records = (
                each | {"detail": detail_of(each["action"], json.loads(each["params"]))}
                for each in records
            )
        parts[name] = _list(_record(kind, each) for each in records)
    lines = (f'"{key}": {value}'.encode("utf-8", "replace") for key, value in parts.items())
    return b"{\n%b\n}\n" % b",\n".join(lines)


def _record(kind: type[NamedTuple], values: dict[str, Any]) -> str:
    """One record as JSON, without the fields that have their default."""
    if sides := values.pop("sides", None):
        values |= _sides(sides)
    defaults = kind._field_defaults
    return _encode(
        {
            key: _SPELLINGS[key](value) if key in _SPELLINGS else value
            for key in kind._fields
            if (value := values.get(key)) is not None and value != defaults.get(key)
        }
    )


def _sides(sides: tuple[Side, ...]) -> dict[str, object]:
    if duel := as_duel(sides):
        return dict(zip(DUEL_FIELDS, (*duel[:3], sides[0].score, sides[1].score), strict=True))
    return {"sides": [_without_defaults(side) for side in sides]}


def _without_defaults(side: Side) -> dict[str, object]:
    defaults = Side._field_defaults
    return {k: v for k, v in side._asdict().items() if k not in defaults or v != defaults[k]}


def _list(records: Iterable[str]) -> str:
    lines = ",\n".join(records)
    return f"[\n{lines}\n]" if lines else "[]"
