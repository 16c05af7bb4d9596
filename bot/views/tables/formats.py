"""A table as JSON or CSV, the same from the command line and from the web site."""

import codecs
import json

from bot.queries.tables.figures import Figures


def as_json(table: Figures) -> bytes:
    rows = ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in table.rows)
    return (f"[\n{rows}\n]\n" if rows else "[]\n").encode()


def as_csv(table: Figures) -> bytes:
    # Imported late: it loads openpyxl, which takes longer than most tables do.
    from bot.files.tables import write_csv

    rows = (list(row.values()) for row in table.rows)
    return write_csv(table.header, rows).removeprefix(codecs.BOM_UTF8)
