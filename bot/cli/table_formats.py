"""A table as `leaguebot table` prints it."""

import codecs
import json
import sys
import unicodedata

from bot.league.tables.building import Table, merit_totals
from bot.rules.merit import merit_year
from bot.rules.numbers import round_half_up

Figures = dict[str, str | float]

COLUMNS = ("rank", "player", "rating", "played", "wins", "draws", "losses")
EXTRAS = ("merit", "boosters", "points")


def as_json(table: Table) -> bytes:
    rows = ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in _figures(table))
    return (f"[\n{rows}\n]\n" if rows else "[]\n").encode()


def as_csv(table: Table) -> bytes:
    # Imported late: it loads openpyxl, which takes longer than most tables do.
    from bot.files.tables import write_csv

    rows = (list(row.values()) for row in _figures(table))
    return write_csv(_header(table), rows).removeprefix(codecs.BOM_UTF8)


def as_text(table: Table) -> bytes:
    decimals = {"rating": table.standings.rules.rating.decimals, "merit": 1, "points": 2}
    header = _header(table)
    rows = [[name.capitalize() for name in header]]
    for figures in _figures(table):
        rows.append([_shown(value, decimals.get(name, 0)) for name, value in figures.items()])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = zip(header, row, gaps, strict=True)
        lines.append("  ".join(c + gap if name == "player" else gap + c for name, c, gap in cells))
    return "".join(f"{line}\n" for line in lines).encode(sys.stdout.encoding, "replace")


FORMATS = {"text": as_text, "csv": as_csv, "json": as_json}


def _header(table: Table) -> list[str]:
    return [*COLUMNS, *(name for name in EXTRAS if getattr(table.standings.rules, name))]


def _figures(table: Table) -> list[Figures]:
    snapshot, standings, header = table.snapshot, table.standings, _header(table)
    merit = {}
    if standings.rules.merit:
        merit = merit_totals(snapshot, merit_year(standings.rules.merit, table.at, snapshot.zone))
    rows = []
    for row in table.rows:
        figures: Figures = {
            "rank": row.rank,
            "player": snapshot.name(row.player),
            "rating": row.rating,
            "played": row.record.played,
            "wins": row.record.wins,
            "draws": row.record.draws,
            "losses": row.record.losses,
            "merit": float(merit.get(row.player, 0)),
            "boosters": standings.boosters(row.player),
            "points": float(row.ranked.points) if row.ranked else 0,
        }
        rows.append({name: figures[name] for name in header})
    return rows


def _shown(value: str | float, decimals: int) -> str:
    return value if isinstance(value, str) else f"{round_half_up(value, decimals):f}"


def _width(text: str) -> int:
    """In a terminal, where 大 takes two cells and an accent none."""
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)
