"""What needs an organizer's eye."""

from dataclasses import dataclass

from bot.league.base.choosing import leagues_of
from bot.league.base.context import LeagueContext
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.boosters.deliveries import Packs, unsettled_packs
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.lopsided import Lopsided
from bot.store import events, outbox, results
from bot.store.results import Result, State

SETTLING_SECONDS = 3


@dataclass(frozen=True)
class Review:
    snapshot: Snapshot
    problems: dict[str, int]  # why messages are held up, and how many
    results: list[Result]
    fixtures: list[Fixture]  # those that wait for a ruling, or are overdue
    lopsided: list[Lopsided]
    over_delivered: list[Packs]
    last_reports: int  # how many are unsettled after the end date


async def review(context: LeagueContext) -> Review:
    context.require_organizer()
    snapshot, league_id, now = await context.snapshot(), context.league.id, context.services.now()
    async with context.services.write(league_id) as db:
        problems = await outbox.problems(db, league_id)
        # The organizer may have come here from fixing one.
        await outbox.retry_by(db, league_id, now)
    listed, ends = await to_rule_on(context), snapshot.season.dates.ends
    async with context.services.store.read() as db:
        dismissed = await events.dismissed(db, league_id)
        unsettled = await results.unconfirmed(db, league_id, State.PENDING, State.DISPUTED)
    last_reports = unsettled if ends is not None and ends <= now else []
    # Once the event is over, nobody wants to wait three days for a report to expire.
    listed = [each for each in last_reports if each.state is State.PENDING] + listed

    def gather() -> Review:
        pairs = [pair for pair in snapshot.standings.lopsided if pair.newest_game not in dismissed]
        over = [packs for packs in unsettled_packs(snapshot) if packs.owed < 0]
        states = snapshot.competitions.states.values()
        held_up = [f for s in states for f in s.fixtures if f.state is FixtureState.NEEDS_RULING]
        held_up += [fixture for state in states for fixture in state.due_by(now)]
        return Review(snapshot, problems, listed, held_up, pairs, over, len(last_reports))

    return await compute(gather)


async def to_rule_on(context: LeagueContext) -> list[Result]:
    """Disputed, flagged, then expired."""
    context.require_organizer()
    league_id = context.league.id
    async with context.services.store.read() as db:
        disputed = await results.unconfirmed(db, league_id, State.DISPUTED)
        flagged = [r for r in await results.complained(db, league_id) if r.state is State.CONFIRMED]
        expired = await results.unconfirmed(db, league_id, State.EXPIRED)
    return disputed + flagged + expired[::-1]


async def dismiss(context: LeagueContext, newest_game: int) -> None:
    """Hides a one-sided pair until it plays again."""
    async with context.ruling("dismiss pair") as change:
        await events.dismiss(change.db, change.league_id, newest_game)
        change.log(match=newest_game)


async def retry_held_up(services: Services, guild_id: int) -> None:
    """Something changed in the server that may have been what a message waited for."""
    for league in await leagues_of(services, guild_id):
        async with services.write(league.id) as db:
            # Not at once: a reshuffle of channels or roles sends dozens of events.
            await outbox.retry_by(db, league.id, services.now() + SETTLING_SECONDS)
