"""Reads a few times to come, such as "sat 8 or 9pm, tomorrow 19:30". It refuses to guess."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from bot.files.spelled_dates import clock_time
from bot.league.base.times import parse_next, show_day, weekday_of
from bot.league.base.timestamps import timestamp
from bot.league.meetings.zones import ZONE_WORD, zone_named
from bot.rules.calendar import instant, local
from bot.rules.errors import Refusal
from bot.rules.game import DAY
from bot.rules.meetings import MOST_TIMES
from bot.rules.written_numbers import plain_text

MOST_DAYS_AHEAD = 90
EXAMPLE = "sat 8pm, tomorrow 19:30"

_DAWN, _EVENING = 5, 17  # o'clock
_SPELLINGS = {
    r"\b(tmrw?|tomorow|tommorr?ow)\b": "tomorrow",
    r"\b(tonight|tonite|this evening)\b": "today night",
    r"\bweds\b": "wed",
    r"\b(noon|midday)\b": "12pm",
    r"\b(midnight|24:00)\b": "night 12am",
    r"(?<=\d) ?([ap])\.?m?\b\.?": r"\1m",
    r"(?<=\d) ?uhr\b": "h",
    r"(?<=[a-z])\.|[@?!~]|\b(how about|maybe|either|around|at|on|my time)\b": " ",
    r"(?<=[a-z])/(?=[a-z\d])": " or ",
}
_CLOCK = re.compile(r"(?<![\d:.])(\d\d?([:.]?\d\d)?[ap]m|\d\d?:\d\d(:00)?h?|\d\d?h(\d\d)?)\b")
_BARE_CLOCK = re.compile(r"(?<!\S)\d\d?(\.(00|1[3-9]|[2-5]\d))?h?$")  # 12.04 may be a date
_PART_OF_DAY = re.compile(r"\b(morning|afternoon|evening|night)\b")
_RANGE = re.compile(r"(:\d\d|\d[ap]m|\dh) ?(-|to|till?|until) ?\d|\d ?(-|to) ?\d\d?[ap]m")


@dataclass
class _Choice:
    """One of the times offered, taken apart."""

    typed: str
    day: str = ""
    part: str = ""  # of the day, such as "evening"
    clock: str = ""
    day_comes_last: bool = False


def parse_times(text: str, now: int, zone: ZoneInfo) -> tuple[int, ...]:
    """The earliest first. A zone that is named holds for all of them."""
    text = plain_text(text.replace("\n", ";"))
    named = {zone_named(each[0]) for each in ZONE_WORD.finditer(text)}
    if len(named) > 1:
        raise Refusal("Give all the times in one time zone.")
    zone, text = next(iter(named), zone), ZONE_WORD.sub(" ", text)
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)
    choices, times = _choices(text), set()
    _share_words(choices)
    for choice in choices:
        at = _read(choice, choices, now, zone)
        if at <= now:
            raise Refusal(f"{timestamp(at)} has passed. Offer a later time.")
        if at > now + MOST_DAYS_AHEAD * DAY:
            raise Refusal(f"{timestamp(at)} is over {MOST_DAYS_AHEAD} days away.")
        times.add(at)
    if not 1 <= len(times) <= MOST_TIMES:
        raise Refusal(f"Offer one to {MOST_TIMES} times, like {EXAMPLE}.")
    return tuple(sorted(times))


def _choices(text: str) -> list[_Choice]:
    choices: list[_Choice] = []
    for alternative in re.split(r"[;&]| / |\bor\b|\band\b", text):
        own: list[_Choice] = []
        for typed in filter(None, (" ".join(each.split()) for each in alternative.split(","))):
            # A comma also comes inside a time, as in "Sat, 3 Jan, 8pm".
            goes_on = own and own[-1].day and not own[-1].clock and not _names_a_day(typed)
            own.append(_take_apart(f"{own.pop().typed} {typed}" if goes_on else typed))
        choices += own
    return choices


def _names_a_day(words: str) -> bool:
    return any(
        each in ("today", "tomorrow") or weekday_of(each) is not None for each in words.split()
    )


def _take_apart(typed: str) -> _Choice:
    if typed.startswith(("in ", "<t:")):
        return _Choice(typed)
    if _RANGE.search(typed):
        raise Refusal(f'"{typed}" is a range. Offer times at which to start, like sat 6pm, 8pm.')
    part, words = _PART_OF_DAY.search(typed), _PART_OF_DAY.sub("", typed).strip()
    clock = _CLOCK.search(words) or _BARE_CLOCK.search(words)
    before, after = (words[: clock.start()], words[clock.end() :]) if clock else (words, "")
    day = f"{before} {after}".strip(" .")
    if clock and clock[0].isdigit() and day and not _names_a_day(day.split()[-1]):
        return _Choice(typed, words)  # as in "March 28"
    return _Choice(typed, day, part[0] if part else "", clock[0] if clock else "", bool(after))


def _share_words(choices: list[_Choice]) -> None:
    """Fills in what is said only once: "8pm or 9pm sat", "sat or sun 8pm", "sat 8pm or 9pm"."""
    pairs = list(pairwise(choices))
    for first, second in reversed(pairs):
        if first.clock and not first.day and second.day_comes_last:
            first.day, first.part, first.day_comes_last = (
                second.day,
                first.part or second.part,
                True,
            )
        if first.day and not first.clock:
            first.clock, first.part = second.clock, first.part or second.part
    for first, second in pairs:
        if second.clock and not second.day:
            second.day, second.part = first.day, second.part or first.part
            is_late = _hour(first.clock) >= _EVENING or first.part == "night"
            if first.day and is_late and _hour(second.clock) in range(_DAWN):
                second.part = "night"  # "sat 11pm or 1am" runs on into Sunday


def _read(choice: _Choice, choices: list[_Choice], now: int, zone: ZoneInfo) -> int:
    if not (choice.day or choice.clock):
        if not isinstance(at := parse_next(choice.typed, now, zone), int):
            raise _unreadable(choice)
        return at
    clock, present = _time_of_day(choice, choices), local(now, zone)
    day = _day(choice, now, zone) if choice.day else present.date()
    is_night_under_way = choice.day in ("", "today") and present.hour < _DAWN
    if choice.part in ("evening", "night") and clock.hour < _DAWN and not is_night_under_way:
        day += timedelta(days=1)
    if instant(day, zone, clock) <= now and (not choice.day or weekday_of(choice.day) is not None):
        day += timedelta(days=7 if choice.day else 1)
    moment = datetime.combine(day, clock, zone)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise Refusal(
            f"The clocks change on {show_day(day)}, so {clock:%H:%M} is skipped or comes twice. "
            "Offer another time."
        )
    return instant(day, zone, clock)


def _time_of_day(choice: _Choice, choices: list[_Choice]) -> time:
    """Without am or pm, the rest of what was typed must show which is meant."""
    if not (clock := _clock(choice.clock)) or (choice.clock.isdigit() and clock.hour > 12):
        raise _unreadable(choice)
    if not _lacks_half(choice.clock):
        return clock
    am, pm = clock.replace(hour=clock.hour % 12), clock.replace(hour=clock.hour % 12 + 12)
    if choice.part:
        is_small_hour = choice.part in ("evening", "night") and am.hour < _DAWN
        return am if choice.part == "morning" or is_small_hour else pm
    sure = [each for each in choices if each.clock and not _lacks_half(each.clock)]
    near = [_hour(e.clock) for e in sure if e.day == choice.day and e.clock.endswith("m")]
    fitting = [each for each in (am, pm) if any(abs(each.hour - hour) <= 3 for hour in near)]
    if len(fitting) == 1:
        return fitting[0]
    counts_to_24 = any(not each.clock.endswith("m") for each in sure)
    if not choice.clock.isdigit() and (counts_to_24 or clock.hour == 12):
        return clock
    raise Refusal(
        f'"{choice.typed}" could be morning or evening. '
        f"Write {choice.clock}am or {choice.clock}pm, or else {am:%H:%M} or {pm:%H:%M}."
    )


def _lacks_half(typed: str) -> bool:
    return bool(re.fullmatch(r"([1-9]|1[012])([:.]\d\d)?", typed))


def _clock(typed: str) -> time | None:
    return clock_time(re.sub(r"^(\d\d?)$", r"\1:00", typed.removesuffix("h")))


def _hour(typed: str) -> int:
    """-12, which is near no hour, if it can't be read."""
    return clock.hour if (clock := _clock(typed)) else -12


def _day(choice: _Choice, now: int, zone: ZoneInfo) -> date:
    # The dot marks "28.3" as a date.
    day = parse_next(re.sub(r"^\d\d?\.\d\d?$", r"\g<0>.", choice.day), now, zone)
    if not isinstance(day, date) or "week" in choice.day:
        raise _unreadable(choice)
    if {weekday_of(word) for word in choice.day.split()} - {None, day.weekday()}:
        raise Refusal(f'In "{choice.typed}" the weekday does not fit: that is {show_day(day)}.')
    if choice.day.startswith("next") and day.weekday() > local(now, zone).weekday():
        later = day + timedelta(days=7)
        raise Refusal(
            f'People mean different days by "{choice.day}". '
            f"Write {day.day} {day:%b} or {later.day} {later:%b}."
        )
    return day


def _unreadable(choice: _Choice) -> Refusal:
    typed = choice.typed.replace("today night", "tonight")
    return Refusal(
        f'I can\'t read "{typed}" as a day and a time of day. Write 8pm or 20:00, '
        f"with commas between times: {EXAMPLE}, in 30 min."
    )
