"""Glicko beside OpenSkill and TrueSkill, each at its defaults, on real beach volleyball doubles."""

import math
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import NormalDist, fmean

import numpy as np
import trueskill
from openskill.models import PlackettLuce

from bot.files.options import ReadOptions
from bot.files.results import read_results
from bot.rules.game import Game
from bot.rules.ratings.rate import rate
from bot.rules.tuning.replay import LEAST_CHANCE, SeasonGames, replay
from tests.bench.figures import ms, row, seconds
from tests.bench.in_process import setup_of

BEACH = Path(__file__).parents[3] / "shared" / "data" / "beach_doubles.csv"


class OpenSkill:
    times_slower = 4

    def __init__(self):
        self.model = PlackettLuce()
        self.new_rating, self.rate = self.model.rating, self.model.rate

    def win_chance(self, winners, losers):
        return self.model.predict_win([winners, losers])[0]


class TrueSkill:
    times_slower = 15

    def __init__(self):
        self.model = trueskill.TrueSkill()
        self.new_rating, self.rate = self.model.create_rating, self.model.rate

    def win_chance(self, winners, losers):
        """The library has none of its own. This is its model's."""
        lead = sum(each.mu for each in winners) - sum(each.mu for each in losers)
        variance = sum(each.sigma**2 + self.model.beta**2 for each in winners + losers)
        return NormalDist().cdf(lead / math.sqrt(variance))


def beach_doubles():
    if not BEACH.exists():
        print(f"| Glicko beside its peers | skipped: it needs {BEACH.name} | | | |")
        return
    setup, games, peers = setup_of("glicko"), _read(BEACH), (OpenSkill(), TrueSkill())
    lineups = [[side.players for side in sorted(g.sides, key=lambda s: s.place)] for g in games]
    works = [partial(rate, setup, games), *(partial(_rate, peer, lineups) for peer in peers)]
    # In turns, so that a slow moment of the machine falls on all three.
    ours, *theirs = np.min([[seconds(work) for work in works] for _ in range(3)], axis=0)
    for peer, took in zip(peers, theirs, strict=True):
        beside = f"{type(peer).__name__} {ms(took)}: {took / ours:.1f}×"
        is_met = took / ours >= peer.times_slower
        row(f"Glicko, {len(games):,} doubles", ms(ours), beside, f"{peer.times_slower}×", is_met)

    half = len(games) // 2
    loss = replay(setup.system, setup.results, [SeasonGames(games)]).losses[half:].mean()
    losses = {type(peer).__name__: fmean(_losses(peer, lineups)[half:]) for peer in peers}
    beside = ", ".join(f"{name} {each:.4f}" for name, each in losses.items())
    is_met = loss <= min(losses.values()) + 0.005
    row("Its log loss on their second half", f"{loss:.4f}", beside, "the better + 0.005", is_met)


def _read(path):
    rows = read_results(path.read_bytes(), ReadOptions()).rows
    ids = defaultdict(lambda: len(ids))
    return sorted(Game(r.played_at, r.line, r.sides_by_id(ids.__getitem__)) for r in rows)


def _rate(peer, lineups, before_each=None):
    """A line-up is the winners, then the losers. Predicting is left out of the timed runs."""
    ratings = defaultdict(peer.new_rating)
    for lineup in lineups:
        before = [[ratings[player] for player in side] for side in lineup]
        if before_each:
            before_each(*before)
        for side, after in zip(lineup, peer.rate(before), strict=True):
            ratings.update(zip(side, after, strict=True))


def _losses(peer, lineups):
    chances = []
    _rate(peer, lineups, lambda *sides: chances.append(peer.win_chance(*sides)))
    return -np.log(np.clip(chances, LEAST_CHANCE, 1 - LEAST_CHANCE))
