"""An event's default reminder and expiry, and what it copies from an earlier event."""

from datetime import datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from bot.league.base.change import Change
from bot.rules.calendar import Dates, local
from bot.rules.game import HOUR
from bot.rules.rulebook import Event
from bot.store import leagues, players
from bot.store.leagues import League
from bot.store.sql import Db

# An expired report is left out of the final result, so the organizer gets until the morning.
HOURS_TO_SETTLE = 12


def usual_waits(event: Event | None, dates: Dates) -> tuple[int, int]:
    """Hours until a report's reminder and its expiry."""
    starts, ends = dates
    if event and starts and ends and not dates.longer_than(event.one_night_hours * HOUR):
        return 1, ceil((ends - starts) / HOUR) + HOURS_TO_SETTLE
    return League._field_defaults["remind_hours"], League._field_defaults["expire_hours"]


def waits_of(league: League) -> tuple[int, int]:
    return league.remind_hours, league.expire_hours


async def rescale_waits(change: Change, event: Event | None, dates: Dates) -> None:
    """Fits the reminder and expiry to new dates, unless an organizer has set them."""
    before = change.snapshot
    if waits_of(before.league) == usual_waits(before.rules.event, before.season.dates):
        remind, expire = usual_waits(event, dates)
        await leagues.update(change.db, change.league_id, remind_hours=remind, expire_hours=expire)


def repeated_dates(model: Dates, starts: int | None, now: int, zone: ZoneInfo) -> Dates | None:
    """Dates as long as the copied event's, from its local hour unless a start is given."""
    if model.starts is None or model.ends is None:
        return None
    old_start = local(model.starts, zone)
    length = local(model.ends, zone) - old_start
    start = local(now if starts is None else starts, zone)
    if starts is None or start.time() == time():
        start = datetime.combine(start.date(), old_start.timetz())
    if starts is None and (start + length).timestamp() <= now:
        start += timedelta(days=1)
    return Dates(int(start.timestamp()), int((start + length).timestamp()))


async def copy_walk_ins(db: Db, model_id: int, league_id: int) -> None:
    """Copies the players who have no account. Members join by playing."""
    for player in (await players.of_league(db, model_id)).values():
        if player.user_id is None and not player.is_removed:
            await players.add(db, league_id, player.name)
