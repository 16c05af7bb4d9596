"""When a league next changes with nobody touching it."""

from bot.league.snapshot import Snapshot
from bot.rules.game import DAY


def next_time_to_look(snapshot: Snapshot, now: int) -> int | None:
    times = [snapshot.season.dates.ends]
    if snapshot.rules.table.hide_after_days:
        times.append(now + DAY)
    return min((time for time in times if time is not None and time > now), default=None)
