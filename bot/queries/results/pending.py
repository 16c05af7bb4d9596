"""A player's open reports, and the fixtures that a new report could be for."""

from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.results.lifecycle import is_left_to_organizers
from bot.league.results.parties import answers_for, reporter_of
from bot.league.results.quorum import awaited, objectors
from bot.rules.competitions.edition import Edition
from bot.rules.game import FixtureId
from bot.store import results
from bot.store.results import OPEN, Result, State


class OpenReport(NamedTuple):
    result: Result
    awaited: list[int]
    is_own: bool
    needs_answer: bool  # from the asker
    may_dispute: bool


class FixtureChoice(NamedTuple):
    edition: Edition
    round_name: str | None


async def open_reports(context: LeagueContext) -> list[OpenReport]:
    """Pending ones first; then those that wait for this player; then the newest."""
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        found = await results.unconfirmed(db, context.league.id, *OPEN)
    listed = []
    for result in reversed(found):
        players = set(answers_for(context, snapshot, result))
        is_own = reporter_of(result.game) in players
        is_late = is_left_to_organizers(context.league, result, context.now())
        if is_own or (players and not is_late):
            waiting, objecting = awaited(result), players & {*objectors(result)}
            needs_answer = not is_late and bool(objecting or players & {*waiting})
            is_disputed_duel = result.state is State.DISPUTED and len(result.game.players) == 2
            may_dispute = not (is_own or objecting or is_disputed_duel)
            listed.append(OpenReport(result, waiting, is_own, needs_answer, may_dispute))
    return sorted(listed, key=lambda r: (r.result.state is not State.PENDING, not r.needs_answer))


async def fixture_choices(context: LeagueContext, ids: list[FixtureId]) -> list[FixtureChoice]:
    states, choices = (await context.snapshot()).competitions.states, []
    for each in ids:
        state = states[each.edition]
        fixture = state.fixture(each)
        choices.append(FixtureChoice(state.edition, fixture.round_name if fixture else None))
    return choices
