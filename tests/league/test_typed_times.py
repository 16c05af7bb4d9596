"""Times as people type them when they offer some."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.league.meetings.typed_times import parse_times
from bot.rules.errors import Refusal

BERLIN = ZoneInfo("Europe/Berlin")
# A Thursday evening. The clocks go forward on Sunday the 29th.
NOW = int(datetime(2026, 3, 26, 21, tzinfo=BERLIN).timestamp())


def in_utc(text, now=NOW):
    times = parse_times(text, now, BERLIN)
    return ", ".join(f"{datetime.fromtimestamp(each, UTC):%d %H:%M}" for each in times)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sat 8pm", "28 19:00"),
        ("tomorrow 19:30, sat 8 PM or sun 8pm?", "27 18:30, 28 19:00, 29 18:00"),
        ("sat 8pm or 9.30pm, 1am", "28 19:00, 28 20:30, 29 00:00"),
        ("Sat, 28 March, 8pm; tmrw at noon", "27 11:00, 28 19:00"),
        ("8pm sat, 9pm sun", "28 19:00, 29 19:00"),
        ("thu 8pm", "02 18:00"),
        ("8pm", "27 19:00"),
        ("fri 20h", "27 19:00"),
        ("tonight 11:00 and in 30 min", "26 20:30, 26 22:00"),
        ("sat 20:00 UTC / 2026-04-10 20:00", "28 20:00, 10 18:00"),
        ("sat 8pm, saturday 20:00", "28 19:00"),
        ("sun 2:30", "29 01:30"),  # skipped by the clocks, so it is 03:30
    ],
)
def test_what_is_understood(text, expected):
    assert in_utc(text) == expected


def test_a_time_that_comes_twice_is_the_first():
    friday = int(datetime(2026, 10, 23, tzinfo=UTC).timestamp())
    assert in_utc("sun 2:30, sun 8pm", friday) == "25 00:30, 25 19:00"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sat 8", "8pm or 20:00"),
        ("sat or sun 8pm", '"sat" as a day and a time'),
        ("today 8pm", "has passed"),
        ("2027-01-01 20:00", "over 90 days"),
        ("fri 8pm, sat 8pm, sun 8pm, mon 8pm", "one to 3 times"),
        (" , ", "one to 3 times"),
        ("4/5 8pm", "either number could be the month"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        in_utc(text)
