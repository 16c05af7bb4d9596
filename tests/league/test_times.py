from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.league.base.times import parse_dates, parse_end, parse_played, parse_zone, show, show_dates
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
        "29/03/2026 20:00",
        "3/29 8pm",
        "29. März 2026 20.00",
        "monday 3am JST",
        "yesterday 2pm ET",
        "sunday 18:00 UTC",
    ],
    "Sun 29 Mar 2026 21:00": ["last night"],
    "Mon 30 Mar 2026 14:05": ["14.05"],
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
    ["", "8", "yesterday 8", "25:00", "13pm", "30 feb", "2 days", "ago", "may"],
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


@pytest.mark.parametrize(
    ("typed", "last_second"),
    [
        ("next friday", "Fri 3 Apr 2026 23:59"),
        ("next monday", "Mon 6 Apr 2026 23:59"),
        ("7 days", "Mon 6 Apr 2026 14:59"),
        ("31/01/2027", "Sun 31 Jan 2027 23:59"),
        ("saturday 21:00 JST", "Sat 4 Apr 2026 13:59"),
    ],
)
def test_a_deadline_is_read(typed, last_second):
    assert show(parse_end(typed, NOW, BERLIN) - 1, BERLIN) == last_second


@pytest.mark.parametrize(("parse", "is_ahead"), [(parse_played, False), (parse_end, True)])
def test_the_examples_in_a_refusal_work_and_lie_on_the_right_side_of_now(parse, is_ahead):
    with pytest.raises(Refusal) as refused:
        parse("whenever", NOW, BERLIN)
    examples = str(refused.value).split("like ")[1].rstrip(".").replace(" or ", ", ").split(", ")
    assert [parse(example, NOW, BERLIN) > NOW for example in examples] == [is_ahead] * 3


def test_day_and_month_are_not_guessed_and_a_year_must_be_likely():
    with pytest.raises(Refusal, match="Write 4 Mar 2026 or 3 Apr 2026"):
        parse_played("03/04", NOW, BERLIN)
    for typed in "1000-01-01", "1000-01-01 20:00", "1 Jan 1000":
        with pytest.raises(Refusal, match="year before 1800"):
            parse_played(typed, NOW, BERLIN)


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
