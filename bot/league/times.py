"""Times and time zones as people type them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from time import strptime
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from anyascii import anyascii

from bot.rules.calendar import Dates, instant, local
from bot.rules.errors import Refusal
from bot.rules.game import DAY, HOUR

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
YEARS = range(1000, 3000)

_NAMED_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_DAWN = 5  # o'clock
_UNITS = {"m": 60, "h": HOUR, "d": DAY, "w": 7 * DAY}
_SPAN = r"(\d{1,4}(?:\.\d+)?|an? ) ?(minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w) ?"
_CLOCK = r"(\d{1,2})(?:[:.](\d\d))? ?(am|pm)?"
_SPELLED_DATES = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%a %d %b %Y")
# People mean New York and Denver by these, but as zones they have no summer time.
_MISLEADING_ZONES = {"EST", "MST"}

# What a time is for decides which Saturday, or which 3 March, it means.
_Use = Literal["played", "start", "end"]


def parse_played(text: str | None, now: int, zone: ZoneInfo) -> int:
    """When a game was played. A day with no time means its noon, or now if it is today."""
    when = now if text is None else _parse(text, now, zone, "played", now)
    if isinstance(when, date):
        is_today = when == local(now, zone).date()
        return now if is_today else instant(when, zone, time(12))
    return when


def parse_start(text: str, now: int, zone: ZoneInfo) -> int:
    when = _parse(text, now, zone, "start", now)
    return instant(when, zone) if isinstance(when, date) else when


def parse_end(text: str, now: int, zone: ZoneInfo, starts: int | None = None) -> int:
    """An end date includes that day. "Sunday" or "23:00" is the next one from the start on."""
    when = _parse(text, now, zone, "end", max(now, starts or now))
    return instant(when + timedelta(days=1), zone) if isinstance(when, date) else when


def parse_dates(
    starts: str | None, ends: str | None, default: Dates, now: int, zone: ZoneInfo
) -> Dates:
    """`None` keeps the default; the word "none" clears it."""
    first, last = default
    if starts is not None:
        first = None if starts.strip().lower() == "none" else parse_start(starts, now, zone)
    if ends is not None:
        last = None if ends.strip().lower() == "none" else parse_end(ends, now, zone, first)
    if first is not None and last is not None and last <= first:
        raise Refusal(
            f"The end ({show_end(last, zone)}) must come after the start ({show(first, zone)})."
        )
    return Dates(first, last)


def parse_clock(text: str) -> time:
    found = re.fullmatch(_CLOCK, text.strip().lower().replace("noon", "12pm"))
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
    wanted = zone_key(text)
    exact = [zone for zone in zone_names() if zone.lower() == wanted]
    # "Etc/GMT+2" is two hours behind Greenwich, which is never what "GMT+2" means.
    cities = [z for z in zone_names() if z.lower().endswith(f"/{wanted}") and z[:4] != "Etc/"]
    if not exact and not cities:
        raise Refusal(
            f'I don\'t know the time zone "{text}". Type a large city near you, such as '
            "Berlin or New York, and pick from the list."
        )
    return (exact or cities)[0]


def zone_key(text: str) -> str:
    """A city as zones spell it, in lower case: "São Paulo" is "sao_paulo"."""
    return "_".join(anyascii(text).lower().split())


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"} - _MISLEADING_ZONES)


def _parse(text: str, now: int, zone: ZoneInfo, use: _Use, near: int) -> int | date:
    words = [word for word in text.lower().replace(",", " ").split() if word not in ("at", "on")]
    if (seconds := _exact(" ".join(words), now, zone)) is not None:
        return seconds
    today, base = local(now, zone).date(), local(near, zone).date()
    for day_words, clock_words in _splits(words):
        with suppress(Refusal):
            day = _day(day_words, today, base, use) if day_words else base
            if day and day_words and not clock_words:
                return day
            # "Yesterday 8" could be morning or evening.
            if day and not clock_words.isdigit():
                clock = parse_clock(clock_words)
                if "night" in day_words:
                    day, clock = _in_the_night(day, clock, clock_words, local(now, zone))
                has_passed = use == "end" and not day_words and instant(day, zone, clock) <= near
                return instant(day + timedelta(days=has_passed), zone, clock)
    raise Refusal(
        f'I can\'t read "{text}" as a time. Write it like yesterday 20:00, 3h ago or '
        f"{today.isoformat()} 20:00."
    )


def _in_the_night(day: date, clock: time, typed: str, now: datetime) -> tuple[date, time]:
    """A night runs on past midnight: its 8:00 is that evening, and its 1:00 the next morning."""
    if "am" not in typed and _DAWN <= clock.hour <= 12:
        clock = clock.replace(hour=(clock.hour + 12) % 24)
    is_under_way = day == now.date() and now.hour < _DAWN
    return day + timedelta(days=clock.hour < 12 and not is_under_way), clock


def _exact(words: str, now: int, zone: ZoneInfo) -> int | None:
    if words in ("now", "just now"):
        return now
    if found := re.fullmatch(rf"in ((?:{_SPAN}){{1,3}})|((?:{_SPAN}){{1,3}})ago", words):
        spans = re.findall(_SPAN, words.removeprefix("in ").removesuffix("ago"))
        seconds = sum((1 if n[0] == "a" else float(n)) * _UNITS[unit[0]] for n, unit in spans)
        return now + round(seconds if found[1] else -seconds)
    if found := re.fullmatch(r"<t:(\d{1,10})(?::\w)?>", words):  # Discord's own timestamps
        return int(found[1])
    with suppress(ValueError):
        moment = datetime.fromisoformat(words.upper())
        if ":" in words and moment.year in YEARS:
            return int(moment.replace(tzinfo=moment.tzinfo or zone).timestamp())
    return None


def _splits(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to read the words as a day and a time of day, in either order."""
    for place in range(len(words), -1, -1):
        first, last = " ".join(words[:place]), " ".join(words[place:])
        yield from ((first, last), (last, first))


def _day(words: str, today: date, base: date, use: _Use) -> date | None:
    if words in _NAMED_DAYS:
        return today + timedelta(days=_NAMED_DAYS[words])
    if (weekday := weekday_of(words.removeprefix("last "))) is not None:
        if words.startswith("last "):
            return today - timedelta(days=(today.weekday() - weekday) % 7 or 7)
        ahead = weekday - base.weekday()
        return base + timedelta(days=-(-ahead % 7) if use == "played" else ahead % 7)
    if day := _date(words):
        return day if day.year in YEARS else None
    yearly = filter(None, (_date(f"{words} {base.year + shift}") for shift in (-1, 0, 1)))
    days = [day for day in yearly if use != "end" or day >= base]
    return min(days, key=lambda day: abs(day - base), default=None)


def _date(words: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(words)
    for spelling in _SPELLED_DATES:
        with suppress(ValueError):
            return date(*strptime(re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", words), spelling)[:3])
    return None
