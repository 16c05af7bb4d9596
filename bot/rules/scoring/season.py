"""A season's points: which results score, what each paid, and the table."""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from bot.rules.competitions.amounts import ZERO
from bot.rules.game import Game
from bot.rules.once import kept_with_subject
from bot.rules.points.ledger import Deduction
from bot.rules.scoring.definitions import Scoring
from bot.rules.scoring.payment import pay
from bot.rules.scoring.round_robins import RoundRobins
from bot.rules.scoring.table import PointsRow, points_table
from bot.rules.scoring.tally import Finish, Tally


class Unpaid(Enum):
    """Why a game is only rated."""

    TOO_SMALL = auto()
    NO_FIXTURE = auto()


class Earned(NamedTuple):
    """What one result paid one player."""

    game: Game
    finish: Finish
    points: Fraction
    is_dropped: bool


class SeasonPoints:
    """Never changes. `games` are all the season's, and `earlier` only saves work."""

    def __init__(
        self,
        scoring: Scoring,
        games: list[Game],
        round_robins: RoundRobins,
        deductions: Sequence[Deduction],
        earlier: Tally | None = None,
    ) -> None:
        self.scoring, self.deductions, self._round_robins = scoring, deductions, round_robins
        # Where a duel is too small to score, a round robin is a sideshow, and not the season.
        self.fixtures_only = bool(round_robins.players) and scoring.min_sides <= 2
        if self.fixtures_only:
            games = round_robins.results
        elif round_robins.stages or scoring.min_sides > 2:
            games = [game for game in games if not self.unpaid(game)]
        self.tally = Tally(games, earlier)

    @property
    def players(self) -> set[int]:
        """Those with a result that scores, a fixture to play, a penalty or a bonus."""
        entered = self._round_robins.players if self.fixtures_only else ()
        return {*self.tally.totals, *entered, *(each.player for each in self.deductions)}

    def unpaid(self, game: Game) -> Unpaid | None:
        """None for a game that scores."""
        if len(game.sides) < self.scoring.min_sides:
            return Unpaid.TOO_SMALL
        fixture = game.fixture_id
        if fixture and (tables := self._round_robins.stages.get(fixture.edition)):
            return None if fixture.stage in tables else Unpaid.NO_FIXTURE
        return Unpaid.NO_FIXTURE if self.fixtures_only else None

    @kept_with_subject
    def table(self, players: frozenset[int]) -> list[PointsRow]:
        bonuses: dict[int, Fraction] = {}
        for each in self.deductions:
            bonuses[each.player] = bonuses.get(each.player, ZERO) - each.amount
        return points_table(self.scoring, self.tally, bonuses, players)

    def earned_by(self, player: int) -> list[Earned]:
        """In the order played. Of results that paid the same, the later is dropped first."""
        if (own := self.tally.totals.get(player)) is None:
            return []
        paid = {finish: pay(self.scoring, finish) for finish in own.finishes}
        room, left = {}, self.scoring.best_of or len(own.indexes)
        for finish in sorted(paid, key=lambda finish: (-paid[finish], finish)):
            room[finish] = min(left, own.finishes[finish])
            left -= room[finish]
        earned = []
        for index, finish in zip(own.indexes, own.in_order, strict=True):
            room[finish] -= 1
            earned.append(Earned(self.tally.games[index], finish, paid[finish], room[finish] < 0))
        return earned
