"""A table as `leaguebot table` prints it."""

import sys
import unicodedata

from bot.queries.tables.figures import Figures
from bot.rules.numbers import round_half_up
from bot.views.tables.formats import as_csv, as_json


def as_text(table: Figures) -> bytes:
    decimals = {
        "rating": table.rating_decimals,
        "deviation": table.rating_decimals,
        "merit": 1,
        "points": 2,
    }
    rows = [[name.capitalize() for name in table.header]]
    for figures in table.rows:
        rows.append([_shown(value, decimals.get(name, 0)) for name, value in figures.items()])
    if table.provisional:
        for index, row in enumerate(rows, -1):
            row[table.header.index("rating")] += "?" if index in table.provisional else " "
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = zip(table.header, row, gaps, strict=True)
        lines.append("  ".join(c + gap if name == "player" else gap + c for name, c, gap in cells))
    return "".join(f"{line}\n" for line in lines).encode(sys.stdout.encoding, "replace")


FORMATS = {"text": as_text, "csv": as_csv, "json": as_json}


def _shown(value: str | float, decimals: int) -> str:
    return value if isinstance(value, str) else f"{round_half_up(value, decimals):f}"


def _width(text: str) -> int:
    """In a terminal, where 大 takes two cells and an accent none."""
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)
