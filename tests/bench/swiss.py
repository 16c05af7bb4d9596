"""Pairing a Swiss round, beside networkx on the same graph."""

import random
import signal
from unittest.mock import patch

import networkx
import rustworkx

from bot.rules.competitions.kinds.swiss import ChessSwiss
from bot.rules.competitions.swiss import rounds
from bot.rules.competitions.swiss.pairing import pair
from bot.rules.game import DRAW, LOSS, WIN
from tests.bench.figures import ms, row, seconds
from tests.rules.competitions.league import League, first

PATIENCE = 15  # seconds


def pairing():
    for size, target, count in (128, 0.2, 7), (512, 2, 5):
        timed = list(_timed_rounds(size, count))
        took, field = max(timed, key=lambda each: each[0])
        work = f"Pair a chess Swiss of {size}, worst of rounds 2 to {count}"
        row(work, ms(took), f"networkx: {_networkx(field)}", f"{target} s", took < target)


def _timed_rounds(size, count):
    """Each round's time, from the results to the stored pairings, and its field."""
    league, dice = League(), random.Random(size)
    edition = league.start([ChessSwiss(rounds=count)], first(size))
    for _ in range(count - 1):
        for fixture in league.state(edition).open_fixtures():
            league.add(*fixture.players, dice.choice([WIN, WIN, DRAW, LOSS, LOSS]), fixture.id)
        state = league.state(edition)
        took = seconds(lambda state=state: league.save(rounds.pair_round(state, league.now)))
        yield took, rounds.field_for(state)


def _networkx(field):
    """Only the first matching, of the pairs close in points, which must come to the same weight."""
    with patch.object(rustworkx, "max_weight_matching", wraps=rustworkx.max_weight_matching) as spy:
        pair(field)
    own, graph, found = spy.call_args_list[0].args[0], networkx.Graph(), []
    graph.add_weighted_edges_from(own.weighted_edge_list())
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(PATIENCE)
    try:
        took = seconds(lambda: found.extend(networkx.max_weight_matching(graph, True)))
    except TimeoutError:
        return f"stopped after {PATIENCE} s"
    finally:
        signal.alarm(0)
    best = rustworkx.max_weight_matching(own, max_cardinality=True, weight_fn=int)
    weights = {sum(own.get_edge_data(*ends) for ends in each) for each in (found, best)}
    assert len(weights) == 1
    return ms(took)


def _give_up(*_):
    raise TimeoutError
