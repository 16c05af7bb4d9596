"""Times as Discord timestamps, which each reader sees in their own zone.

They work in a message, an embed's description and a field's value. Anywhere else (titles, footers,
labels, autocomplete, pictures, files, the log) use `bot.league.base.times.show`.
"""

import re
from datetime import time
from zoneinfo import ZoneInfo

from bot.league.base.times import dates_in_words, show, show_end
from bot.rules.calendar import Dates, local

TIMESTAMP = re.compile(r"<t:(-?\d{1,10}):[fFR]>")


def timestamp(seconds: int, *, with_weekday: bool = False) -> str:
    """Reads like "1 January 2026 20:00"."""
    return f"<t:{seconds}:{'F' if with_weekday else 'f'}>"


def relative_timestamp(seconds: int) -> str:
    """Reads like "in 2 hours" or "3 days ago"."""
    return f"<t:{seconds}:R>"


def end_timestamp(seconds: int, zone: ZoneInfo) -> str:
    """An end or a deadline. One that was given as a whole day stays a day."""
    is_whole_day = local(seconds, zone).time() == time()
    return show_end(seconds, zone) if is_whole_day else timestamp(seconds)


def dates_timestamps(dates: Dates, zone: ZoneInfo) -> str:
    return dates_in_words(dates, timestamp, lambda at: end_timestamp(at, zone))


def without_timestamps(text: str, zone: ZoneInfo) -> str:
    """Spells out the timestamps in a text, for a place that cannot show them."""
    return TIMESTAMP.sub(lambda found: show(int(found[1]), zone), text)
