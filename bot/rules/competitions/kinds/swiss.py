"""Swiss: a few rounds, in each of which players meet others on about the same points."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from bot.rules.competitions.amounts import BONUS_PARTS, ZERO, Points
from bot.rules.competitions.fixtures import Fixture, FixtureState, Pairings, Seat, Vacancy
from bot.rules.competitions.stages import Finish, Pace, SizedStage, StageSetup, StageState
from bot.rules.competitions.swiss.facts import MOST_ROUNDS, RoundNumber, SwissFacts, SwissRound
from bot.rules.competitions.swiss.pairing import first_round
from bot.rules.competitions.swiss.standings import Standings, SwissTiebreak
from bot.rules.competitions.table import StageRow
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN, FixtureId, Game
from bot.rules.once import kept_with_subject

Tiebreaks = tuple[SwissTiebreak | Literal["seed"], ...]  # the seed settles what these leave tied
ByeCount = Annotated[int, Field(ge=0, le=MOST_ROUNDS)]


class SwissKind(SizedStage):
    """What `swiss` and `chess swiss` share."""

    win: Points  # a bye pays this too
    draw: Points  # and a requested bye this
    loss: Points = ZERO
    tiebreaks: Tiebreaks
    rounds: RoundNumber | None = None  # by default, enough to leave one player unbeaten
    clock: int | None = Field(default=None, ge=1, le=1440)  # minutes for a round
    pair_next: Literal["by_organizer", "at_once", "at_deadline"] = "by_organizer"
    requested_byes: ByeCount = 0  # the most that one player may ask for
    last_round_bye: bool = False  # whether one may be asked for in the last round

    has_table = True
    pace = Pace.WITHIN_RANGE
    drops_keep_place = True
    is_round_robin = False
    has_colours: ClassVar[bool] = False
    seeds_by_lot: ClassVar[bool] = False  # or else by rating
    # If so, the pair has met. If not, they may be paired again, and its winner has had their bye.
    forfeit_is_meeting: ClassVar[bool] = False

    @model_validator(mode="after")
    def _check_points_and_tiebreaks(self) -> Self:
        if not self.loss <= self.draw <= self.win or self.loss == self.win:
            raise ValueError("a win must pay more than a loss, and a draw something between")
        if any(BONUS_PARTS % each.denominator for each in (self.win, self.draw, self.loss)):
            raise ValueError("its points can have two decimals at most")
        if len(set(self.tiebreaks)) < len(self.tiebreaks):
            raise ValueError("a tiebreak is listed twice")
        return self

    def rounds_out(
        self, facts: SwissFacts, seeds: Sequence[int], given: Pairings
    ) -> tuple[SwissRound, ...]:
        """The stored rounds. Until there are any, the organizer's own, or round one by seed."""
        if facts.rounds or len(seeds) < 2:
            return facts.rounds
        rounds = []
        for number, pairings in enumerate(given or [()], 1):
            paired = {player for pair in pairings for player in pair}
            asked = facts.asked_for_bye(number) - paired
            pairings = pairings or first_round(
                [player for player in seeds if player not in asked], self.has_colours
            )
            excused = tuple(player for player in seeds if player in asked)
            byes_last = tuple(sorted(pairings, key=lambda each: each[1] is None))
            rounds.append(SwissRound(pairings=byes_last, excused=excused))
        return tuple(rounds)

    def fixtures(self, setup: StageSetup) -> list[Fixture]:
        """A fixture's position is its table, from 0. A requested bye is one with no winner."""
        fixtures = []
        for number, each in enumerate(self.rounds_out(setup.swiss, setup.seeds, setup.pairings), 1):
            # A correction to the stage before can take away a player who has not played yet.
            free: dict[int | None, Seat] = {player: player for player in setup.seeds}
            pairings = *each.pairings, *((player, None) for player in each.excused)
            for position, (first, second) in enumerate(pairings):
                seats = free.pop(first, Vacancy.BYE), free.pop(second, Vacancy.BYE)
                fixture_id = FixtureId(setup.edition, setup.stage, number, position)
                fixture = Fixture(fixture_id, f"Round {number}", seats)
                is_requested = position >= len(each.pairings)
                fixtures.append(
                    fixture._replace(state=FixtureState.BYE)
                    if is_requested
                    else setup.decide(fixture)
                )
        return fixtures

    def round_count(self, stage: StageState) -> int:
        if len(stage.seeds) < 2:
            return len(stage.rounds)
        planned = stage.swiss.round_count or self.rounds or (len(stage.seeds) - 1).bit_length()
        return max(planned, len(stage.rounds))

    def check_pairings(self, pairings: Pairings, field: Sequence[int], survivors: int) -> None:
        if len(pairings) > (most := self.rounds or MOST_ROUNDS):
            raise Refusal(f"That is {len(pairings)} rounds, and this Swiss has {most} at most.")

    def table(self, stage: StageState) -> tuple[StageRow, ...]:
        return standings_of(stage, self).rows

    def places(self, stage: StageState) -> dict[int, int]:
        return standings_of(stage, self).places() if stage.is_finished else {}

    def finishes(self, stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
        return standings_of(stage, self).finishes()

    def tag(self, stage: StageState, run: int, league_round: str) -> str:
        return f"R{stage.current_round}"


class Swiss(SwissKind):
    """As card games play it."""

    kind: Literal["swiss"] = "swiss"
    win: Points = Fraction(3)
    draw: Points = Fraction(1)
    tiebreaks: Tiebreaks = "omw", "gw", "ogw"

    names: ClassVar = {"swiss": {}}
    examples = ("swiss",)
    seeds_by_lot = True
    forfeit_is_meeting = True

    def check_game(self, fixture: Fixture, game: Game) -> None:
        score = game.duel.score
        if score is None or any(games % 1 for games in score):
            raise Refusal(
                "A Swiss result needs its score in games: 2-1, or 1-1-1 with a drawn game, or "
                "0-0-3 for an agreed draw."
            )


class ChessSwiss(SwissKind):
    kind: Literal["chess_swiss"] = "chess_swiss"
    win: Points = Fraction(1)
    draw: Points = Fraction(1, 2)
    tiebreaks: Tiebreaks = "buchholz_cut1", "buchholz", "sonneborn_berger", "wins"
    requested_byes: ByeCount = 2

    names: ClassVar = {"chess swiss": {}}
    examples = ("chess swiss",)
    has_colours = True


@kept_with_subject
def standings_of(stage: StageState, rules: SwissKind) -> Standings:
    return Standings(stage, {WIN: rules.win, DRAW: rules.draw, LOSS: rules.loss}, rules.tiebreaks)
