"""Where each player can still finish in a stage, assuming that its remaining games get played."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.competitions.definitions import RoundRobin
from bot.rules.competitions.draws import Pair
from bot.rules.competitions.outcomes import Finish, every_finish
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState
from bot.rules.competitions.table import Tally
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.once import kept_with_subject


class Clinch(NamedTuple):
    stage: int
    player: int
    place: int


@kept_with_subject
def finishes(stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
    """For each player, ways to finish that include their best and their worst."""
    if not isinstance(stage.definition, RoundRobin):
        return {player: set(map(Finish, reach)) for player, reach in stage.reach.items()}
    tally = stage.tally
    if stage.is_finished:
        all_points = sum(tally.points.values())
        return {
            p: {Finish(place, tally.points[p], all_points)} for p, place in stage.places.items()
        }
    left = [(f.players[0], f.players[1]) for f in stage.fixtures if not f.is_settled]
    return every_finish(tally, left) if len(left) <= exhaustive_games else _extremes(tally, left)


def clinched(state: EditionState, exhaustive_games: int) -> list[Clinch]:
    """The round-robin places that no result can change any more."""
    return [
        Clinch(stage.index, player, places.pop())
        for stage in state.stages
        if isinstance(stage.definition, RoundRobin) and stage.fixtures
        for player, ways in finishes(stage, exhaustive_games).items()
        if player not in stage.withdrawn and len(places := {finish.place for finish in ways}) == 1
    ]


def _extremes(tally: Tally, left: Sequence[Pair]) -> dict[int, set[Finish]]:
    """At worst a player loses every game and tiebreak while each rival wins all theirs."""
    to_play = Counter(player for pair in left for player in pair)
    least, most = tally.if_all(left, LOSS), tally.if_all(left, WIN)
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
            Finish(best, most[player][1], with_own + others * min(decisive, drawn)),
            Finish(worst, least[player][1], with_own + others * max(decisive, drawn)),
        }
    return ways
