"""One competition as it stands."""

from dataclasses import dataclass

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.finding import edition_numbered, title_of
from bot.queries.base import LeagueInfo
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.state import EditionState
from bot.rules.game import FixtureId


@dataclass(frozen=True)
class Competition:
    info: LeagueInfo
    state: EditionState  # its stages, with their brackets and tables
    title: Title | None
    title_holder: int | None  # today; `edition.holder` held it at the start
    running_edition: Edition | None  # of the same title

    @classmethod
    def of(cls, snapshot: Snapshot, number: int) -> "Competition":
        state, history = edition_numbered(snapshot, number), snapshot.competitions
        key = state.edition.title or ""
        running = history.running(key)
        return cls(
            LeagueInfo.of(snapshot),
            state,
            title_of(snapshot, key),
            history.holders.get(key),
            running.edition if running else None,
        )

    @property
    def edition(self) -> Edition:
        return self.state.edition

    def round_deadlines(self, index: int) -> dict[int, tuple[str, int | None]]:
        """The name and deadline of each round of a stage, those yet to be paired too."""
        rounds = {}
        for stage in (each for each in self.state.stages if each.index == index):
            names = {fixtures[0].id.round: fixtures[0].round_name for fixtures in stage.rounds}
            for number in range(1, stage.round_count + 1):
                deadline = self.state.deadline(FixtureId(self.edition.id, index, number, 0))
                rounds[number] = names.get(number, f"Round {number}"), deadline
        return rounds


async def get_competition(context: LeagueContext, number: int) -> Competition:
    return await compute(Competition.of, await context.snapshot(), number)
