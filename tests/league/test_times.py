from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.league.times import parse_dates, parse_played, parse_zone, show, show_dates
from bot.rules.calendar import Dates
from bot.rules.errors import Refusal

BERLIN = ZoneInfo("Europe/Berlin")
# The Monday after the clocks went forward; 15:00 in Berlin.
NOW = int(datetime(2026, 3, 30, 13, tzinfo=UTC).timestamp())

READINGS = {
    "Mon 30 Mar 2026 15:00": ["now", "just now", "today", "monday", f"<t:{NOW}:R>", "3pm"],
    "Mon 30 Mar 2026 14:00": ["1h ago", "an hour ago", "60 mins ago", "14:00", "2 PM", "14.00"],
    "Mon 30 Mar 2026 13:30": ["1.5h ago", "1h30m ago", "1 hour 30 minutes ago"],
    "Sun 29 Mar 2026 20:00": [
        "yesterday 20:00",
        "Yesterday, at 8 pm",
        "8pm yesterday",
        "last night 8:00",
        "sun 20:00",
        "2026-03-29 20:00",
        "2026-03-29T18:00Z",
        "2026-03-29 14:00:00-04:00",
        "29 March 20:00",
        "march 29th, 2026 at 8pm",
        "Sun 29 Mar 2026 20:00",
    ],
    "Mon 30 Mar 2026 00:30": ["last night 00:30", "last night 12:30", "12:30am last night"],
    "Sun 29 Mar 2026 12:00": ["yesterday", "2026-03-29", "29 mar", "yesterday noon"],
    "Sat 28 Mar 2026 14:00": ["48h ago", "2d ago", "2 days ago"],
    "Mon 23 Mar 2026 12:00": ["last monday"],
    "Wed 31 Dec 2025 12:00": ["31 dec"],
}


@pytest.mark.parametrize("expected", READINGS)
def test_a_time_is_read_in_league_time(expected):
    for typed in READINGS[expected]:
        assert show(parse_played(typed, NOW, BERLIN), BERLIN) == expected, typed


@pytest.mark.parametrize(
    "typed",
    ["", "8", "yesterday 8", "03/04", "25:00", "13pm", "30 feb", "0001-01-01", "ago", "may"],
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal, match="Write it like yesterday 20:00"):
        parse_played(typed, NOW, BERLIN)


@pytest.mark.parametrize(
    ("starts", "ends", "expected"),
    [
        ("today", "today", "Mon 30 Mar 2026 00:00 to the end of Mon 30 Mar 2026"),
        ("friday 19:00", "01:00", "Fri 3 Apr 2026 19:00 to Sat 4 Apr 2026 01:00"),
        ("friday 19:00", "11pm", "Fri 3 Apr 2026 19:00 to Fri 3 Apr 2026 23:00"),
        ("saturday", "tuesday", "Sat 4 Apr 2026 00:00 to the end of Tue 7 Apr 2026"),
        ("1 march", "31 december", "Sun 1 Mar 2026 00:00 to the end of Thu 31 Dec 2026"),
        ("tonight 7:00", "tonight 1am", "Mon 30 Mar 2026 19:00 to Tue 31 Mar 2026 01:00"),
        ("now", "in 4h", "Mon 30 Mar 2026 15:00 to Mon 30 Mar 2026 19:00"),
    ],
)
def test_an_end_is_read_from_the_start_on(starts, ends, expected):
    assert show_dates(parse_dates(starts, ends, Dates(), NOW, BERLIN), BERLIN) == f"from {expected}"


PIECES = ["in", "a", "9999", "w", "ago", "last", "night", "sat", "feb", "29", "2999-12-31", "0:00"]


@given(st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join))
def test_any_text_gives_a_time_that_can_be_shown_or_a_refusal(typed):
    try:
        assert show_dates(parse_dates(None, typed, Dates(), NOW, BERLIN), BERLIN)
    except Refusal as refusal:
        assert "can't read" in str(refusal)


def test_a_zone_is_found_by_its_city():
    assert parse_zone("new york") == parse_zone("AMERICA/NEW_YORK") == "America/New_York"
    assert parse_zone("Zürich") == "Europe/Zurich"


@pytest.mark.parametrize("typed", ["GMT+2", "EST", "../etc/passwd", ""])
def test_a_zone_that_would_give_the_wrong_hour_is_refused(typed):
    with pytest.raises(Refusal, match="Type a large city"):
        parse_zone(typed)
