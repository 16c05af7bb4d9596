from datetime import date, time
from zoneinfo import ZoneInfo

import pytest

from bot.rules.calendar import instant, local
from bot.rules.schedule import Schedule


def fixture_ids(schedule, zone, start, count):
    zone = ZoneInfo(zone)
    now = instant(start, zone) - 1
    for _ in range(count):
        now = schedule.next_after(now, zone)
        yield local(now, zone)


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/New_York", "America/Santiago"])
@pytest.mark.parametrize("at", [time(0), time(0, 30), time(1, 30), time(2, 30), time(23, 30)])
def test_a_daily_post_goes_out_once_on_every_day_of_the_year(zone, at):
    posts = list(fixture_ids(Schedule("daily", at), zone, date(2026, 1, 1), 365))
    assert [post.timetuple().tm_yday for post in posts] == list(range(1, 366))
    assert sum(post.time() != at for post in posts) <= 1  # the hour that the clocks skip


def test_weekly():
    posts = fixture_ids(Schedule("weekly", time(9), 6), "UTC", date(2026, 1, 1), 2)
    assert [f"{post:%a %d %H}" for post in posts] == ["Sun 04 09", "Sun 11 09"]


def test_monthly_falls_on_the_last_day_of_a_short_month():
    posts = fixture_ids(Schedule("monthly", time(9), 31), "UTC", date(2026, 1, 1), 4)
    assert [post.day for post in posts] == [31, 28, 31, 30]
