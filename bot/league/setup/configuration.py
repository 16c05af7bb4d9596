"""Creating a league and changing its settings."""

from dataclasses import dataclass, fields
from zoneinfo import ZoneInfo

from bot.files.names import name_key
from bot.files.presets import preset_text
from bot.league.base.change import Change
from bot.league.base.choosing import league_named, leagues_of
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.times import parse_dates, parse_zone
from bot.league.base.timestamps import dates_timestamps, timestamp
from bot.league.posts.scheduling import reschedule
from bot.league.queue import lobby
from bot.league.setup.events import (
    copy_walk_ins,
    repeated_dates,
    rescale_waits,
    usual_waits,
    waits_of,
)
from bot.league.teams.managing import copy_teams
from bot.rules.audit import Params
from bot.rules.calendar import Dates, instant, local
from bot.rules.errors import Refusal
from bot.rules.game import BEGINNING, HOUR
from bot.rules.rulebook import Event, parse_rules
from bot.store import audit, leagues, outbox, posts, results, seasons
from bot.store.leagues import League
from bot.store.results import OPEN
from bot.store.seasons import Season
from bot.store.sql import Db


@dataclass(frozen=True)
class NewLeague:
    guild_id: int
    channel_id: int
    name: str
    preset: str | None = None
    timezone: str | None = None
    starts: str | None = None
    ends: str | None = None
    copy_from: str | None = None


@dataclass(frozen=True)
class NewSettings:
    """`None` keeps a setting. Each field but the last three is a column of the league."""

    name: str | None = None
    timezone: str | None = None
    channel_id: int | None = None
    posts_channel_id: int | None = None
    organizers_channel_id: int | None = None
    organizer_role_id: int | None = None
    remind_hours: int | None = None
    expire_hours: int | None = None
    auto_confirm: bool | None = None
    fixture_threads: bool | None = None
    starts: str | None = None
    ends: str | None = None
    clear: str | None = None  # a column that goes back to having no value


async def check(services: Services, actor: Member, new: NewLeague) -> None:
    """Refuses what `create` would refuse under any preset."""
    league = _fresh(services, actor, new)
    _require_manager(actor)
    _first_dates(new, None, services.now(), ZoneInfo(parse_zone(new.timezone or league.timezone)))
    async with services.store.read() as db:
        await services.caps.require_room_for_league(db, league.guild_id)
        await _free_name(db, league, new.name)


async def create(services: Services, actor: Member, new: NewLeague) -> LeagueContext:
    now = services.now()
    league, toml, model = await _starting_point(services, actor, new)
    league = league._replace(timezone=parse_zone(new.timezone or league.timezone))
    rules = parse_rules(toml)
    event = rules.event
    dates = _first_dates(new, event, now, league.zone)
    if model and event and new.ends is None:
        starts = dates.starts if new.starts else None
        dates = repeated_dates(model.season.dates, starts, now, league.zone) or dates
    if not model or waits_of(league) == usual_waits(model.rules.event, model.season.dates):
        remind, expire = usual_waits(event, dates)
        league = league._replace(remind_hours=remind, expire_hours=expire)
    async with services.store.write() as db:
        await services.caps.require_room_for_league(db, league.guild_id)
        name = await _free_name(db, league, new.name)
        league = await leagues.add(db, league._replace(name=name, revision=1))
        await seasons.add(db, league.id, Season(1, BEGINNING, 0, dates, toml), 1)
        params = Params(name=name, other_name=model.league.name if model else league.preset)
        await audit.add(
            db, league.id, audit.AuditLine(1, now, actor.user_id, "league create", params, None)
        )
        await outbox.put(db, league.id, "welcome", None, now)
        await outbox.put(db, league.id, "follow-up", None, now)
        if model:
            await reschedule(db, league, await posts.schedule(db, model.league.id), now)
            if await posts.live_table(db, model.league.id):
                await posts.start_live_table(db, league.id, league.revision)
            if rules.has_teams and model.rules.has_teams:
                await copy_teams(db, model, league.id, now)
            elif event and not model.rules.has_teams:
                await copy_walk_ins(db, model.league.id, league.id)
    services.wake(league.id)
    return LeagueContext(services, league, actor)


async def change_settings(context: LeagueContext, new: NewSettings) -> None:
    context.require_organizer()
    columns = {f.name: value for f in fields(new) if (value := getattr(new, f.name)) is not None}
    if not columns:
        return
    async with context.ruling("league settings") as change:
        db, old = change.db, change.snapshot.league
        starts, ends = columns.pop("starts", None), columns.pop("ends", None)
        if cleared := columns.pop("clear", None):
            if cleared in columns:
                raise Refusal("That both sets and clears one setting. Do one or the other.")
            columns[cleared] = None
        if new.name is not None:
            columns["name"] = await _free_name(db, old, new.name)
        if new.timezone is not None:
            columns["timezone"] = parse_zone(new.timezone)
        league = old._replace(**columns)
        _check_settings(context, league)
        change.log(
            settings={
                key: (_for_the_log(getattr(old, key)), _for_the_log(value))
                for key, value in columns.items()
            }
        )
        if columns:
            await leagues.update(db, league.id, **columns)
        dates = _dates_in_zone(change, league.zone)
        dates = parse_dates(starts, ends, dates, change.now, league.zone)
        if dates != change.snapshot.season.dates:
            await _set_dates(change, dates, league.zone)
            if new.remind_hours is None and new.expire_hours is None:
                await rescale_waits(change, change.snapshot.rules.event, dates)
            change.params["dates"] = dates.starts, dates.ends
        if league.timezone != old.timezone:
            await reschedule(db, league, await posts.schedule(db, league.id), change.now)
        if league.channel_id != old.channel_id:
            await lobby.refresh(db, league.id, change.now)
        await outbox.retry_by(db, league.id, change.now)


