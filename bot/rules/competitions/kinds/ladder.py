"""A ladder: the two lowest seeds meet, and each winner plays the next seed up."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import ClassVar, Literal

from bot.rules.competitions.brackets import (
    Bracket,
    Reach,
    Seed,
    Source,
    Tie,
    WinnerOf,
    place_survivors,
    reach_by_results,
)
from bot.rules.competitions.stages import Pace, SizedStage, StageSetup, StageState, WinsNeeded


class Ladder(Bracket, SizedStage):
    kind: Literal["ladder"] = "ladder"
    wins_needed: WinsNeeded = 1

    names: ClassVar = {"ladder": {}}
    examples = ("ladder",)
    pace = Pace.AT_THE_END

    def ties(self, setup: StageSetup) -> Iterator[Tie]:
        climber: Source = Seed(len(setup.seeds))
        for step, place in enumerate(range(len(setup.seeds), setup.survivors, -1), 1):
            name = f"Ladder step {step}"
            yield Tie((step, 0), name, Seed(place - 1), climber, self.wins_needed, place)
            climber = WinnerOf((step, 0))

    def reach(self, stage: StageState) -> dict[int, Reach]:
        """Those who withdraw come last, and the others move up."""
        reach = reach_by_results(stage, stage.survivors)
        if stage.is_finished:
            place_survivors(stage, reach)
        if not stage.withdrawn:
            return reach
        gone = sorted(stage.withdrawn, key=lambda p: (reach[p].worst, stage.seeds.index(p)))
        places_left = [reach[player].worst for player in gone]
        for player, (best, worst) in reach.items():
            place = worst - bisect_left(places_left, worst)
            reach[player] = Reach(min(best, place), place)
        first = len(stage.seeds) - len(gone) + 1
        return reach | {player: Reach(place, place) for place, player in enumerate(gone, first)}

    def tag(self, stage: StageState, run: int, league_round: str) -> str:
        return f"Run{run}"
