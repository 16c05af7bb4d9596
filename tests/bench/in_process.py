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
        before = rate(setup, games[:-1])
        fitted = [rating for _, rating in sorted(rate(setup, games, before).current.items())]
        assert np.abs(fitted - exact).max() <= setup.system.tolerance
        problems = [
            peer_fit.problem(g, players, setup.system.games_per_pair) for g in (games[:-1], games)
        ]
        solver, time_peer = peer_fit.fastest(*problems, setup.system, exact, setup.system.tolerance)
        # In turns, so that a slow moment of the machine falls on both.
        work = partial(rate, setup, games, before)
        ours, theirs = np.min([(seconds(work), time_peer()) for _ in range(15)], axis=0)
        beside = f"scikit-learn {solver} {ms(theirs)}: {theirs / ours:.1f}×"
        row(f"Event refit, {players:,} / {count:,}", ms(ours), beside, "6×", theirs / ours >= 6)


def elo():
    setup, games = setup_of("elo"), made_up.games(1000, 100_000)
    duels = [game.duel for game in games]

    def with_elote():
        players = [EloCompetitor(setup.system.start, setup.system.k) for _ in range(1000)]
        for first, second, outcome, _ in duels:
            if outcome == DRAW:
                players[first].tied(players[second])
            elif outcome:
                players[first].beat(players[second])
            else:
                players[second].beat(players[first])

    ours, theirs = best(partial(rate, setup, games)), best(with_elote)
    row(
        "Elo, 100,000 results with history",
        ms(ours),
        f"elote {ms(theirs)}",
        "no slower",
        ours <= theirs,
    )


def growth():
    """Ten times the results: first from ten times the years, then from ten times the players."""
    for preset in PRESETS:
        games = partial(made_up.games, draws=preset != "club")
        histories = games(1000, 20_000), games(1000, 200_000, years=20), games(10_000, 200_000)
        works = [partial(rate, setup_of(preset), history) for history in histories]
        # In turns, so that a slow moment of the machine falls on all three.
        rounds = [[seconds(work) for work in works] for _ in range(5)]
        times, peaks = np.min(rounds, axis=0), np.array([_peak(work) for work in works])
        beside = f"{ms(times[0])} and {peaks[0] / 1e6:.1f} MB at 20,000"
        for index, more in (1, "years"), (2, "players"):
            ratios = times[index] / times[0], peaks[index] / peaks[0]
            measured = f"{ratios[0]:.1f}× time, {ratios[1]:.1f}× memory"
            row(f"10× the results and {more}, {preset}", measured, beside, "12×", max(ratios) <= 12)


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
