"""A player's open reports, and the fixtures that a new report could be for."""

from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.results.lifecycle import is_left_to_organizers
from bot.league.results.parties import awaited, player_of, reporter_of
from bot.rules.competitions.edition import Edition
from bot.rules.game import FixtureId
from bot.store import results
from bot.store.results import OPEN, Result, State


class OpenReport(NamedTuple):
    result: Result
    awaited: list[int]
    is_for_asker: bool  # or else it is from them


class FixtureChoice(NamedTuple):
    edition: Edition
    round_name: str | None


async def open_reports(context: LeagueContext) -> list[OpenReport]:
    """Pending ones first; then those that wait for this player; then the newest."""
    player, now = player_of(await context.snapshot(), context.actor.user_id), context.now()
    async with context.store.read() as db:
        found = await results.unconfirmed(db, context.league.id, *OPEN)
    own = [
        OpenReport(each, awaited(each), player in awaited(each))
        for each in reversed(found)
        if player == reporter_of(each.game)
        or (player in awaited(each) and not is_left_to_organizers(context.league, each, now))
    ]
    return sorted(own, key=lambda r: (r.result.state is not State.PENDING, not r.is_for_asker))


async def fixture_choices(context: LeagueContext, ids: list[FixtureId]) -> list[FixtureChoice]:
    states, choices = (await context.snapshot()).competitions.states, []
    for each in ids:
        state = states[each.edition]
        fixture = state.fixture(each)
        choices.append(FixtureChoice(state.edition, fixture.round_name if fixture else None))
    return choices
