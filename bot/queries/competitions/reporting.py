"""The game that a player's Report button is for."""

from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.queries.competitions.competition import Competition, get_competition
from bot.queries.competitions.rounds import Round
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.errors import Refusal


class OwnGame(NamedTuple):
    competition: Competition
    fixture: Fixture
    opponent: int

    @property
    def last_meeting(self) -> int:
        """The number of the pair's latest result in another fixture, or 0."""
        pair, own = {*self.fixture.players}, self.fixture.id
        others = (f for f in self.competition.state.fixtures if f.id != own)
        return max((g.id for f in others if {*f.players} == pair for g in f.games), default=0)


async def own_game(context: LeagueContext, number: int) -> OwnGame:
    """The member's table in a Swiss, or their open tie in a bracket. Refuses if there is none."""
    competition = await get_competition(context, number)
    player = (await context.snapshot()).by_user.get(context.actor.user_id)
    own, where = player.id if player else 0, competition.edition.name
    if swiss := Round.of(competition):
        fixture, where = swiss.fixture_of(own), f"round {swiss.number} of {where}"
    else:
        fixture = next((f for f in competition.state.open_fixtures(own) if f.wins_needed), None)
    if fixture is None:
        advice = " To enter a result for others, use /result add." * context.is_organizer
        raise Refusal(f"You have no game to report here in {where}. See /fixtures.{advice}")
    if fixture.state is FixtureState.BYE:
        raise Refusal(f"You have a bye in {where}, so there is nothing to report.")
    if swiss and fixture.games:
        raise Refusal(
            f"Your game in {where} counts already, as match #{fixture.games[0].id}. If it is "
            "wrong, use /dispute."
        )
    (opponent,) = (each for each in fixture.players if each != own)
    return OwnGame(competition, fixture, opponent)
