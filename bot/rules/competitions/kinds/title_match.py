"""A title match: the holder meets the challenger, or two challengers meet for a vacant title."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from bot.rules.competitions.brackets import Bracket, Seed, Tie
from bot.rules.competitions.fixtures import Seat, Vacancy
from bot.rules.competitions.stages import Pace, StageKind, StageSetup, StageState, WinsNeeded


class TitleMatch(Bracket):
    kind: Literal["title_match"] = "title_match"
    wins_needed: WinsNeeded = 3

    names: ClassVar = {"title match": {}}
    examples = ("title match",)
    pace = Pace.WITHIN_RANGE
    is_title_match = True

    def intake(self, entrants: int, has_holder: bool) -> int:
        return 1 if has_holder else 2

    def seats(self, field: Sequence[int], holder: int | None, in_doubt: bool) -> Sequence[Seat]:
        seats = field if holder is None else [holder, *field]
        return [Vacancy.UNDECIDED, *seats[1:]] if in_doubt else seats

    def ties(self, setup: StageSetup) -> list[Tie]:
        return [Tie((1, 0), "Title match", Seed(1), Seed(2), self.wins_needed, 2)]

    def tag(self, stage: StageState, run: int, league_round: str) -> str:
        return "F"


def as_title_match(stage: StageKind) -> TitleMatch | None:
    return stage if isinstance(stage, TitleMatch) else None
