"""The next time at which a league changes by the clock alone, such as at a deadline."""

from collections.abc import Iterator

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.seeding import due_to_lock
from bot.rules.calendar import instant, local
from bot.rules.game import DAY
from bot.rules.points.ledger import next_expiry


def next_time_to_look(snapshot: Snapshot, now: int) -> int | None:
    return min((at for at in _times(snapshot, now) if at is not None and at > now), default=None)


def _times(snapshot: Snapshot, now: int) -> Iterator[int | None]:
    rules, zone = snapshot.rules, snapshot.zone
    yield snapshot.season.dates.ends
    if rules.table.hide_after_days:
        yield now + DAY
    if rules.points:
        yield next_expiry(rules.points, snapshot.games, snapshot.facts.deductions, now, zone)
    for title in rules.titles:
        if title.opens:
            latest = title.opens.latest(local(now, zone).date())
            yield instant(latest.replace(year=latest.year + 1), zone)
    yield from due_to_lock(snapshot).values()
    for edition in snapshot.facts.editions.values():
        for deadline in edition.deadlines:
            yield from (deadline.reminds_at, deadline.at)
