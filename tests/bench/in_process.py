"""The rules and the pictures, by themselves. Each time is the best of several."""

import tracemalloc
from dataclasses import replace
from functools import partial

import numpy as np
from elote import EloCompetitor

from bot.files.presets import preset_text
from bot.rules.game import DRAW
from bot.rules.ratings.base import Setup
from bot.rules.ratings.rate import rate
from bot.rules.rulebook import parse_rules
from bot.views.pictures.table import Column, Line, draw_table
from tests.bench import made_up, peer_fit
from tests.bench.figures import ms, row, seconds

PRESETS = "elo", "club", "event", "circuit"


def best(work, tries=5):
    return min(seconds(work) for _ in range(tries))


def setup_of(preset):
    rules = parse_rules(preset_text(preset))
    return Setup(rules.rating, rules.results)


def refit():
    setup = setup_of("event")
    for players, count in (1000, 20_000), (10_000, 1_000_000):
        games = made_up.games(players, count)
        finest = replace(setup, system=setup.system.model_copy(update={"tolerance": 1e-7}))
        exact = np.array([rating for _, rating in sorted(rate(finest, games).current.items())])
        ours = best(partial(rate, setup, games, rate(setup, games[:-1])))
        problems = [
            peer_fit.problem(g, players, setup.system.games_per_pair) for g in (games[:-1], games)
        ]
        theirs, solver = peer_fit.fastest(*problems, setup.system, exact, setup.system.tolerance)
        beside = f"scikit-learn {solver} {ms(theirs)}: {theirs / ours:.1f}×"
        row(f"Event refit, {players:,} / {count:,}", ms(ours), beside, "4×", theirs / ours >= 4)


def elo():
    setup, games = setup_of("elo"), made_up.games(1000, 100_000)

    def with_elote():
        players = [EloCompetitor(setup.system.start, setup.system.k) for _ in range(1000)]
        for game in games:
            if game.outcome == DRAW:
                players[game.first].tied(players[game.second])
            elif game.outcome:
                players[game.first].beat(players[game.second])
            else:
                players[game.second].beat(players[game.first])

    ours, theirs = best(partial(rate, setup, games)), best(with_elote)
    row(
        "Elo, 100,000 results with history",
        ms(ours),
        f"elote {ms(theirs)}",
        "no slower",
        ours <= theirs,
    )


def growth():
    """Ten times the results come from ten times the players, in the same two years."""
    for preset in PRESETS:
        sizes = (made_up.games(1000 * n, 20_000 * n, draws=preset != "club") for n in (1, 10))
        small, large = (partial(rate, setup_of(preset), games) for games in sizes)
        times, memory = (best(small), best(large, 3)), (_peak(small), _peak(large))
        ratios = times[1] / times[0], memory[1] / memory[0]
        measured = f"{ratios[0]:.1f}× time, {ratios[1]:.1f}× memory"
        beside = f"{ms(times[0])} and {memory[0] / 1e6:.1f} MB at 20,000"
        row(f"200,000 results against 20,000, {preset}", measured, beside, "12×", max(ratios) <= 12)


def picture():
    lines = [
        Line(str(n), f"Player 大名 {n}", ("1234", "10-2-3"), movement=n % 3 - 1) for n in range(25)
    ]
    draw = partial(
        draw_table, "League", "Ratings", [Column("Rating", "main"), Column("W-D-L")], lines
    )
    first, later = seconds(draw), best(draw)
    row(
        "Table picture, 25 rows",
        ms(later),
        f"the first, loading fonts, {ms(first)}",
        "150 ms",
        later < 0.15,
    )


def _peak(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
