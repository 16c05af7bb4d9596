"""Brings in an export: written hidden for the preview, and shown in one small transaction."""

import logging
from contextlib import AsyncExitStack
from datetime import time
from functools import partial
from typing import NamedTuple

from pydantic import BaseModel

from bot.files.exports import records
from bot.files.exports.checks import damaged
from bot.files.exports.reading import GZIP, XZ, read_archive
from bot.files.names import name_key
from bot.league.base import enrolment
from bot.league.base.budget import in_process, within_budget
from bot.league.base.change import Change, transaction
from bot.league.base.choosing import league_named, leagues_of
from bot.league.base.context import LeagueContext
from bot.league.base.loading import NoSuchLeague, load
from bot.league.base.member import Member
from bot.league.base.read_only import run_on_store
from bot.league.base.services import Services
from bot.league.base.workers import compute
from bot.league.competitions.news import competition_subjects
from bot.league.exports import deleting, staging
from bot.league.imports.planning import MAX_BYTES
from bot.league.imports.publishing import is_heavy
from bot.league.posts.announcements import announce
from bot.league.posts.scheduling import reschedule
from bot.league.tables.building import Table, build_table
from bot.rules.errors import Refusal
from bot.rules.schedule import Schedule
from bot.store import drafts, exports, leagues, posts, usage
from bot.store.database import Store
from bot.store.leagues import League
from bot.store.sql import Db

log = logging.getLogger(__name__)

_LAPSED = (
    "That preview has been answered, is over an hour old, or made room for newer ones. "
    "Run /league import again."
)


class Place(NamedTuple):
    guild_id: int
    channel_id: int


class Plan(BaseModel):
    """What is left to do when the organizer agrees."""

    place: Place
    name: str
    fills: int | None  # the empty league whose place it takes
    schedule: records.Schedule | None
    has_live_table: bool
    live_standings: tuple[str, ...] = ()
    pending: list[int]


class Preview(NamedTuple):
    table: Table
    plan: Plan
    draft_id: int
    exported_at: int
    neighbour: League | None  # a league that has this channel already


async def preview(
    services: Services, actor: Member, place: Place, data: bytes, into: str | None
) -> Preview:
    known = await leagues_of(services, place.guild_id)
    here = next((each for each in known if each.channel_id == place.channel_id), None)
    target = league_named(known, into) if into else here
    async with services.store.read() as db:
        empty = target if target and await exports.is_empty(db, target.id) else None
    _require_allowed(services, actor, empty)
    if into and target and not empty:
        raise Refusal(
            f"{target.name} has players already, and an export is a whole league. "
            "Leave the league option out to bring it in as a new one."
        )
    archive = await read_export(data)
    async with services.store.read() as db:
        await _require_room(services, db, place, len(archive.results), empty)
    names = {name_key(each.name) for each in known}
    plan = Plan(
        place=place,
        name=empty.name if empty else enrolment.free_name(archive.league.name, names),
        fills=empty.id if empty else None,
        schedule=archive.schedule,
        has_live_table=archive.league.has_live_table,
        live_standings=archive.league.live_standings,
        pending=[result.id for result in archive.results if result.state == "pending"],
    )
    league = await staging.begin(services, archive, actor.user_id, place.channel_id)
    try:
        await staging.fill(services, league.id, archive)
        table = await _preview_table(
            LeagueContext(services, league._replace(last_result=len(archive.results)), actor)
        )
    except Exception:
        await deleting.purge(services, league.id)
        raise
    draft_id = await LeagueContext(services, league, actor).save_draft("archive", plan.model_dump())
    await services.drop_oldest_previews(place.guild_id)
    return Preview(table, plan, draft_id, archive.exported_at, None if empty else here)


async def confirm(
    services: Services, actor: Member, guild_id: int, league_id: int, draft_id: int
) -> None:
    plan = await _plan(services, actor, guild_id, league_id, draft_id)
    async with AsyncExitStack() as held:
        for each in sorted(filter(None, {league_id, plan.fills})):
            await held.enter_async_context(services.change_locks[each])
        snapshot = await services.snapshot(league_id)
        async with transaction(services, snapshot, actor, "league import") as change:
            await change.take_draft("archive", draft_id)
            await _publish(services, change, plan)
        if plan.fills:
            await deleting.empty_out(services, plan.fills)


