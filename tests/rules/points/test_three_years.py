"""All seven titles at once, with forfeits, withdrawals and corrections."""

import random
from fractions import Fraction

import pytest

from bot.rules.competitions.edition import Forfeit
from bot.rules.competitions.rulings import forfeit
from bot.rules.game import DAY, DRAW, LOSS, WIN
from bot.rules.points.ledger import Deduction
from bot.rules.points.payouts import table_points
from tests.rules.competitions.league import POINTS, TITLES, first

PLAYERS = first(10)
SIZES = {"daimyo": 5, "raijin": 4, "csl-masters": 4}


def take_a_step(league, chance, state):
    edition, roll = state.edition.id, chance.random()
    if not state.open_fixtures() or roll < 0.01:
        league.finish(edition)
        return
    fixture = chance.choice(state.open_fixtures())
    if roll < 0.1:
        missed = chance.sample(fixture.players, chance.choice([1, 1, 2]))
        league.save(forfeit(state, Forfeit(fixture_id=fixture.id, missed=missed, at=league.now)))
    elif roll < 0.12:
        league.withdraw(edition, fixture.players[0], notice=chance.random() < 0.5)
    elif roll < 0.25 and league.games:
        before, games = league.history, league.games
        league.games = list(games)
        league.reverse(chance.choice(games[-12:]))
        if league.history.broken_since(before):
            league.games = games
    else:
        league.add(*fixture.players, chance.choice([WIN, WIN, LOSS, LOSS, DRAW]), fixture.id)


def win_value(rating):
    return [POINTS.below_bands, *(b.points for b in POINTS.bands if b.rating <= rating)][-1]


def value(league, state, player):
    """A finished edition's value, straight from the wording of the rules."""
    games = [game for game in state.games if game.involves(player)]
    has_defended = state.title_match and state.winner == player == state.edition.holder
    if not games and not has_defended:
        return 0
    duels = [game.duel for game in games]
    wins = sum(win_value(league.ratings[duel.loser]) for duel in duels if duel.winner == player)
    stages = [stage for stage in state.stages if stage.definition.kind != "knockout"]
    missed = sum((player, False) in f.absences for stage in stages for f in stage.fixtures)
    kept = Fraction(len(games), len(games) + missed) if missed else 1
    return max(table_points(state, 0)[player].least, wins) * kept


@pytest.mark.parametrize("seed", range(2))
def test_three_years_of_all_seven_titles(league, seed):
    chance = random.Random(seed)
    league.ratings.update({player: chance.uniform(1000, 2200) for player in PLAYERS})
    for _ in range(3):
        league.deductions.append(Deduction(chance.choice(PLAYERS), Fraction(2), "rude", league.now))
        league.add(*chance.sample(PLAYERS, 2))
        for key in TITLES:
            league.start(key, chance.sample(PLAYERS, SIZES.get(key, 7)))
        while running := [state for state in league.history.states.values() if state.is_running]:
            take_a_step(league, chance, chance.choice(running))
            ledger = league.ledger
            for player in PLAYERS:
                assert sum(line.amount for line in ledger.lines(player)) == ledger.total(player)
                assert all(0 <= each.least <= each.most for each in ledger.outlooks(player))
                assert all(each.counted >= 0 for each in ledger.outlooks(player))
        league.now += 360 * DAY

    history, ledger = league.history, league.ledger
    assert not any(state.misfits for state in history.states.values())
    last_two = [state for key in TITLES for state in history.finished(key)[1:]]
    assert len(last_two) == 14
    for player in PLAYERS:
        lines = [line for line in ledger.lines(player) if line.edition]
        assert {line.edition for line in lines} <= {state.edition.id for state in last_two}
        for state in last_two:
            counted = sum(line.amount for line in lines if line.edition == state.edition.id)
            assert counted == value(league, state, player)
