"""Times and time zones as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.rules.calendar import Dates, instant, local
from bot.rules.errors import Refusal
from bot.rules.game import DAY, HOUR

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
YEARS = range(1000, 3000)

_NAMED_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_UNITS = {"m": 60, "h": HOUR, "d": DAY, "w": 7 * DAY}
_SPAN = r"(\d{1,4}(?:\.\d+)?) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)"
_CLOCK = r"(\d{1,2})(?:[:.](\d\d))? ?(am|pm)?"


def parse_played(text: str | None, now: int, zone: ZoneInfo) -> int:
    """When a game was played. A day with no time means its noon, or now if it is today."""
    when = now if text is None else _parse(text, now, zone, looks_back=True)
    if isinstance(when, date):
        is_today = when == local(now, zone).date()
        return now if is_today else instant(when, zone, time(12))
    return when


def parse_start(text: str, now: int, zone: ZoneInfo) -> int:
    when = _parse(text, now, zone, looks_back=False)
    return instant(when, zone) if isinstance(when, date) else when


def parse_end(text: str, now: int, zone: ZoneInfo) -> int:
    """An end date includes that day."""
    when = _parse(text, now, zone, looks_back=False)
    return instant(when + timedelta(days=1), zone) if isinstance(when, date) else when


def parse_dates(
    starts: str | None, ends: str | None, default: Dates, now: int, zone: ZoneInfo
) -> Dates:
    """`None` keeps the default; the word "none" clears it."""
    first, last = default
    if starts is not None:
        first = None if starts.strip().lower() == "none" else parse_start(starts, now, zone)
    if ends is not None:
        last = None if ends.strip().lower() == "none" else parse_end(ends, now, zone)
    if first is not None and last is not None and last <= first:
        raise Refusal(
            f"The end ({show_end(last, zone)}) must come after the start ({show(first, zone)})."
        )
    return Dates(first, last)


def parse_clock(text: str) -> time:
    found = re.fullmatch(_CLOCK, text.strip().lower())
    if found:
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    raise Refusal(f'I can\'t read "{text}" as a time of day. Write it like 20:00 or 8pm.')


def weekday_of(text: str) -> int | None:
    word = text.strip().lower()
    return next((i for i, day in enumerate(WEEKDAYS) if word[2:] and day.startswith(word)), None)


def show(seconds: int, zone: ZoneInfo) -> str:
    return f"{show_day(local(seconds, zone).date())} {local(seconds, zone):%H:%M}"


def show_day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def show_end(seconds: int, zone: ZoneInfo) -> str:
    if local(seconds, zone).time() == time():
        return f"the end of {show_day(local(seconds - 1, zone).date())}"
    return show(seconds, zone)


def show_dates(dates: Dates, zone: ZoneInfo) -> str:
    if dates == Dates():
        return "no start or end date"
    start = "from any date" if dates.starts is None else f"from {show(dates.starts, zone)}"
    end = ", with no end date" if dates.ends is None else f" to {show_end(dates.ends, zone)}"
    return start + end


def parse_zone(text: str) -> str:
    """Takes a zone's name, or just its city, in any case."""
    wanted = text.strip().lower().replace(" ", "_")
    exact = [zone for zone in zone_names() if zone.lower() == wanted]
    # "Etc/GMT+2" is two hours behind Greenwich, which is never what "GMT+2" means.
    cities = [z for z in zone_names() if z.lower().endswith(f"/{wanted}") and z[:4] != "Etc/"]
    if not exact and not cities:
        raise Refusal(
            f'I don\'t know the time zone "{text}". Type a large city near you, such as '
            "Berlin or New York, and pick from the list."
        )
    return (exact or cities)[0]


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _parse(text: str, now: int, zone: ZoneInfo, *, looks_back: bool) -> int | date:
    words = " ".join(text.lower().replace(" at ", " ").split())
    if words == "now":
        return now
    if found := re.fullmatch(rf"{_SPAN} ago", words):
        return now - round(float(found[1]) * _UNITS[found[2][0]])
    if found := re.fullmatch(rf"in {_SPAN}", words):
        return now + round(float(found[1]) * _UNITS[found[2][0]])
    today = local(now, zone).date()
    first, _, clock = words.partition(" ")
    with suppress(Refusal, ValueError):
        if day := _day(first, today, looks_back):
            return instant(day, zone, parse_clock(clock)) if clock else day
    with suppress(Refusal):
        if not words.isdigit():
            return instant(today, zone, parse_clock(words))
    with suppress(ValueError):
        moment = datetime.fromisoformat(words.upper())
        if moment.year in YEARS:
            return int(moment.replace(tzinfo=moment.tzinfo or zone).timestamp())
    raise Refusal(
        f'I can\'t read "{text}" as a time. Write it like yesterday 20:00, 3h ago or '
        f"{today.isoformat()} 20:00."
    )


def _day(word: str, today: date, looks_back: bool) -> date | None:
    if word in _NAMED_DAYS:
        return today + timedelta(days=_NAMED_DAYS[word])
    if (weekday := weekday_of(word)) is not None:
        ahead = weekday - today.weekday()
        return today + timedelta(days=-(-ahead % 7) if looks_back else ahead % 7)
    day = date.fromisoformat(word)
    return day if day.year in YEARS else None
