"""When a league's table is posted."""

from calendar import monthrange
from datetime import date, time, timedelta
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.calendar import instant, local

Every = Literal["daily", "weekly", "monthly"]


class Schedule(NamedTuple):
    every: Every
    at: time
    day: int = 0  # weekly: 0 is Monday; monthly: 1 to 31, or the last day of a shorter month

    def falls_on(self, day: date) -> bool:
        if self.every == "weekly":
            return day.weekday() == self.day
        if self.every == "monthly":
            return day.day == min(self.day, monthrange(day.year, day.month)[1])
        return True

    def next_after(self, now: int, zone: ZoneInfo) -> int:
        """Each local day has one time, so a clock change neither skips nor doubles a post."""
        day = local(now, zone).date() - timedelta(days=1)
        while not self.falls_on(day) or instant(day, zone, self.at) <= now:
            day += timedelta(days=1)
        return instant(day, zone, self.at)
