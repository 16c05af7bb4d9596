"""Which mark starts the decimals in a file's numbers."""

import re
from collections.abc import Iterable

from bot.files.options import ReadOptions
from bot.files.problems import quote
from bot.rules.errors import Refusal
from bot.rules.written_numbers import THOUSANDS_OR_DECIMAL, evident_mark, parse_number, plain_text


def decimal_mark(cells: Iterable[tuple[int, str]], options: ReadOptions) -> str:
    """The decimal mark of a file's numbers, given with their lines."""
    if options.decimal:
        return "," if options.decimal == "comma" else "."
    doubtful = None
    for line, cell in cells:
        if "." not in cell and "," not in cell:
            continue
        if THOUSANDS_OR_DECIMAL.fullmatch(cell):
            # Nobody keeps a rating or a score of 1,234 to three decimals; 987,125 could be either.
            if not re.fullmatch(r"\d,\d{3}|\d{3}\.\d{3}", cell):
                doubtful = doubtful or (line, cell)
        elif parse_number(cell) is not None and (mark := evident_mark(plain_text(cell))):
            return mark
    if doubtful:
        line, cell = doubtful
        raise Refusal(
            f"Line {line}: {quote(cell)} could have decimals or thousands. Say which mark starts "
            f"the decimals: add {options.spell('decimal', 'point', 'comma')}."
        )
    return "."
