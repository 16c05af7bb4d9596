"""Times and time zones as people type them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from anyascii import anyascii

from bot.files.spelled_dates import YEARS, SpelledDate, clock_time, parse_date
from bot.rules.calendar import Dates, instant, local
from bot.rules.errors import Refusal
from bot.rules.game import DAY, HOUR
from bot.rules.written_numbers import plain_text

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LAST_YEAR = 2999

_NAMED_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_NAMED_DAYS |= {"last week": -7, "next week": 7}
_DAWN = 5  # o'clock
_NIGHT = time(21)  # when "last night" has no time
_UNITS = {"m": 60, "h": HOUR, "d": DAY, "w": 7 * DAY}
_SPAN = r"(\d{1,4}(?:\.\d+)?|an? ) ?(minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w) ?"
# People mean New York and Denver by these, but as zones they have no summer time.
_MISLEADING_ZONES = {"EST", "MST"}

# What a time is for decides which Saturday, or which 3 March, it means.
_Use = Literal["played", "start", "end"]


class _Unreadable(Exception):
    """Says why words that look like a date can't be taken as one."""


def parse_played(text: str | None, now: int, zone: ZoneInfo) -> int:
    """When a game was played. A day with no time means its noon, or now if it is today."""
    when = now if text is None else _parse(text, now, zone, "played", now)
    if isinstance(when, date):
        is_today = when == local(now, zone).date()
        is_night = "night" in (text or "").lower()
        return now if is_today else instant(when, zone, _NIGHT if is_night else time(12))
    return when


def parse_start(text: str, now: int, zone: ZoneInfo) -> int:
    when = _parse(text, now, zone, "start", now)
    return instant(when, zone) if isinstance(when, date) else when


def parse_end(text: str, now: int, zone: ZoneInfo, starts: int | None = None) -> int:
    """An end date includes that day. "Sunday" or "23:00" is the next one from the start on."""
    when = _parse(text, now, zone, "end", max(now, starts or now))
    return instant(when + timedelta(days=1), zone) if isinstance(when, date) else when


def parse_next(text: str, now: int, zone: ZoneInfo) -> int | date | None:
    """A day or a time from now on. None if it can't be read."""
    span = _from_now(text, now, "end", now) if text.startswith("in ") else None
    try:
        return span or _day_and_time(text.split(), now, zone, "end", now)
    except _Unreadable as cause:
        raise Refusal(f'I can\'t read "{text}" as a day: {cause}') from None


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
    words = plain_text(text)
    clock = _clock(f"{words}:00" if words.isdigit() and len(words) < 3 else words)
    if clock and clock.tzinfo is None:
        return clock.replace(second=0)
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
    return dates_in_words(dates, lambda at: show(at, zone), lambda at: show_end(at, zone))


def dates_in_words(
    dates: Dates, as_start: Callable[[int], str], as_end: Callable[[int], str]
) -> str:
    if dates == Dates():
        return "no start or end date"
    start = "from any date" if dates.starts is None else f"from {as_start(dates.starts)}"
    end = ", with no end date" if dates.ends is None else f" to {as_end(dates.ends)}"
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
    words = [w for w in plain_text(text).replace(",", " ").split() if w not in ("at", "on")]
    span = _from_now(" ".join(words), now, use, near)
    try:
        found = _day_and_time(words, now, zone, use, near) if span is None else span
    except _Unreadable as cause:
        raise Refusal(f'I can\'t read "{text}" as a time: {cause}') from None
    if found is None:
        today = local(now, zone).date()
        examples = (
            f"yesterday 20:00, 3h ago or {today - timedelta(days=2)} 20:00"
            if use == "played"
            else f"friday 20:00, in 7 days or {local(near, zone).date() + timedelta(weeks=2)} 20:00"
        )
        raise Refusal(f'I can\'t read "{text}" as a time. Write it like {examples}.')
    return found


def _from_now(words: str, now: int, use: _Use, near: int) -> int | None:
    """Reads "now", "3h ago" and "in 2 days". A bare "7 days" runs from the start."""
    if words in ("now", "just now"):
        return now
    found = re.fullmatch(rf"(?P<ahead>in )?(?P<spans>(?:{_SPAN}){{1,3}})(?P<ago>ago)?", words)
    if not found or (found["ahead"] and found["ago"]):
        return None
    spans = re.findall(_SPAN, found["spans"])
    seconds = round(sum((1 if n[0] == "a" else float(n)) * _UNITS[unit[0]] for n, unit in spans))
    if found["ago"]:
        return now - seconds if seconds < 100 * 365 * DAY else None
    if found["ahead"]:
        return now + seconds
    return None if use == "played" else near + seconds