async def cancel(
    services: Services, actor: Member, guild_id: int, league_id: int, draft_id: int
) -> None:
    await _plan(services, actor, guild_id, league_id, draft_id)
    await deleting.purge(services, league_id)


async def _plan(
    services: Services, actor: Member, guild_id: int, league_id: int, draft_id: int
) -> Plan:
    async with services.store.read() as db:
        payload = await drafts.peek(db, draft_id, league_id, actor.user_id, "archive")
    if payload is None:
        raise Refusal(_LAPSED)
    plan = Plan.model_validate(payload)
    if plan.place.guild_id != guild_id:
        raise NoSuchLeague
    return plan


async def _publish(services: Services, change: Change, plan: Plan) -> None:
    db, league = change.db, change.snapshot.league
    empty = await _still_empty(db, plan.fills) if plan.fills else None
    _require_allowed(services, change.actor, empty)
    await _require_room(services, db, plan.place, await usage.results_of(db, league.id), empty)
    columns: dict[str, object] = {"guild_id": plan.place.guild_id, "name": plan.name}
    if empty:
        columns |= {field: getattr(empty, field) for field in _KEPT_FROM_EMPTY}
        await deleting.hide(db, empty.id, change.now)
    for other in await leagues.in_guild(db, plan.place.guild_id):
        if not empty and name_key(other.name) == name_key(plan.name):
            raise Refusal(f'There is now a league called "{other.name}". Run /league import again.')
    await leagues.update(db, league.id, **columns)
    await exports.clear_outbox(db, league.id)
    await exports.set_pending(db, league.id, plan.pending)
    if when := plan.schedule:
        schedule = Schedule(when.every, time.fromisoformat(when.at), when.day)
        await reschedule(db, league, schedule, change.now)
    if plan.has_live_table:
        await posts.start_live_table(db, league.id, change.revision)
    for subject in plan.live_standings:
        await posts.start_live_table(db, league.id, change.revision, subject)
    change.log(name=league.name)


_KEPT_FROM_EMPTY = (
    "name",
    "created_by",
    "channel_id",
    "posts_channel_id",
    "organizers_channel_id",
    "organizer_role_id",
)


async def _still_empty(db: Db, league_id: int) -> League:
    league = await leagues.get(db, league_id)
    if not league or league.guild_id == exports.HIDDEN or not await exports.is_empty(db, league_id):
        raise Refusal("The league it was to fill has changed since. Run /league import again.")
    return league


def _require_allowed(services: Services, actor: Member, empty: League | None) -> None:
    if empty:
        LeagueContext(services, empty, actor).require_organizer()
    elif not actor.manages_server:
        raise Refusal("An export becomes a new league, which takes the Manage Server permission.")


async def _require_room(
    services: Services, db: Db, place: Place, results: int, empty: League | None
) -> None:
    if not empty:
        await services.caps.require_room_for_league(db, place.guild_id)
    await services.caps.require_room_for_results(db, place.guild_id, results)


async def read_export(data: bytes) -> records.Archive:
    if is_heavy(data) or data.startswith((GZIP, XZ)):
        # The file of a large league is worth more of a budget.
        return await in_process(partial(read_archive, data), scale=1 + 2 * len(data) / MAX_BYTES)
    return await within_budget(read_archive, data)


async def _preview_table(context: LeagueContext) -> Table:
    services, league_id = context.services, context.league.id
    # Within a budget first: loading a stored league has none.
    await run_on_store(context, partial(_check_consistent, league_id, services.now()))
    async with services.change_locks[league_id]:
        snapshot = await services.snapshot(league_id)
        # The league is silent, so all that is true now is taken as said.
        await announce(services, snapshot)
    return await compute(build_table, snapshot, services.now())


async def _check_consistent(league_id: int, now: int, store: Store) -> None:
    """Facts that are each valid can contradict each other; only computing with them shows it."""
    try:
        snapshot = await load(store, league_id)
        build_table(snapshot, now)
        list(competition_subjects(snapshot, now))
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
        log.warning("An export could not be worked out", exc_info=True)
        raise damaged("its results, rules and editions don't fit together") from error
