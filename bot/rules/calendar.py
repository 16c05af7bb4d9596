"""Days in a league's time zone, and an event's dates."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Dates(NamedTuple):
    """When results may be played: from `starts` up to, but not including, `ends`."""

    starts: int | None = None
    ends: int | None = None

    def hold(self, seconds: int) -> bool:
        has_started = self.starts is None or self.starts <= seconds
        return has_started and not self.have_ended(seconds)

    def have_ended(self, at: int) -> bool:
        return self.ends is not None and self.ends <= at

    def longer_than(self, seconds: int) -> bool:
        return self.starts is None or self.ends is None or self.ends - self.starts > seconds


def local(seconds: int, zone: ZoneInfo) -> datetime:
    # Not fromtimestamp, which fails on Windows for dates before 1970.
    return (_EPOCH + timedelta(seconds=seconds)).astimezone(zone)


def instant(day: date, zone: ZoneInfo, at: time = time()) -> int:
    """A local time in UTC seconds. A skipped time moves later; a repeated one is the first."""
    return int(datetime.combine(day, at, zone).timestamp())
