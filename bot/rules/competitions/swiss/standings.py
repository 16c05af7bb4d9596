"""The table of a Swiss stage, with its tiebreaks as exact fractions."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby
from math import lcm
from typing import Literal

from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.stages import Finish, StageState
from bot.rules.competitions.swiss.records import How, RoundRecord, records_of
from bot.rules.competitions.table import StageRow, Tiebreak
from bot.rules.competitions.tiebreaks import (
    Lead,
    Measure,
    TiebreakStep,
    break_ties,
    figures,
    head_to_head,
    leads,
)
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.once import once

SwissTiebreak = Literal["omw", "gw", "ogw", "buchholz", "buchholz_cut1", Tiebreak]

FLOOR = Fraction(1, 3)  # of match-win and game-win


class Standings:
    """Points are whole multiples of `unit`, for speed."""

    def __init__(
        self, stage: StageState, paid: Mapping[float, Fraction], tiebreaks: Sequence[str]
    ) -> None:
        self.seeds, self.dropped, self.tiebreaks = stage.seeds, stage.withdrawn, tiebreaks
        self.cut = 0 if stage.is_last else min(stage.survivors, len(self.seeds) - len(self.dropped))
        self.is_finished = stage.is_finished
        self.rounds_to_come = stage.round_count - len(stage.rounds)
        self.records = records_of(stage)
        self.played = {
            player: [each for each in own if each.outcome is not None]
            for player, own in self.records.items()
        }
        amounts = *paid.values(), *stage.bonuses.values()
        self.unit = Fraction(1, lcm(*(points.denominator for points in amounts)))
        self.pays: dict[float | None, int] = {k: int(v / self.unit) for k, v in paid.items()}
        self.points = {
            player: sum(self.pays[each.outcome] for each in own)
            + (int(stage.bonuses[player] / self.unit) if player in stage.bonuses else 0)
            for player, own in self.played.items()
        }

    @once
    def rows(self) -> tuple[StageRow, ...]:
        values = self._tiebreak_values()
        steps = [TiebreakStep(key, self._measure(key, values)) for key in (*self.tiebreaks, "seed")]
        by_points = sorted(self.seeds, key=self.points.__getitem__, reverse=True)
        rows: list[StageRow] = []
        for _, group in groupby(by_points, self.points.__getitem__):
            tiers = break_ties(list(group), steps)
            level = [player for (player,), _ in tiers]
            lead = {player: _as_shown(each) for player, each in leads(level, steps).items()}
            shown = figures(level, steps)
            for (player,), split_by in tiers:
                outcomes = Counter(each.outcome for each in self.played[player])
                rows.append(
                    StageRow(
                        len(rows) + 1,
                        player,
                        outcomes[WIN],
                        outcomes[DRAW],
                        outcomes[LOSS],
                        *self._score(player),
                        self.points[player] * self.unit,
                        split_by,
                        shown[player],
                        lead.get(player),
                        dropped=player in self.dropped,
                    )
                )
        return tuple(rows)

    def places(self) -> dict[int, int]:
        """The table's order, except that those who make the cut pass those who dropped."""
        places, stayers, dropped = {}, 0, 0
        for row in self.rows:
            places[row.player] = self._place(row.player, stayers, dropped)
            stayers += row.player not in self.dropped
            dropped += row.player in self.dropped
        return dict(sorted(places.items(), key=lambda item: item[1]))

    def finishes(self) -> dict[int, set[Finish]]:
        """Bounds: at worst a player loses every round and tiebreak, and each rival wins all."""
        if self.is_finished:
            total = sum(self.points.values())
            return {p: {Finish(place, self.points[p], total)} for p, place in self.places().items()}
        least, most = self._if_all(LOSS), self._if_all(WIN)
        ways: dict[int, set[Finish]] = {player: set() for player in self.seeds}
        for own, others, find in (most, least, bisect_right), (least, most, bisect_left):
            total = sum(others.values())
            lists = [
                sorted(points for p, points in others.items() if (p in self.dropped) == has_dropped)
                for has_dropped in (False, True)
            ]
            for player, points in own.items():
                above = [len(each) - find(each, points) for each in lists]
                above[player in self.dropped] -= find is bisect_left  # not above themselves
                place = self._place(player, *above)
                ways[player].add(Finish(place, points, total - others[player] + points))
        return ways

    def _place(self, player: int, stayers_above: int, dropped_above: int) -> int:
        if player not in self.dropped and stayers_above < self.cut:
            return 1 + stayers_above
        return 1 + dropped_above + max(stayers_above, self.cut)

    def _if_all(self, outcome: float) -> dict[int, int]:
        """Each player's points if all their remaining rounds had this outcome."""
        totals = {}
        for player, own in self.records.items():
            left = sum(each.how is How.OPEN for each in own)
            left += 0 if player in self.dropped else self.rounds_to_come
            totals[player] = self.points[player] + left * self.pays[outcome]
        return totals

    def _tiebreak_values(self) -> dict[str, dict[int, Fraction]]:
        """By key, then player. Head-to-head and the seed have no value of their own."""
        match_win, game_win = cache(self._match_win), cache(self._game_win)
        strengths = cache(self._opponents_points)
        measures: dict[str, Callable[[int], Fraction]] = {
            "omw": lambda p: _mean(map(match_win, self._opponents(p))),
            "gw": game_win,
            "ogw": lambda p: _mean(map(game_win, self._opponents(p))),
            "buchholz": lambda p: self.unit * sum(points for _, points in strengths(p)),
            "buchholz_cut1": lambda p: self.unit * _less_one(strengths(p)),
            "sonneborn_berger": lambda p: self.unit * _by_outcome(strengths(p)),
            "wins": lambda p: Fraction(sum(each.outcome == WIN for each in self.played[p])),
            "score_for": lambda p: Fraction(self._score(p)[0]),
            "score_difference": lambda p: Fraction(self._score(p)[0] - self._score(p)[1]),
        }
        wanted = (key for key in self.tiebreaks if key in measures)
        return {key: {player: measures[key](player) for player in self.seeds} for key in wanted}

    def _measure(self, key: str, values: Mapping[str, Mapping[int, Fraction]]) -> Measure:
        if key == "head_to_head":
            beaten = {
                player: [each.opponent for each in own if each.opponent and each.outcome == WIN]
                for player, own in self.played.items()
            }
            return lambda tied: head_to_head(beaten, tied)
        if key == "seed":
            seed = {player: -number for number, player in enumerate(self.seeds, 1)}
            return lambda tied: [seed[player] for player in tied]
        return lambda tied: [values[key][player] for player in tied]

    def _opponents(self, player: int) -> list[int]:
        return [each.opponent for each in self.played[player] if each.opponent is not None]

    def _score(self, player: int) -> tuple[float, float]:
        """Games won and lost."""
        games = [each.games for each in self.played[player]]
        return sum(each.won for each in games), sum(each.lost for each in games)

    def _match_win(self, player: int) -> Fraction:
        most = self.pays[WIN] * len(self.played[player])
        return max(FLOOR, Fraction(self.points[player], most)) if most else FLOOR

    def _game_win(self, player: int) -> Fraction:
        won, lost = self._score(player)
        drawn = sum(each.games.drawn for each in self.played[player])
        games = Fraction(won + lost + drawn)
        return max(FLOOR, Fraction(3 * won + drawn) / (3 * games)) if games > 0 else FLOOR

    def _opponents_points(self, player: int) -> list[tuple[RoundRecord, int]]:
        """For each round that is over. In an unplayed one, the player is their own opponent."""
        return [
            (
                each,
                self._as_opponent(each.opponent)
                if each.how is How.PLAYED and each.opponent is not None
                else self.points[player],
            )
            for each in self.records[player]
            if each.how is not How.OPEN
        ]

    def _as_opponent(self, player: int) -> int:
        """Their points, with each round after they dropped as a draw."""
        gone = sum(each.how is How.DROPPED for each in self.records[player])
        return self.points[player] + gone * self.pays[DRAW]


def _as_shown(lead: Lead) -> Lead:
    return Lead(lead.key, -lead.own, -lead.next) if lead.key == "seed" else lead


def _mean(values: Iterable[Fraction]) -> Fraction:
    listed = list(values)
    return sum(listed, ZERO) / len(listed) if listed else FLOOR


def _less_one(rounds: Sequence[tuple[RoundRecord, int]]) -> int:
    """Without a round that the player chose not to play, or else without the lowest."""
    values = [points for _, points in rounds]
    absent = [p for each, p in rounds if each.how is not How.PLAYED and each.outcome != WIN]
    return sum(values) - min(absent or values, default=0)


def _by_outcome(rounds: Sequence[tuple[RoundRecord, int]]) -> Fraction:
    """Adds up the given points: in full for a win, and half for a draw."""
    return Fraction(sum(int(2 * (each.outcome or 0)) * points for each, points in rounds), 2)