def _first_dates(new: NewLeague, event: Event | None, now: int, zone: ZoneInfo) -> Dates:
    """An event that is given no start begins today."""
    today = instant(local(now, zone).date(), zone)
    dates = parse_dates(new.starts, new.ends, Dates(today if event else None), now, zone)
    if event and new.starts is None and dates.ends is not None:
        # Counted from midnight, an evening that ends at 01:00 would be a long event.
        one_night_before = dates.ends - event.one_night_hours * HOUR
        if today < one_night_before <= now:
            return Dates(one_night_before, dates.ends)
    return dates


async def _starting_point(
    services: Services, actor: Member, new: NewLeague
) -> tuple[League, str, Snapshot | None]:
    """A new league's settings and rules, and the league they were copied from."""
    fresh = _fresh(services, actor, new)
    if new.copy_from is None:
        _require_manager(actor)
        return fresh, preset_text(fresh.preset), None
    model = league_named(await leagues_of(services, new.guild_id), new.copy_from)
    LeagueContext(services, model, actor).require_organizer()
    snapshot = await services.snapshot(model.id)
    toml = snapshot.season.toml
    if new.preset not in (None, model.preset):
        toml = preset_text(fresh.preset)
    copied = {field: getattr(model, field) for field in _COPIED}
    return fresh._replace(preset=new.preset or model.preset, **copied), toml, snapshot


def _fresh(services: Services, actor: Member, new: NewLeague) -> League:
    return League(
        0, new.guild_id, "", new.preset or "", "UTC", services.now(), actor.user_id, new.channel_id
    )


def _require_manager(actor: Member) -> None:
    if not actor.manages_server:
        raise Refusal("Only members with Manage Server can create a league.")


_COPIED = (
    "timezone",
    "channel_id",
    "posts_channel_id",
    "organizers_channel_id",
    "organizer_role_id",
    "remind_hours",
    "expire_hours",
    "auto_confirm",
    "fixture_threads",
)


async def _free_name(db: Db, league: League, typed: str) -> str:
    name = " ".join(typed.split())
    if not name_key(name):
        raise Refusal("A league needs a name.")
    for other in await leagues.in_guild(db, league.guild_id):
        if other.id != league.id and name_key(other.name) == name_key(name):
            raise Refusal(
                f'This server already has a league called "{other.name}". Pick another name.'
            )
    return name


def _check_settings(context: LeagueContext, league: League) -> None:
    if league.remind_hours >= league.expire_hours:
        raise Refusal(
            f"The reminder ({league.remind_hours} h) must come before a report expires "
            f"({league.expire_hours} h). Give remind_hours and expire_hours together."
        )
    if league.organizer_role_id != context.league.organizer_role_id:
        if not context.actor.manages_server:
            raise Refusal("Only members with Manage Server can choose the organizer role.")
        if league.organizer_role_id == league.guild_id:
            raise Refusal("That would make everyone an organizer. Pick another role.")


def _for_the_log(value: object) -> str | bool | None:
    """Numbers become text, as JavaScript would round a channel's id in an export."""
    return value if value is None or isinstance(value, bool) else str(value)


def _dates_in_zone(change: Change, zone: ZoneInfo) -> Dates:
    """In a new time zone, the event keeps its dates as written on the calendar."""
    old_zone = change.snapshot.zone
    if zone == old_zone:
        return change.snapshot.season.dates
    moved = (
        None if at is None else int(local(at, old_zone).replace(tzinfo=zone).timestamp())
        for at in change.snapshot.season.dates
    )
    return Dates(*moved)


async def _set_dates(change: Change, dates: Dates, zone: ZoneInfo) -> None:
    snapshot = change.snapshot
    reports = [each.game for each in await results.unconfirmed(change.db, change.league_id, *OPEN)]
    for game in snapshot.standings.ratings.games + reports:
        if game.moment > snapshot.season.opens and not dates.hold(game.played_at):
            raise Refusal(
                f"Match #{game.id} was played on {timestamp(game.played_at)}, but the league "
                f"would run {dates_timestamps(dates, zone)}. "
                "Give other starts and ends, or correct that match."
            )
    await seasons.set_dates(change.db, change.league_id, snapshot.season.number, dates)
