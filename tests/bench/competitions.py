"""The largest competitions: their outlook near the end, and finishing them."""

import random
from zoneinfo import ZoneInfo

from bot.rules.competitions import entries, rulings
from bot.rules.competitions.engine import play
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.competitions.kinds.ladder import Ladder
from bot.rules.competitions.kinds.round_robin import RoundRobin
from bot.rules.competitions.state import clinched
from bot.rules.game import DRAW, LOSS, WIN, Duel, Game
from bot.rules.points.ledger import Ledger
from tests.bench.figures import ms, row, seconds
from tests.rules.competitions.league import POINTS, League, first


def clinches():
    for name, results in ("random results", (WIN, DRAW, LOSS)), ("all level", (DRAW,)):
        worst = max(_outlook(random.Random(seed), results) for seed in range(5))
        work = f"Clinches and points outlook, 64 players, 8 games left, {name}"
        row(work, f"worst of 5: {ms(worst)}", "", "200 ms", worst < 0.2)


def _outlook(dice, results):
    edition = _started("raijin", 64)
    fixtures = play(edition, ()).fixtures
    games = [
        Game(number, number, Duel(*fixture.players, dice.choice(results)).sides, fixture.id)
        for number, fixture in enumerate(dice.sample(fixtures, len(fixtures) - 8), 1)
    ]

    def work():
        history = Competitions([edition], games)
        clinched(history.states[edition.id], POINTS.exhaustive_games)
        Ledger(POINTS, history, lambda game, player: 1200, [], len(games), ZoneInfo("UTC"))

    return seconds(work)


def finishing():
    for name, stage, size in (
        ("ladder", Ladder(), 512),
        ("knockout", Knockout(), 512),
        ("double round robin", RoundRobin(double=True), 64),
    ):
        took = _finish(play(_started([stage], size), ()))
        row(f"Finish a {name} of {size}", ms(took), "", "500 ms", took < 0.5)


def _finish(state):
    def work():
        forfeits = rulings.forfeits_to_finish(state, 1, notice=False)
        assert play(rulings.with_forfeits(state.edition, forfeits), ()).winner

    return seconds(work)


def _started(what, size):
    league = League()
    return entries.start(league.open(what), league.history, first(size), 0)
