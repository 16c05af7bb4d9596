"""The latest round of a Swiss."""

from dataclasses import dataclass

from bot.league.base.context import LeagueContext
from bot.league.competitions.round_news import ends_at
from bot.queries.competitions.competition import Competition, get_competition
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.swiss.rounds import has_the_bye, running_swiss
from bot.rules.errors import Refusal


@dataclass(frozen=True)
class Round:
    competition: Competition
    rules: SwissKind
    stage: int
    number: int
    count: int  # of the stage's rounds
    fixtures: list[Fixture]  # the top table first, and byes last
    ends_at: int | None  # by the clock
    deadline: int | None
    has_the_bye: int | None

    @classmethod
    def of(cls, competition: Competition) -> "Round | None":
        """The latest round, or None unless a Swiss stage is under way."""
        state = competition.state
        if (rules := running_swiss(state)) is None:
            return None
        stage = state.stages[-1]
        fixtures = stage.rounds[-1]
        return cls(
            competition,
            rules,
            stage.index,
            len(stage.rounds),
            stage.round_count,
            fixtures,
            ends_at(state),
            state.deadline(fixtures[0].id),
            has_the_bye(state),
        )

    @property
    def tables_out(self) -> list[Fixture]:
        return [each for each in self.fixtures if each.state is FixtureState.OPEN]

    @property
    def has_result(self) -> bool:
        return any(each.games for each in self.fixtures)

    @property
    def unpaired(self) -> list[int]:
        """Those who have not dropped, and have neither a game nor a bye."""
        stage = self.competition.state.stages[-1]
        settled = stage.withdrawn.union(*(each.players for each in self.fixtures))
        return [player for player in stage.seeds if player not in settled]

    def fixture_of(self, player: int | None) -> Fixture | None:
        return next((each for each in self.fixtures if player in each.players), None)


async def get_round(context: LeagueContext, number: int) -> Round:
    competition = await get_competition(context, number)
    if (found := Round.of(competition)) is None:
        raise Refusal(f"{competition.edition.name} has no Swiss round under way. See /fixtures.")
    return found
