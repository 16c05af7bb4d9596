"""Takes back what the bot did too soon, once a clock that was ahead has been put right.

A clock that goes back may be the wrong one, so nothing that a person did is touched, and all
that is taken back happens again when its time comes.
"""

from contextlib import suppress

from bot.league.base.clock import LONGEST_SETBACK
from bot.league.base.context import LeagueContext
from bot.league.base.services import Services
from bot.league.competitions.finding import edition_numbered
from bot.league.competitions.integrity import save_edition
from bot.league.results.lifecycle import fetch, move
from bot.rules.competitions.edition import Status
from bot.rules.errors import Refusal
from bot.store import leagues, meta, outbox, posts, results, timers
from bot.store.results import State
from bot.store.sql import Db

ACTION, REASON = "clock", "The host's clock was ahead."
# The time is noted only this often, which spares the disk a write each minute.
NOTE_EVERY = 10 * 60


async def resume_clock(services: Services) -> None:
    """At start-up, keeps time from running backwards if the clock was set back a little."""
    async with services.store.read() as db:
        services.steady.resume_from(
            await timers.latest_change(db, services.now() + LONGEST_SETBACK)
        )


async def recover(services: Services, now: int) -> None:
    """Checks whether the clock has gone back. Each tick calls it before anything else."""
    async with services.store.read() as db:
        noted = await meta.get(db, "tick")
    if noted and 0 <= now - int(noted) < NOTE_EVERY:
        return
    if noted is None or now < int(noted):
        await _wind_back(services, now, has_gone_back=noted is not None)
    async with services.store.write() as db:
        await meta.put(db, "tick", str(now))


async def _wind_back(services: Services, now: int, has_gone_back: bool) -> None:
    """A database with no time noted may hold timers that an earlier release left far ahead."""
    async with services.store.read() as db:
        shown = await timers.shown_leagues(db) if has_gone_back else []
    for league_id in shown:
        with suppress(Refusal):  # the league has just been deleted
            await _take_back(await LeagueContext.on(services, league_id), now)
    async with services.store.write() as db:
        await timers.wind_back(db, now)
        await _wind_back_schedules(db, now)
        # Deadlines, ends of events, the live table and roles all follow from the time.
        for league_id in await timers.shown_leagues(db) if has_gone_back else []:
            await outbox.put(db, league_id, "follow-up", None, now)


async def _wind_back_schedules(db: Db, now: int) -> None:
    for league_id, due_at in (await timers.schedules_due(db)).items():
        league, schedule = await leagues.get(db, league_id), await posts.schedule(db, league_id)
        if league and schedule and (at := schedule.next_after(now, league.zone)) < due_at:
            await posts.set_schedule(db, league_id, schedule, at)


async def _take_back(context: LeagueContext, now: int) -> None:
    """Undoes early expiries and seed locks, unless someone has acted on them since."""
    async with context.store.read() as db:
        reports = await timers.expired_early(db, context.league.id, now)
        runs = await timers.locked_early(db, context.league.id, now)
    for number in runs:
        with suppress(Refusal):
            await _unlock_seeds(context, number)
    for number in reports:
        with suppress(Refusal):
            await _reopen_report(context, number, now)


async def _reopen_report(context: LeagueContext, number: int, now: int) -> None:
    async with context.change(ACTION, REASON) as change:
        result = await fetch(change.db, change.snapshot, number)
        if result.complaint or number not in await timers.expired_early(
            change.db, change.league_id, now
        ):
            raise Refusal(f"Match #{number} has been answered.")
        await move(change, result, State.PENDING)
        change.params["state"] = "pending"


async def _unlock_seeds(context: LeagueContext, number: int) -> None:
    async with context.change(ACTION, REASON) as change:
        state = edition_numbered(change.snapshot, number)
        edition = state.edition
        reports = await results.unconfirmed(change.db, change.league_id, *results.OPEN)
        is_reported = any(
            each.game.fixture_id and each.game.fixture_id.edition == number for each in reports
        )
        is_ruled_on = edition.forfeits or edition.withdrawals
        if not state.is_running or state.games or is_reported or is_ruled_on:
            raise Refusal(f"{edition.name} is under way.")
        waiting = [edition.holder] if edition.holder and edition.definition.title_match else []
        reopened = edition.changed(
            status=Status.OPEN,
            started_at=None,
            entered_at=None,
            entrants=[*waiting, *edition.entrants],
            holder=None,
            inherits_holder=False,
        )
        await save_edition(change, reopened)
        await timers.forget_draw(change.db, change.league_id, number)
        change.log_edition(edition)
