"""Posting the table: now, on a schedule, or as one live message."""

from datetime import time
from typing import Literal

from bot.league.base.context import LeagueContext
from bot.league.base.services import Services
from bot.league.base.times import WEEKDAYS, parse_clock, weekday_of
from bot.rules.errors import Refusal
from bot.rules.schedule import Every, Schedule
from bot.store import leagues, outbox, posts, seasons
from bot.store.leagues import League
from bot.store.posts import LiveTable
from bot.store.sql import Db

DEFAULT_TIME = time(9)


async def post_now(context: LeagueContext) -> None:
    async with context.ruling("league post") as change:
        await outbox.put_once(change.db, change.league_id, "table", None, change.now)
        await outbox.retry_by(change.db, change.league_id, change.now)


async def set_schedule(
    context: LeagueContext,
    every: Every | Literal["never"] | None,
    at: str | None,
    day: str | None,
    live: bool | None,
) -> None:
    """Changes when the table is posted. Whatever is not given stays as it is."""
    context.require_organizer()
    if not (every or at or day) and live is None:
        return
    async with context.ruling("league schedule") as change:
        schedule = await posts.schedule(change.db, change.league_id)
        if every or at or day:
            schedule = None if every == "never" else _changed(schedule, every, at, day)
            await reschedule(change.db, change.snapshot.league, schedule, change.now)
        if schedule:
            minute = 60 * schedule.at.hour + schedule.at.minute
            change.log(every=schedule.every, minute=minute, day=schedule.day)
        if live is not None:
            change.params["live_table"] = live
        if live:
            await posts.start_live_table(change.db, change.league_id, change.revision)
            await posts.mark_live_table_stale(change.db, change.league_id)
        elif live is not None:
            await stop_live_table(change.db, change.league_id, posts.LEAGUE, change.now)


async def posting(context: LeagueContext) -> tuple[Schedule | None, LiveTable | None]:
    async with context.store.read() as db:
        schedule = await posts.schedule(db, context.league.id)
        return schedule, await posts.live_table(db, context.league.id)


async def reschedule(db: Db, league: League, schedule: Schedule | None, now: int) -> None:
    if schedule:
        await posts.set_schedule(db, league.id, schedule, schedule.next_after(now, league.zone))
    else:
        await posts.clear_schedule(db, league.id)


async def queue_scheduled_post(db: Db, league_id: int, now: int) -> None:
    """The next slot is counted from now, so however many were missed, one post goes out."""
    league = await leagues.get(db, league_id)
    assert league is not None
    await reschedule(db, league, await posts.schedule(db, league_id), now)
    season = (await seasons.of_league(db, league_id))[-1]
    has_started = season.dates.starts is None or season.dates.starts <= now
    if has_started and not await is_end_announced(db, league_id, season.number):
        await outbox.put_once(db, league_id, "table", None, now)


async def is_end_announced(db: Db, league_id: int, season: int) -> bool:
    return bool((await posts.announced(db, league_id)).get(("ended", f"{season}")))


async def replace_live_table(services: Services, message_id: int) -> None:
    """If a deleted message was a live table, has a new one posted."""
    async with services.store.read() as db:
        found = await posts.live_table_in(db, message_id)
    if found:
        league_id, subject = found
        async with services.write(league_id) as db:
            await posts.mark_live_table_stale(db, league_id, subject)
            await outbox.put(db, league_id, "live-table", subject or None, services.now())


async def live_tables(context: LeagueContext) -> dict[str, LiveTable]:
    async with context.store.read() as db:
        return await posts.live_tables(db, context.league.id)


async def stop_live_table(db: Db, league_id: int, subject: str, now: int) -> None:
    if shown := await posts.live_table(db, league_id, subject):
        await retire_live_table(db, league_id, subject, shown, now)
    await posts.stop_live_table(db, league_id, subject)


async def retire_live_table(
    db: Db, league_id: int, subject: str, live: LiveTable, now: int
) -> None:
    """Queues an edit that makes an old live table say that it is no longer updated."""
    if live.message_id:
        where = [live.channel_id, live.message_id, subject]
        await outbox.put(db, league_id, "retire-live-table", where, now)


def show_schedule(schedule: Schedule | None) -> str:
    if schedule is None:
        return "no scheduled posts"
    if schedule.every == "weekly":
        return f"every {WEEKDAYS[schedule.day].title()} at {schedule.at:%H:%M}"
    if schedule.every == "monthly":
        day = "the last day" if schedule.day == 31 else f"day {schedule.day}"
        return f"on {day} of each month at {schedule.at:%H:%M}"
    return f"every day at {schedule.at:%H:%M}"


def _changed(
    old: Schedule | None, every: Every | None, at: str | None, day: str | None
) -> Schedule:
    every = every or (old.every if old else None)
    if every is None:
        raise Refusal("Say how often in the every option: daily, weekly or monthly.")
    clock = parse_clock(at) if at else old.at if old else DEFAULT_TIME
    if day is not None:
        return Schedule(every, clock, _parse_day(every, day))
    return Schedule(
        every, clock, old.day if old and old.every == every else int(every == "monthly")
    )


def _parse_day(every: Every, text: str) -> int:
    if every == "daily":
        raise Refusal("A daily post needs no day. Leave it out, or choose weekly or monthly.")
    if every == "weekly":
        if (weekday := weekday_of(text)) is None:
            raise Refusal(f'"{text}" is not a day of the week. Write it like Monday.')
        return weekday
    digits = text.strip().lower().replace("last", "31").rstrip("stndrh")
    if not digits.isdecimal() or not 1 <= int(digits) <= 31:
        raise Refusal(f'"{text}" is not a day of the month. Give 1 to 31, or last.')
    return int(digits)
