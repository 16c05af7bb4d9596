"""A points table with tiebreaks, for any players and the fixtures among them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from fractions import Fraction
from functools import partial
from itertools import groupby
from math import lcm
from typing import Literal, NamedTuple

from bot.rules.competitions.fixtures import Fixture, Pair
from bot.rules.competitions.tiebreaks import (
    Lead,
    Measure,
    TiebreakStep,
    TiedGroup,
    Values,
    break_ties,
    figures,
    leads,
)
from bot.rules.game import DRAW, LOSS, WIN, Duel

Tiebreak = Literal["head_to_head", "sonneborn_berger", "wins", "score_difference", "score_for"]
Move = Literal["up", "down"]


class StageRow(NamedTuple):
    """A player's line in the table. A forfeit counts as a win or a loss."""

    place: int  # within the group, if there is one
    player: int
    wins: int
    draws: int
    losses: int
    score_for: float
    score_against: float
    points: Fraction
    tiebreak: str | None  # what separated the player from others on the same points
    values: Values = ()  # of each tiebreak but the seed, in order
    lead: Lead | None = None  # over the next row, if that has the same points
    group: str = ""  # such as "A", or "1" for a division
    move: Move | None = None  # between divisions
    through: bool = False  # goes on to the next stage, as things stand
    dropped: bool = False

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


class Tally:
    """The totals of the settled fixtures. Points are whole multiples of `unit`, for speed."""

    def __init__(
        self,
        paid: Mapping[float, Fraction],  # by outcome
        tiebreaks: Sequence[str],
        seeds: Sequence[int],
        fixtures: Iterable[Fixture],
        withdrawn: Collection[int],
        forfeits_break_ties: bool,
        bonuses: Mapping[int, Fraction],
    ) -> None:
        amounts = *paid.values(), *bonuses.values()
        self.unit = Fraction(1, lcm(*(points.denominator for points in amounts)))
        self.pays = {outcome: int(points / self.unit) for outcome, points in paid.items()}
        self.seeds = seeds
        self.withdrawn = withdrawn
        self.points = {player: int(bonuses.get(player, 0) / self.unit) for player in seeds}
        self.score_for = dict.fromkeys(seeds, 0.0)
        self.score_against = dict.fromkeys(seeds, 0.0)
        self.opponents: dict[float, dict[int, list[int]]] = {
            outcome: {player: [] for player in seeds} for outcome in paid
        }
        settled = [fixture for fixture in fixtures if fixture.is_settled]
        for fixture in settled:
            if fixture.games:
                self._add_game(fixture.games[0].duel)
        self.head_to_head_wins, self.head_to_head_losses = (
            self.opponents[outcome] if forfeits_break_ties else deepcopy(self.opponents[outcome])
            for outcome in (WIN, LOSS)
        )
        for fixture in settled:
            if not fixture.games:
                self._add_forfeit(fixture)
        self.measures = self._measures()
        self.steps = [TiebreakStep(name, self.measures[name]) for name in (*tiebreaks, "seed")]

    def standing(self, player: int) -> tuple[bool, int]:
        """What orders the table before any tiebreak. Higher is better."""
        return player not in self.withdrawn, self.points[player]

    def if_all(self, left: Iterable[Pair], outcome: float) -> dict[int, tuple[bool, int]]:
        """Each player's standing if all their remaining games had this outcome for them."""
        to_play = Counter(player for pair in left for player in pair)
        return {
            player: (player not in self.withdrawn, points + to_play[player] * self.pays[outcome])
            for player, points in self.points.items()
        }

    def tiers(self) -> list[TiedGroup]:
        groups = groupby(sorted(self.seeds, key=self.standing, reverse=True), self.standing)
        return [tier for _, level in groups for tier in break_ties(list(level), self.steps)]

    def rows(self) -> tuple[StageRow, ...]:
        tiers = self.tiers()
        values: dict[int, Values] = {}
        lead: dict[int, Lead] = {}
        for _, group in groupby((player for (player,), _ in tiers), self.standing):
            level = list(group)
            values |= figures(level, self.steps)
            lead |= leads(level, self.steps)
        return tuple(
            StageRow(
                place,
                player,
                len(self.opponents[WIN][player]),
                len(self.opponents[DRAW][player]),
                len(self.opponents[LOSS][player]),
                self.score_for[player],
                self.score_against[player],
                self.points[player] * self.unit,
                split_by,
                tuple((key, self._shown(key, value)) for key, value in values[player]),
                self._in_points(lead[player]) if player in lead else None,
                dropped=player in self.withdrawn,
            )
            for place, ((player,), split_by) in enumerate(tiers, 1)
        )

    def _in_points(self, lead: Lead) -> Lead:
        return Lead(lead.key, self._shown(lead.key, lead.own), self._shown(lead.key, lead.next))

    def _shown(self, key: str, value: float | Fraction) -> float | Fraction:
        """A measure as people know it."""
        if key == "seed":
            return 1 - value
        return Fraction(value) * self.unit / 2 if key == "sonneborn_berger" else value

    def _add_game(self, game: Duel) -> None:
        self._add_result(game.first, game.second, game.outcome)
        self._add_result(game.second, game.first, 1 - game.outcome)
        if game.score:
            for player, side in (game.first, 0), (game.second, 1):
                self.score_for[player] += game.score[side]
                self.score_against[player] += game.score[1 - side]

    def _add_forfeit(self, fixture: Fixture) -> None:
        for player, opponent in fixture.players, fixture.players[::-1]:
            self._add_result(player, opponent, WIN if player == fixture.winner else LOSS)

    def _add_result(self, player: int, opponent: int, outcome: float) -> None:
        self.points[player] += self.pays[outcome]
        self.opponents[outcome][player].append(opponent)

    def _measures(self) -> dict[str, Measure]:
        """The tiebreaks by name. A kind of stage with others extends this."""
        seed = {player: -index for index, player in enumerate(self.seeds)}
        return {
            "head_to_head": self._head_to_head,
            "sonneborn_berger": lambda tied: [self._sonneborn_berger(player) for player in tied],
            "wins": lambda tied: [len(self.opponents[WIN][player]) for player in tied],
            "score_difference": partial(self._scores, less_conceded=True),
            "score_for": partial(self._scores, less_conceded=False),
            "seed": lambda tied: [seed[player] for player in tied],
        }

    def _head_to_head(self, tied: Sequence[int]) -> list[int]:
        """Wins less losses among the tied players. A double forfeit is a loss for both."""
        is_tied = set(tied).__contains__
        wins, losses = self.head_to_head_wins, self.head_to_head_losses
        return [sum(map(is_tied, wins[p])) - sum(map(is_tied, losses[p])) for p in tied]

    def _sonneborn_berger(self, player: int) -> int:
        """Twice the Sonneborn-Berger score, so that it is a whole number."""
        points_of = self.points.__getitem__
        beaten, drawn = self.opponents[WIN][player], self.opponents[DRAW][player]
        return 2 * sum(map(points_of, beaten)) + sum(map(points_of, drawn))

    def _scores(self, tied: Sequence[int], less_conceded: bool) -> list[float]:
        # Rounded so that float noise in scores such as 0.1 never breaks a tie.
        return [
            round(self.score_for[player] - less_conceded * self.score_against[player], 6)
            for player in tied
        ]
