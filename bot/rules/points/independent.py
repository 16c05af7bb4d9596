"""What a single win pays, and for how long."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from math import lcm
from zoneinfo import ZoneInfo

from bot.rules.calendar import instant, local
from bot.rules.game import Game
from bot.rules.points.definitions import PointsRules
from bot.rules.ratings.base import Ratings

# A player's opening rating for a game.
Opening = Callable[[Game, int], float]


class WinValues:
    """Counts in whole multiples of `unit`: a Fraction sum for every game would be too slow."""

    def __init__(
        self, rules: PointsRules, opening: Opening, seasons: Sequence[Ratings] = ()
    ) -> None:
        """Sums are kept with the ratings of these seasons, for the next ledger to reuse."""
        self._rules, self._seasons = rules, seasons
        amounts = [rules.below_bands, *(band.points for band in rules.bands)]
        self.unit = Fraction(1, lcm(*(amount.denominator for amount in amounts)))
        self._units = [int(amount / self.unit) for amount in amounts]
        # Moving each edge down by half a step is the same as rounding every rating half up.
        half_step = Decimal("0.5").scaleb(-rules.rating_decimals)
        self._edges = [float(band.rating - half_step) for band in rules.bands]
        self._opening = opening

    def units(self, game: Game, loser: int) -> int:
        return self._units[bisect_right(self._edges, self._opening(game, loser))]

    def won_in(self, games: Sequence[Game], subject: Hashable = None) -> dict[int, int]:
        """Each winner's units. With a `subject`, that and the first and last game name the list."""
        if subject is None or not games:
            return self._add_up(games)
        first, last = games[0], games[-1]
        for ratings in self._seasons:
            if ratings.games and ratings.games[0] <= first and last <= ratings.games[-1]:
                key = self._rules, subject, first.id, last.id
                if key not in ratings.subtotals:
                    ratings.subtotals[key] = ratings.index(last) + 1, self._add_up(games)
                return ratings.subtotals[key][1]
        return self._add_up(games)

    def _add_up(self, games: Sequence[Game]) -> dict[int, int]:
        won: dict[int, int] = {}
        for game, winner, loser in wins_in(games):
            won[winner] = won.get(winner, 0) + self.units(game, loser)
        return won


def wins_in(games: Iterable[Game]) -> Iterator[tuple[Game, int, int]]:
    """Each duel that was not drawn, with its winner and loser. `Game.duel` is too slow for this."""
    for game in games:
        try:
            one, other = game.sides
            (first,), (second,) = one.players, other.players
        except ValueError:  # from a season whose rules took other shapes
            continue
        if one.place < other.place:
            yield game, first, second
        elif other.place < one.place:
            yield game, second, first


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
