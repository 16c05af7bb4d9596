"""Reads a few times to come, such as "sat 8pm or 9pm, tomorrow 19:30"."""

import re
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from bot.league.base.times import is_clock, parse_next, weekday_of
from bot.league.base.timestamps import timestamp
from bot.rules.calendar import instant, local
from bot.rules.errors import Refusal
from bot.rules.game import DAY
from bot.rules.meetings import MOST_TIMES
from bot.rules.written_numbers import plain_text

MOST_DAYS_AHEAD = 90
EXAMPLE = "sat 8pm, tomorrow 19:30"

_SHORT_FORMS = {"tmrw": "tomorrow", "tmr": "tomorrow", "tonite": "tonight", "weds": "wed"}
_DAWN = 5  # o'clock


def parse_times(text: str, now: int, zone: ZoneInfo) -> tuple[int, ...]:
    """The earliest first."""
    times: list[int] = []
    for phrase in _phrases(text):
        time = _read(phrase, now, zone, times[-1] if times else None)
        if time <= now:
            raise Refusal(f'"{phrase}" is {timestamp(time)}, which has passed. Offer a later time.')
        if time > now + MOST_DAYS_AHEAD * DAY:
            raise Refusal(
                f'"{phrase}" is {timestamp(time)}, which is over {MOST_DAYS_AHEAD} days away.'
            )
        times.append(time)
    if not 1 <= len(set(times)) <= MOST_TIMES:
        raise Refusal(f"Offer one to {MOST_TIMES} times, like {EXAMPLE}.")
    return tuple(sorted(set(times)))


def _phrases(text: str) -> list[str]:
    """A comma also comes inside a time, as in "Sat, 3 Jan, 8pm"."""
    words = [_SHORT_FORMS.get(word, word) for word in re.split(r"\b", text.lower())]
    phrases: list[str] = []
    for choice in re.split(r"[;\n&]| / |\bor\b|\band\b", "".join(words)):
        own: list[str] = []
        for piece in filter(None, (plain_text(each).strip(" ?!") for each in choice.split(","))):
            if own and not re.search(r"\d[:h]|[\d ][ap]\.?m\b|\d\.\d\d$|noon|^in ", own[-1]):
                own[-1] += f" {piece}"
            else:
                own.append(piece)
        phrases += own
    return phrases


def _read(phrase: str, now: int, zone: ZoneInfo, previous: int | None) -> int:
    if previous and is_clock(phrase):  # on the same day, or in the night after it
        time = _moment(phrase, now, zone, instant(local(previous, zone).date(), zone))
        is_after_midnight = time < previous and local(time, zone).hour < _DAWN
        return _moment(phrase, now, zone, previous) if is_after_midnight or time <= now else time
    time = _moment(phrase, now, zone, now)
    if time <= now and any(weekday_of(word) is not None for word in phrase.split()):
        return _moment(phrase, now, zone, instant(local(now, zone).date() + timedelta(1), zone))
    return time


def _moment(phrase: str, now: int, zone: ZoneInfo, after: int) -> int:
    words = phrase if phrase.startswith("in ") else re.sub(r"\b(\d\d)h\b", r"\1:00", phrase)
    found = parse_next(words, now, zone, after)
    if found is None or isinstance(found, date):
        raise Refusal(
            f'I can\'t read "{phrase}" as a day and a time of day. Write 8pm or 20:00 rather '
            f"than 8, and put commas between times: {EXAMPLE}."
        )
    return found
