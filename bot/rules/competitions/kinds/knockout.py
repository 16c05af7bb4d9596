"""A knockout. Before another stage it is a qualifier, and stops when enough players are out."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from bot.rules.competitions.brackets import Bracket, LoserOf, Seed, Source, Tie, WinnerOf
from bot.rules.competitions.fixtures import Pairings
from bot.rules.competitions.layout import Tree, column_of
from bot.rules.competitions.stages import Pace, SizedStage, StageSetup, StageState, WinsNeeded
from bot.rules.errors import Refusal

# By the number of players in the round.
ROUND_NAMES = {2: "Final", 4: "Semifinal", 8: "Quarterfinal"}
# By the number of rounds still to come.
ROUND_TAGS = {0: "F", 1: "SF", 2: "QF"}


class Knockout(Bracket, SizedStage):
    kind: Literal["knockout"] = "knockout"
    third_place: bool = False
    finals_first_to: WinsNeeded | None = None

    names: ClassVar = {"knockout": {}, "qualifier": {}}
    endings: ClassVar = {"with third place": {"third_place": True}}
    examples = "knockout", "knockout with third place"
    pace = Pace.BY_ROUND

    @property
    def has_third_place(self) -> bool:
        return self.third_place

    @property
    def lengths(self) -> set[int]:
        return {self.wins_needed, self.finals_first_to or self.wins_needed}

    def ties(self, setup: StageSetup) -> Iterator[Tie]:
        sources: Sequence[Source] = first_round(setup, setup.survivors)
        number = 0
        while len(sources) > setup.survivors:
            number, size = number + 1, len(sources)
            name = ROUND_NAMES.get(size, f"Round {number}")
            name = name if setup.is_last else f"Qualifier round {number}"
            loser_place = 4 if self.third_place and size == 4 else size // 2 + 1
            wins = (size == 2 and self.finals_first_to) or self.wins_needed
            for position, pair in enumerate(zip(sources[::2], sources[1::2], strict=True)):
                yield Tie((number, position), name, *pair, wins, loser_place)
            sources = [WinnerOf((number, position)) for position in range(size // 2)]
        if self.third_place and number > 1:
            top, bottom = (LoserOf((number - 1, half), unless_absent=True) for half in (0, 1))
            yield Tie((number, 1), "Third place", top, bottom, self.wins_needed, 4, True)

    def check_pairings(self, pairings: Pairings, field: Sequence[int], survivors: int) -> None:
        check_first_round(pairings, field, survivors)

    def trees(self, stage: StageState) -> list[Tree]:
        rounds = [[tie for tie in ties if not tie.third_place] for ties in stage.rounds]
        columns = tuple(column_of(ties, len(ties)) for ties in rounds)
        third_place = tuple(tie for tie in stage.fixtures if tie.third_place)
        return [Tree("", columns, third_place)] if columns else []

    def draw_order(self, stage: StageState, going_on: Sequence[int]) -> Sequence[int]:
        """By bracket line, so that correcting one tie moves nobody else's games."""
        if not stage.rounds:
            return going_on
        lines = [fixture.winner for fixture in stage.rounds[-1]]
        substitutes = (player for player in going_on if player not in lines)
        filled = (player if player in going_on else next(substitutes, None) for player in lines)
        return [player for player in filled if player is not None]

    def tag(self, stage: StageState, run: int, league_round: str) -> str:
        number = stage.current_round
        return ROUND_TAGS.get(len(stage.rounds) - number, f"R{number}") if stage.is_last else "Pre"


def seeded_lines(players: int, survivors: int) -> list[Seed]:
    """A first round from top to bottom. Neighbours meet, and the top seeds get the byes."""
    lines = list(range(1, survivors + 1))
    while len(lines) < players:
        total = 2 * len(lines) + 1
        lines = [line for seed in lines for line in (seed, total - seed)]
    return list(map(Seed, lines))


def check_first_round(pairings: Pairings, field: Sequence[int], survivors: int) -> None:
    size, lines = len(seeded_lines(len(field), survivors)), _lines(pairings)
    if len(pairings) > 1 or len(lines) != size or set(lines) - {None} != set(field):
        raise Refusal(
            f"Give only the first round: {size // 2} pairings with every player in them, "
            f"{size - len(field)} of them byes."
        )


def first_round(setup: StageSetup, survivors: int) -> list[Seed]:
    if not (lines := _lines(setup.pairings)):
        return seeded_lines(len(setup.seeds), survivors)
    numbers: dict[int | None, int] = {player: n for n, player in enumerate(setup.seeds, 1)}
    return [Seed(numbers.get(player, len(numbers) + 1)) for player in lines]


def _lines(pairings: Pairings) -> list[int | None]:
    return [player for pairs in pairings for pair in pairs for player in pair]
