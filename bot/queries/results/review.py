"""What organizers have to look at."""

from dataclasses import dataclass

from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.boosters.deliveries import Packs, unsettled_packs
from bot.queries.base import LeagueInfo
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.lopsided import Lopsided
from bot.store import events, outbox, results
from bot.store.results import Result, State


@dataclass(frozen=True)
class Review:
    info: LeagueInfo
    problems: dict[str, int]  # why messages are held up, and how many
    results: list[Result]
    fixtures: list[tuple[Edition, Fixture]]  # those that wait for a ruling, or are overdue
    lopsided: list[Lopsided]
    over_delivered: list[Packs]
    last_reports: int  # how many are unsettled after the end date


async def read_review(context: LeagueContext) -> Review:
    listed = await to_rule_on(context)
    snapshot, league_id, now = await context.snapshot(), context.league.id, context.now()
    async with context.store.read() as db:
        problems = await outbox.problems(db, league_id)
        dismissed = await events.dismissed(db, league_id)
        unsettled = await results.unconfirmed(db, league_id, State.PENDING, State.DISPUTED)
    last_reports = unsettled if snapshot.season.dates.have_ended(now) else []
    # Once the event is over, nobody wants to wait three days for a report to expire.
    listed = [each for each in last_reports if each.state is State.PENDING] + listed

    def gather() -> Review:
        pairs = [pair for pair in snapshot.standings.lopsided if pair.newest_game not in dismissed]
        over = [packs for packs in unsettled_packs(snapshot) if packs.owed < 0]
        states = snapshot.competitions.states.values()
        held_up = [f for s in states for f in s.fixtures if f.state is FixtureState.NEEDS_RULING]
        held_up += [fixture for state in states for fixture in state.due_by(now)]
        fixtures = [(snapshot.facts.editions[each.id.edition], each) for each in held_up]
        info = LeagueInfo.of(snapshot)
        return Review(info, problems, listed, fixtures, pairs, over, len(last_reports))

    return await compute(gather)


async def to_rule_on(context: LeagueContext) -> list[Result]:
    """The disputed results, then the flagged ones, then the expired ones."""
    context.require_organizer()
    league_id = context.league.id
    async with context.store.read() as db:
        disputed = await results.unconfirmed(db, league_id, State.DISPUTED)
        flagged = [r for r in await results.complained(db, league_id) if r.state is State.CONFIRMED]
        expired = await results.unconfirmed(db, league_id, State.EXPIRED)
    return disputed + flagged + expired[::-1]
