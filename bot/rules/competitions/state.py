"""Where an edition stands."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.competitions.edition import Edition, Forfeit, Status
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.stages import StageState
from bot.rules.game import FixtureId, Game
from bot.rules.once import once


@dataclass(frozen=True, eq=False)
class EditionState:
    """Compared by identity, so that it is a cheap cache key."""

    edition: Edition
    games: tuple[Game, ...] = ()
    stages: tuple[StageState, ...] = ()  # from the first one played up to the one under way
    placings: dict[int, int] = field(default_factory=dict)  # the final places settled, best first
    misfits: tuple[Game | Forfeit, ...] = ()  # those that no fixture takes; they decide nothing

    @once
    def is_finished(self) -> bool:
        if self.edition.status is Status.RECORDED:
            return True
        return bool(self.stages) and self.stages[-1].is_finished

    @property
    def is_running(self) -> bool:
        return self.edition.status is Status.STARTED and not self.is_finished

    @once
    def finished_at(self) -> int | None:
        if not self.is_finished:
            return None
        times = [self.edition.dated, self.edition.ladder.closed_at]
        times += [fixture.settled_at for fixture in self.fixtures]
        return max(time for time in times if time is not None)

    @property
    def winner(self) -> int | None:
        """Known as soon as the final is decided, even if the third-place game is not."""
        return next((player for player, place in self.placings.items() if place == 1), None)

    @property
    def title_match(self) -> Fixture | None:
        """None until the earlier stages are over."""
        reached = self.stages and self.stages[-1].definition.is_title_match
        return self.stages[-1].fixtures[0] if reached else None

    @property
    def challengers(self) -> tuple[int, ...]:
        """Who has won through to the title match: two players if the title is vacant."""
        players = self.title_match.players if self.title_match else ()
        return tuple(player for player in players if player != self.edition.holder)

    @once
    def fixtures(self) -> tuple[Fixture, ...]:
        return tuple(fixture for stage in self.stages for fixture in stage.fixtures)

    def opens_with(self, stage: int) -> bool:
        """Whether the stages before this one had nothing to play, as happens with few entrants."""
        return not any(each.fixtures for each in self.stages if each.index < stage)

    def fixture(self, fixture_id: FixtureId) -> Fixture | None:
        return self._by_id.get(fixture_id)

    @once
    def _by_id(self) -> dict[FixtureId, Fixture]:
        return {fixture.id: fixture for fixture in self.fixtures}

    @once
    def _open_fixtures(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.state is FixtureState.OPEN]

    @once
    def _deadlines(self) -> dict[tuple[int, int], int]:
        challenges = enumerate(self.edition.ladder.challenges, 1)
        to_play = {(0, number): each.due_at for number, each in challenges if each.step != "open"}
        return to_play | {(each.stage, each.round): each.at for each in self.edition.deadlines}

    def open_fixtures(self, *players: int) -> list[Fixture]:
        """All of them, one player's, or a pair's; the earliest round first."""
        wanted = set(players)
        return [fixture for fixture in self._open_fixtures if wanted.issubset(fixture.seats)]

    def check_game(self, game: Game) -> None:
        """Refuses a result that its fixture can't take."""
        own = self.fixture(game.fixture_id) if game.fixture_id else None
        # A bracket reset can be reported before it exists, while the grand final is unconfirmed.
        if fixture := own or next(iter(self.open_fixtures(*game.players)), None):
            self.edition.definition.stages[fixture.id.stage].check_game(fixture, game)

    def deadline(self, fixture_id: FixtureId) -> int | None:
        return self._deadlines.get((fixture_id.stage, fixture_id.round))

    def due_by(self, time: int) -> list[Fixture]:
        """The open fixtures whose deadline is at `time` or before."""
        return [
            fixture
            for fixture in self.open_fixtures()
            if (deadline := self.deadline(fixture.id)) is not None and deadline <= time
        ]

    def tag(self, run: int = 1, league_round: str = "LR") -> str:
        """`run` says which of its title's editions this is; a ladder shows it."""
        if not self.is_running:
            return "Pre" if self.edition.status is Status.OPEN else "End"
        stage = self.stages[-1]
        return stage.definition.tag(stage, run, league_round)


class Clinch(NamedTuple):
    stage: int
    player: int
    place: int  # in their group, if there are groups


def clinched(state: EditionState, exhaustive_games: int) -> list[Clinch]:
    """The places in a table that no result can change any more."""
    return [
        Clinch(stage.index, player, places.pop())
        for stage in state.stages
        if stage.definition.has_table and stage.fixtures
        for player, ways in stage.definition.table_finishes(stage, exhaustive_games).items()
        if player not in stage.withdrawn and len(places := {finish.place for finish in ways}) == 1
    ]
