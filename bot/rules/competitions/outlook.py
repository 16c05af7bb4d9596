"""Where each player can still finish in a stage, assuming that its remaining games get played."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.rules.competitions.definitions import RoundRobin
from bot.rules.competitions.draws import Pair
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState
from bot.rules.competitions.table import Tally
from bot.rules.competitions.tiebreaks import break_ties
from bot.rules.game import DRAW, LOSS, WIN


class Finish(NamedTuple):
    place: int
    # In a round robin, the player's points and everyone's, in the same unit.
    points: int = 0
    all_points: int = 0


class Clinch(NamedTuple):
    stage: int
    player: int
    place: int


@lru_cache(maxsize=128)
def finishes(stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
    """For each player, ways to finish that include their best and their worst."""
    if not isinstance(stage.definition, RoundRobin):
        return {player: set(map(Finish, reach)) for player, reach in stage.reach.items()}
    tally = Tally(stage.definition, stage.seeds, stage.fixtures)
    left = [(f.players[0], f.players[1]) for f in stage.fixtures if not f.is_settled]
    return _try_all(tally, left) if len(left) <= exhaustive_games else _extremes(tally, left)


def clinched(state: EditionState, exhaustive_games: int) -> list[Clinch]:
    """The round-robin places that no result can change any more."""
    return [
        Clinch(stage.index, player, places.pop())
        for stage in state.stages
        if isinstance(stage.definition, RoundRobin) and stage.fixtures
        for player, ways in finishes(stage, exhaustive_games).items()
        if len(places := {finish.place for finish in ways}) == 1
    ]


def _try_all(tally: Tally, left: Sequence[Pair]) -> dict[int, set[Finish]]:
    # Plain tuples, because this loop runs thousands of times.
    found: set[tuple[int, int, int, int]] = set()
    points = tally.points
    tally.unknown_scores = {player for pair in left for player in pair}

    def note_table() -> None:
        place, all_points = 1, sum(points.values())
        for level in tally.level_on_points():
            tiers = [t.players for t in break_ties(level, tally.steps)] if level[1:] else [level]
            for tier in tiers:
                last = place + len(tier) - 1
                for player in tier:
                    found.add((player, place, points[player], all_points))
                    found.add((player, last, points[player], all_points))
                place = last + 1

    def play_from(index: int) -> None:
        if index == len(left):
            note_table()
            return
        for outcome in WIN, DRAW, LOSS:
            tally.add_game(*left[index], outcome)
            play_from(index + 1)
            tally.take_back(*left[index], outcome)

    play_from(0)
    ways: dict[int, set[Finish]] = {player: set() for player in tally.seeds}
    for player, *finish in found:
        ways[player].add(Finish(*finish))
    return ways


def _extremes(tally: Tally, left: Sequence[Pair]) -> dict[int, set[Finish]]:
    """At worst a player loses every game and tiebreak while each rival wins all theirs."""
    to_play = Counter(player for pair in left for player in pair)
    least = {p: points + to_play[p] * tally.pays[LOSS] for p, points in tally.points.items()}
    most = {p: points + to_play[p] * tally.pays[WIN] for p, points in tally.points.items()}
    so_far = sum(tally.points.values())
    decisive, drawn = tally.pays[WIN] + tally.pays[LOSS], 2 * tally.pays[DRAW]
    ways = {}
    for player in tally.seeds:
        rivals = [rival for rival in tally.seeds if rival != player]
        best = 1 + sum(least[rival] > most[player] for rival in rivals)
        worst = 1 + sum(most[rival] >= least[player] for rival in rivals)
        with_own = so_far + to_play[player] * decisive
        others = len(left) - to_play[player]
        ways[player] = {
            Finish(best, most[player], with_own + others * min(decisive, drawn)),
            Finish(worst, least[player], with_own + others * max(decisive, drawn)),
        }
    return ways
