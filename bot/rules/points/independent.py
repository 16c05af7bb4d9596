"""What a single win pays, and for how long."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from math import lcm
from zoneinfo import ZoneInfo

from bot.rules.calendar import instant, local
from bot.rules.game import Game
from bot.rules.points.definitions import PointsRules
from bot.rules.points.wins import wins_in
from bot.rules.ratings.base import Ratings

# A player's opening rating for a game.
Opening = Callable[[Game, int], float]

BLOCK = 500  # games


class WinValues:
    """Counts in whole multiples of `unit`: a Fraction sum for every game would be too slow."""

    def __init__(
        self, rules: PointsRules, opening: Opening, seasons: Sequence[Ratings] = ()
    ) -> None:
        """Sums are kept with the ratings of these seasons, for the next ledger to reuse."""
        self._seasons = seasons
        amounts = [rules.below_bands, *(band.points for band in rules.bands)]
        self.unit = Fraction(1, lcm(*(amount.denominator for amount in amounts)))
        self._units = tuple(int(amount / self.unit) for amount in amounts)
        # Moving each edge down by half a step is the same as rounding every rating half up.
        half_step = Decimal("0.5").scaleb(-rules.rating_decimals)
        self._edges = tuple(float(band.rating - half_step) for band in rules.bands)
        self._opening = opening

    def units(self, game: Game, loser: int) -> int:
        return self._units[bisect_right(self._edges, self._opening(game, loser))]

    def points(self, units: int) -> Fraction:
        return Fraction(units, self.unit.denominator)

    def won_in(self, games: Sequence[Game], edition: int, is_finished: bool) -> dict[int, int]:
        """Each winner's units from the games of an edition."""
        if is_finished and games:
            return self._kept_sums(games, edition, frozenset())
        return self._in_blocks(games, range(len(games)), edition, frozenset())

    def won_outside(
        self, editions: frozenset[int], history: Sequence[Game], part: range
    ) -> dict[int, int]:
        """Each winner's units from a part of the history, without the games of these editions."""
        return self._in_blocks(history, part, None, editions)

    def _in_blocks(
        self, games: Sequence[Game], part: range, subject: Hashable, without: frozenset[int]
    ) -> dict[int, int]:
        """Whole blocks stay the same as games are added and expire, so their sums are kept."""
        won: dict[int, int] = {}
        for start in range(part.start - part.start % BLOCK, part.stop, BLOCK):
            block = games[max(start, part.start) : min(start + BLOCK, part.stop)]
            if len(block) == BLOCK:
                sums = self._kept_sums(block, subject, without)
            else:
                sums = self._sums(block, without)
            for player, units in sums.items():
                won[player] = won.get(player, 0) + units
        return won

    def _kept_sums(
        self, games: Sequence[Game], subject: Hashable, without: frozenset[int]
    ) -> dict[int, int]:
        """The subject and the first and last game name the list."""
        first, last = games[0], games[-1]
        for ratings in self._seasons:
            if ratings.games and ratings.games[0] <= first and last <= ratings.games[-1]:
                key = self._edges, self._units, subject, without, first.id, last.id
                if key not in ratings.subtotals:
                    ratings.subtotals[key] = ratings.index(last) + 1, self._sums(games, without)
                return ratings.subtotals[key][1]
        return self._sums(games, without)

    def _sums(self, games: Sequence[Game], without: frozenset[int]) -> dict[int, int]:
        won: dict[int, int] = {}
        for game, winner, loser in wins_in(games):
            if is_outside(without, game):
                won[winner] = won.get(winner, 0) + self.units(game, loser)
        return won


def is_outside(editions: frozenset[int], game: Game) -> bool:
    return game.fixture_id is None or game.fixture_id.edition not in editions


def years_after(time: int, years: int, zone: ZoneInfo) -> int:
    """The same date and hour. What began on a leap day lasts to the end of February."""
    began = local(time, zone)
    try:
        return instant(began.date().replace(year=began.year + years), zone, began.time())
    except ValueError:
        return instant(date(began.year + years, 3, 1), zone)


def first_within(games: Sequence[Game], years: int, now: int, zone: ZoneInfo) -> int:
    """The index of the first game that is less than `years` old."""
    return bisect_left(games, True, key=lambda g: years_after(g.played_at, years, zone) > now)
