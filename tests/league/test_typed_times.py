"""Times as people type them when they offer some."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.league.meetings.typed_times import parse_times
from bot.league.meetings.zones import zone_label, zone_named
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
        ("sat 20:00 UTC / 2026-04-10 20:00", "28 20:00, 10 20:00"),  # the zone is for both
        ("sat 8pm, saturday 20:00", "28 19:00"),
        ("sat 7:30 or 8:30pm", "28 18:30, 28 19:30"),
        ("sat 8, 9 or 10pm", "28 19:00, 28 20:00, 28 21:00"),
        ("sat 11 or 1pm", "28 10:00, 28 12:00"),
        ("sat 10:00, 20:00", "28 09:00, 28 19:00"),
        ("sat 08:30, 9h, 12:30", "28 07:30, 28 08:00, 28 11:30"),
        ("8pm or 9pm sat", "28 19:00, 28 20:00"),
        ("sat/sun @8p", "28 19:00, 29 18:00"),
        ("tonight at 10 or 11:00", "26 21:00, 26 22:00"),
        ("Fri. midnight, sat evening 8", "27 23:00, 28 19:00"),
        ("28.03 20.00, march 30th, 20 Uhr", "28 19:00, 30 18:00"),
        ("13.04 or 14.04 20:00", "13 18:00, 14 18:00"),
        ("next mon 8pm", "30 18:00"),
        ("fri 1pm or 2pm EST", "27 17:00, 27 18:00"),  # New York is on summer time
        ("sat 20:00 (GMT + 2)", "28 18:00"),
        ("<t:1774724400:f>", "28 19:00"),
    ],
)
def test_what_is_understood(text, expected):
    assert in_utc(text) == expected


def test_a_time_that_comes_twice_is_refused():
    friday = int(datetime(2026, 10, 23, tzinfo=UTC).timestamp())
    assert in_utc("sun 1:30am, sun 8pm", friday) == "24 23:30, 25 19:00"
    with pytest.raises(Refusal, match="The clocks change"):
        in_utc("sun 2:30am", friday)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sat 8", "8am or 8pm"),
        ("sat 8:30", "morning or evening"),
        ("tonight", '"tonight" as a day and a time'),
        ("sat 20", "8pm or 20:00"),
        ("sat 8pm IST", "can't read"),
        ("sat 18:00-20:00", "is a range"),
        ("sat 29 march 8pm", "that is Sun 29 Mar"),
        ("next sat 8pm", "28 Mar or 4 Apr"),
        ("sat 8pm UTC, sun 8pm PT", "one time zone"),
        ("sun 02:30", "The clocks change"),
        ("today 8pm", "has passed"),
        ("2027-01-01 20:00", "over 90 days"),
        ("fri 8pm, sat 8pm, sun 8pm, mon 8pm", "one to 3 times"),
        (" , ", "one to 3 times"),
        ("12.04 or 13.04 20:00", "either number could be the month"),
        ("4/5 8pm", "either number could be the month"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        in_utc(text)


@pytest.mark.parametrize(
    ("typed", "label", "summer_hours"),
    [
        ("EST", "New York time", -4),
        ("Pacific Time", "Los Angeles time", -7),
        ("cet", "Berlin time", 2),
        ("Berlin, Germany", "Berlin time", 2),
        ("Mumbai", "Kolkata time", 5.5),
        ("UTC+2", "UTC+2", 2),
        ("gmt -05:00", "UTC-5", -5),
        ("UTC", "UTC", 0),
    ],
)
def test_zones(typed, label, summer_hours):
    zone = zone_named(typed)
    assert zone_label(zone) == label
    assert datetime(2026, 7, 1, tzinfo=zone).utcoffset().total_seconds() == summer_hours * 3600


@pytest.mark.parametrize("typed", ["CST", "east", "UTC+25", "usa", ","])
def test_an_unclear_zone_is_refused(typed):
    with pytest.raises(Refusal, match="Name a capital"):
        zone_named(typed)
