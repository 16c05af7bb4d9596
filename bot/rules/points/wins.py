"""Who beat whom."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules.game import Game


class Wins(NamedTuple):
    """The duels that were not drawn, in order. Ids are far quicker to search than games."""

    games: list[Game]
    winners: list[int]
    losers: list[int]

    def plus(self, games: Iterable[Game]) -> "Wins":
        """These wins, and those in later games."""
        more = Wins(self.games.copy(), self.winners.copy(), self.losers.copy())
        for game, winner, loser in wins_in(games):
            more.games.append(game)
            more.winners.append(winner)
            more.losers.append(loser)
        return more


NO_WINS = Wins([], [], [])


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
