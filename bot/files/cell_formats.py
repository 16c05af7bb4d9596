"""An xlsx number as text. Only its format says whether it is a date, a time or a number."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from openpyxl.styles.numbers import is_date_format

from bot.rules.game import DAY, HOUR
from bot.rules.written_numbers import THOUSANDS_OR_DECIMAL

LITERALS = re.compile(r'"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]')
LONGEST_FORMAT = 255
# No league played in the first year of the spreadsheet calendar, so less is a time or a duration.
FIRST_DATE = 366


def number_text(stored: str, code: str, epoch: datetime) -> str:
    parts = _date_parts(code)
    try:
        value = float(stored)
        if parts:
            return _date_text(value, parts, epoch)
    except (ValueError, OverflowError):
        return stored
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value)).zfill(len(code) if set(code) == {"0"} else 0)
    number = repr(value)
    # A fourth decimal shows that 1.125 is not a thousand and more.
    return f"{number}0" if THOUSANDS_OR_DECIMAL.fullmatch(number) else number


@lru_cache(maxsize=256)
def _date_parts(code: str) -> frozenset[str]:
    """Which of d, m, y, h and s a format shows."""
    if not is_date_format(code):
        return frozenset()
    return frozenset(LITERALS.sub("", code.lower())) & frozenset("dmyhs")


def _date_text(days: float, parts: frozenset[str], epoch: datetime) -> str:
    seconds = round(days * DAY)
    if 0 <= days < FIRST_DATE:
        return f"{seconds // HOUR:02}:{seconds % HOUR // 60:02}:{seconds % 60:02}"
    moment = epoch + timedelta(seconds=seconds)
    if seconds % DAY or "h" in parts:
        return moment.isoformat()
    if parts == {"m", "y"} and moment.day == 1:
        return f"{moment:%b-%y}"  # what a spreadsheet makes of the score 3-0
    return moment.date().isoformat()
