"""A challenge ladder: players climb by challenging those above, until an organizer ends it."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.rules.competitions.challenge_ladder.facts import IdleRule
from bot.rules.competitions.challenge_ladder.places import NEVER, Replay
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.stages import (
    MOST_ENTRANTS,
    Finish,
    Pace,
    StageKind,
    StageSetup,
    StageState,
)
from bot.rules.competitions.table import StageRow
from bot.rules.game import FixtureId
from bot.rules.once import kept_with_subject

Days = Annotated[int, Field(ge=0, le=366)]
Places = Annotated[int, Field(ge=1, le=MOST_ENTRANTS)]


class ChallengeLadder(StageKind):
    kind: Literal["challenge_ladder"] = "challenge_ladder"
    reach: Places = 3  # how far up a player can challenge
    answer_days: Annotated[Days, Field(ge=1)] = 3
    play_days: Annotated[Days, Field(ge=1)] = 7
    forfeits: bool = True  # whether declining, or not answering, is a forfeit
    waiting: int = Field(default=1, ge=0, le=10)  # challenges that may wait behind another
    rematch_days: Days = 14
    away_days: int = Field(default=30, ge=0, le=92)  # in a quarter
    idle_days: Days = 30  # with 0, nobody slips
    slip_places: Places = 1

    names: ClassVar = {"challenge ladder": {}}
    examples = ("challenge ladder",)
    has_table = False
    pace = Pace.AT_THE_END

    def idle_rule(self, until: int = NEVER) -> IdleRule:
        return IdleRule(days=self.idle_days, places=self.slip_places, until=until)

    def fixtures(self, setup: StageSetup) -> list[Fixture]:
        """A challenge's number is its round, and the challenger has the first seat."""
        return [
            setup.decide(
                Fixture(FixtureId(setup.edition, setup.stage, n, 0), f"Challenge {n}", each.players)
            )
            for n, each in enumerate(setup.ladder.challenges, 1)
            if each.has_fixture
        ]

    def round_count(self, stage: StageState) -> int:
        """Until it is closed, there is always another challenge to come."""
        return len(stage.rounds) + (stage.ladder.closed_at is None)

    def table(self, stage: StageState) -> tuple[StageRow, ...]:
        return ()

    def places(self, stage: StageState) -> dict[int, int]:
        return ladder_places(stage) if stage.is_finished else {}

    def finishes(self, stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
        if stage.is_finished:
            return {player: {Finish(place)} for player, place in stage.places.items()}
        return {player: {Finish(1), Finish(len(stage.seeds))} for player in stage.seeds}

    def tag(self, stage: StageState, run: int, league_round: str) -> str:
        return f"Run{run}"


@kept_with_subject
def replay(stage: StageState) -> Replay:
    assert isinstance(stage.definition, ChallengeLadder)
    return Replay(stage, stage.definition.idle_rule())


def ladder_places(stage: StageState) -> dict[int, int]:
    """Best first, with those who have withdrawn last."""
    order = sorted(replay(stage).order, key=lambda player: player in stage.withdrawn)
    return {player: place for place, player in enumerate(order, 1)}
