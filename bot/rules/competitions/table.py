"""A round robin's table."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import partial
from math import lcm
from typing import NamedTuple

from bot.rules.competitions.definitions import RoundRobin
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.tiebreaks import Measure, Step, Tier, break_ties, head_to_head
from bot.rules.game import DRAW, LOSS, WIN


class Row(NamedTuple):
    """A forfeit is a win and a loss here."""

    place: int
    player: int
    wins: int
    draws: int
    losses: int
    score_for: float
    score_against: float
    points: Fraction
    tiebreak: str | None  # what parted the player from others on the same points

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


class Tally:
    """Running totals, to which imagined games can be added and from which they can be taken back.

    Points are whole multiples of `unit`, as fractions would be too slow to try every outcome.
    """

    def __init__(self, rules: RoundRobin, seeds: Sequence[int], fixtures: Iterable[Fixture]):
        paid = {WIN: rules.win, DRAW: rules.draw, LOSS: rules.loss}
        self.unit = Fraction(1, lcm(*(points.denominator for points in paid.values())))
        self.pays = {outcome: int(points / self.unit) for outcome, points in paid.items()}
        self.seeds = seeds
        self.points = dict.fromkeys(seeds, 0)
        self.score_for = dict.fromkeys(seeds, 0.0)
        self.score_against = dict.fromkeys(seeds, 0.0)
        self.opponents: dict[float, dict[int, list[int]]] = {
            outcome: {player: [] for player in seeds} for outcome in paid
        }
        self.beaten_in_play: dict[int, list[int]] = {player: [] for player in seeds}
        # Those with games imagined for them, whose scores nobody can foresee.
        self.unknown_scores: Collection[int] = ()
        measures = self._measures()
        self.steps = [Step(name, measures[name]) for name in (*rules.tiebreaks, "seed")]
        for fixture in fixtures:
            if fixture.is_settled:
                self._add_fixture(fixture)

    def add_game(self, first: int, second: int, outcome: float) -> None:
        for player, opponent, own in (first, second, outcome), (second, first, 1 - outcome):
            self._add_result(player, opponent, own)
            if own == WIN:
                self.beaten_in_play[player].append(opponent)

    def take_back(self, first: int, second: int, outcome: float) -> None:
        """Undoes the latest `add_game`."""
        for player, own in (first, outcome), (second, 1 - outcome):
            self.points[player] -= self.pays[own]
            self.opponents[own][player].pop()
            if own == WIN:
                self.beaten_in_play[player].pop()

    def level_on_points(self) -> list[list[int]]:
        """Groups of players, from the most points down."""
        groups: dict[int, list[int]] = {}
        for player, points in self.points.items():
            groups.setdefault(points, []).append(player)
        return [groups[points] for points in sorted(groups, reverse=True)]

    def tiers(self) -> list[Tier]:
        return [tier for group in self.level_on_points() for tier in break_ties(group, self.steps)]

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(
                place,
                player,
                len(self.opponents[WIN][player]),
                len(self.opponents[DRAW][player]),
                len(self.opponents[LOSS][player]),
                self.score_for[player],
                self.score_against[player],
                self.points[player] * self.unit,
                split_by,
            )
            for place, ((player,), split_by) in enumerate(self.tiers(), 1)
        )

    def _add_fixture(self, fixture: Fixture) -> None:
        if not fixture.games:
            for player, opponent in fixture.players, fixture.players[::-1]:
                self._add_result(player, opponent, WIN if player == fixture.winner else LOSS)
            return
        game = fixture.games[0]
        self.add_game(game.first, game.second, game.outcome)
        for player in game.first, game.second:
            scored, conceded = game.score_for(player) or (0, 0)
            self.score_for[player] += scored
            self.score_against[player] += conceded

    def _add_result(self, player: int, opponent: int, outcome: float) -> None:
        self.points[player] += self.pays[outcome]
        self.opponents[outcome][player].append(opponent)

    def _measures(self) -> dict[str, Measure]:
        seed = {player: -index for index, player in enumerate(self.seeds)}
        return {
            "head_to_head": partial(head_to_head, self.beaten_in_play),
            "sonneborn_berger": lambda tied: [self._sonneborn_berger(player) for player in tied],
            "wins": lambda tied: [len(self.opponents[WIN][player]) for player in tied],
            "score_difference": partial(self._scores, less_conceded=True),
            "score_for": partial(self._scores, less_conceded=False),
            "seed": lambda tied: [seed[player] for player in tied],
        }

    def _sonneborn_berger(self, player: int) -> float:
        points_of = self.points.__getitem__
        beaten, drawn = self.opponents[WIN][player], self.opponents[DRAW][player]
        return sum(map(points_of, beaten)) + sum(map(points_of, drawn)) / 2

    def _scores(self, tied: Sequence[int], less_conceded: bool) -> list[float] | None:
        if any(player in self.unknown_scores for player in tied):
            return None
        # Rounded so that float noise in scores such as 0.1 never breaks a tie.
        return [
            round(self.score_for[player] - less_conceded * self.score_against[player], 6)
            for player in tied
        ]
