"""An announcement about a competition, checked against how things stand when it is sent."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.posts.announcements import Announcement
from bot.queries.competitions.competition import Competition
from bot.queries.competitions.rounds import Round
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.engine import final_place
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.stages import StageState
from bot.rules.game import FixtureId
from bot.store.results import Result


class ClinchedPlace(NamedTuple):
    player: int
    place: int  # in its stage, or its group
    final_place: int | None  # in the competition, if the player goes no further
    group: str = ""  # its name


@dataclass(frozen=True)
class News:
    """The announcement's key is "edition", "edition:stage" or "edition:stage:round"."""

    announcement: Announcement
    competition: Competition
    previous_run: Edition | None  # of a nonstop title
    reported: set[FixtureId]  # the fixtures with a report that is not settled yet

    @classmethod
    def of(cls, snapshot: Snapshot, announcement: Announcement, reports: list[Result]) -> "News":
        competition = Competition.of(snapshot, int(announcement.key.split(":")[0]))
        follows = competition.edition.follows
        reported = {each.game.fixture_id for each in reports if each.game.fixture_id}
        previous_run = snapshot.facts.editions[follows.run] if follows else None
        return cls(announcement, competition, previous_run, reported)

    @property
    def stage(self) -> int:
        return int(self.announcement.key.split(":")[1])

    def moved_up(self) -> list[int]:
        """Those who were on the waiting list and now have a place."""
        entrants, still = self.competition.edition.entrants, self.announcement.new
        return [
            each for each in self.announcement.old or () if each in entrants and each not in still
        ]

    def open_in_round(self) -> list[Fixture]:
        which = self.stage, int(self.announcement.key.split(":")[2])
        fixtures = self.competition.state.open_fixtures()
        return [each for each in fixtures if (each.id.stage, each.id.round) == which]

    def rescheduled_rounds(self) -> list[tuple[str, int | None]]:
        """The name and deadline of each round whose deadline has changed."""
        rounds = self.competition.round_deadlines(self.stage)
        return [each for number, each in rounds.items() if number in self.announcement.new]

    def swiss_round(self) -> Round | None:
        """The round that the key names, if it is still the latest."""
        found = Round.of(self.competition)
        which = self.stage, int(self.announcement.key.split(":")[2])
        return found if found and (found.stage, found.number) == which else None

    def newly_open(self) -> list[Fixture]:
        added, fixtures = self._added(), self.competition.state.open_fixtures()
        return [each for each in fixtures if [*each.id[1:4], *each.players] in added]

    def newly_stuck(self) -> list[Fixture]:
        added, fixtures = self._added(), self.competition.state.fixtures
        stuck = (each for each in fixtures if each.state is FixtureState.NEEDS_RULING)
        return [each for each in stuck if list(each.id[1:4]) in added]

    def newly_clinched(self) -> list[ClinchedPlace]:
        by_stage_and_place = sorted(self._added(), key=lambda each: (each[0], each[2]))
        return [self._clinched(*each) for each in by_stage_and_place]

    def no_longer_clinched(self) -> list[ClinchedPlace]:
        still = [each[:2] for each in self.announcement.new]
        before = self.announcement.old or ()
        return [self._clinched(*each) for each in before if each[:2] not in still]

    def _added(self) -> list[list[int]]:
        """The items of the new value that the old one lacked."""
        return [item for item in self.announcement.new if item not in (self.announcement.old or ())]

    def _clinched(self, index: int, player: int, place: int) -> ClinchedPlace:
        state = self.competition.state
        for stage in state.stages:
            if stage.index == index and (group := _groups(stage).get(player)):
                return ClinchedPlace(player, place, None, stage.definition.group_name(group))
        is_out = any(stage.index == index and not stage.sends_on(place) for stage in state.stages)
        final = final_place(state.edition, index, place) if is_out else None
        return ClinchedPlace(player, place, final)


def _groups(stage: StageState) -> dict[int, str]:
    return {row.player: row.group for row in stage.table}
