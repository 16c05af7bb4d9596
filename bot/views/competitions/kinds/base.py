"""What the view of every stage kind provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from bot.queries.base import LeagueInfo
from bot.rules.competitions.brackets import Report
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.stages import StageKind, StageState
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.wording import fixture_line

Kind = TypeVar("Kind", bound=StageKind)


@dataclass(frozen=True)
class StageView(ABC, Generic[Kind]):
    """Puts one kind of stage into words and pictures."""

    rules: Kind
    is_last: bool
    # Whether its text starts with the latest round, and ends with the standings.
    is_latest_first: ClassVar[bool] = False

    @abstractmethod
    def name(self) -> str:
        """Like "double round robin"."""

    @abstractmethod
    def details(self) -> str:
        """Its settings, to follow its name and size. Empty if there is nothing to add."""

    @abstractmethod
    def pictures(self, drawing: Drawing) -> list[Picture]:
        """The pages of a stage that has fixtures. With none, it is shown as text."""

    def size(self) -> str:
        """Like "of 8", to follow its name."""
        return f"of {self.rules.capacity}" if self.rules.capacity else ""

    def sections(self, stage: StageState) -> list[tuple[str, StageState]]:
        """The parts that are listed one after another, such as groups, with their headings."""
        return [("", stage)]

    def fixture_line(self, info: LeagueInfo, fixture: Fixture) -> str:
        return fixture_line(info, fixture, 22)

    def table_lines(self, info: LeagueInfo, stage: StageState) -> list[str]:
        """What stands above the rounds when the stage is shown as text."""
        return []


def first_to(wins_needed: int, report: Report, in_finals: int | None = None) -> str:
    """Like "(first to 2, finals first to 3; report each tie once, with its score)"."""
    if wins_needed == (in_finals or 1) == 1:
        return ""
    finals = f", finals first to {in_finals}" if in_finals not in (None, wins_needed) else ""
    whole = "; report each tie once, with its score" if report == "tie" else ""
    return f"(first to {wins_needed}{finals}{whole})"