def _day_and_time(
    words: list[str], now: int, zone: ZoneInfo, use: _Use, near: int
) -> int | date | None:
    whole = parse_date(" ".join(words))
    if whole and whole.year and whole.clock:
        day = _calendar_day(whole, local(near, zone).date(), use)
        return day and _instant(day, whole.clock, zone)
    for day_words, clock_words in _splits(words):
        # "Yesterday 8" could be morning or evening.
        clock = None if clock_words.isdigit() else _clock(clock_words)
        if not clock and (clock_words or not day_words):
            continue
        # "Saturday 21:00 JST" is Saturday in Japan.
        there = clock.tzinfo if clock and clock.tzinfo else zone
        present, base = local(now, zone).astimezone(there), local(near, zone).astimezone(there)
        day = _day(day_words, present.date(), base.date(), use) if day_words else base.date()
        if not day:
            continue
        if not clock:
            return day
        if "night" in day_words:
            day, clock = _in_the_night(day, clock, clock_words, present)
        has_passed = use == "end" and not day_words and _instant(day, clock, zone) <= near
        return _instant(day + timedelta(days=has_passed), clock, zone)
    return None


def _clock(words: str) -> time | None:
    return clock_time(words.replace("noon", "12pm"))


def _instant(day: date, clock: time, zone: ZoneInfo) -> int:
    return int(datetime.combine(day, clock, clock.tzinfo or zone).timestamp())


def _in_the_night(day: date, clock: time, typed: str, now: datetime) -> tuple[date, time]:
    """A night runs on past midnight: its 8:00 is that evening, and its 1:00 the next morning."""
    if "am" not in typed and _DAWN <= clock.hour <= 12:
        clock = clock.replace(hour=(clock.hour + 12) % 24)
    is_under_way = day == now.date() and now.hour < _DAWN
    return day + timedelta(days=clock.hour < 12 and not is_under_way), clock


def _splits(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to read the words as a day and a time of day, in either order."""
    for place in range(len(words), -1, -1):
        first, last = " ".join(words[:place]), " ".join(words[place:])
        yield from ((first, last), (last, first))


def _day(words: str, today: date, base: date, use: _Use) -> date | None:
    if words in _NAMED_DAYS:
        return today + timedelta(days=_NAMED_DAYS[words])
    which, _, name = words.rpartition(" ")
    if (weekday := weekday_of(name)) is not None and which in ("", "this", "last", "next"):
        if which == "last":
            return today - timedelta(days=(today.weekday() - weekday) % 7 or 7)
        if which == "next":
            return today + timedelta(days=(weekday - today.weekday()) % 7 or 7)
        ahead = weekday - base.weekday()
        return base + timedelta(days=-(-ahead % 7) if use == "played" else ahead % 7)
    spelled = parse_date(words)
    if spelled is None or spelled.clock:
        return None
    # In "14.05" and "29 march 20" the last digits are more likely a time than a month or a year.
    is_clock = not spelled.year and spelled.can_swap and not re.search(r"/|\.$", words)
    is_hour = spelled.year and re.search(r" \d\d$", words) and not re.search(r"\d{4}", words)
    return None if is_clock or is_hour else _calendar_day(spelled, base, use)


def _calendar_day(spelled: SpelledDate, base: date, use: _Use) -> date | None:
    """Without a year, it is the nearest such day. Day and month are never guessed."""
    if spelled.year is not None and not YEARS[0] <= spelled.year <= LAST_YEAR:
        raise _Unreadable(f"it has a year before {YEARS[0]} or after {LAST_YEAR}. Check it.")
    written = spelled.month, spelled.day
    readings = set()
    for month, day in (written, written[::-1]) if spelled.can_swap else (written,):
        days = []
        for year in [spelled.year] if spelled.year else range(base.year - 1, base.year + 2):
            with suppress(ValueError):
                days.append(date(year, month, day))
        days = [each for each in days if spelled.year or use != "end" or each >= base]
        readings |= {min(days, key=lambda each: abs(each - base))} if days else set()
    if len(readings) > 1:
        choices = " or ".join(f"{each.day} {each:%b %Y}" for each in sorted(readings))
        raise _Unreadable(f"either number could be the month. Write {choices}.")
    return next(iter(readings), None)
