import random
from fractions import Fraction
from itertools import product

import pytest

from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.engine import play
from bot.rules.game import DRAW, LOSS, WIN, Duel, Game
from bot.rules.points.payouts import table_points
from tests.rules.competitions.league import first


def counted(league, player):
    return format_points(league.ledger.outlooks(player)[0].counted)


@pytest.mark.parametrize("recorded", [False, True])
def test_a_knockout_replaces_the_old_one_round_by_round(league, recorded):
    if recorded:
        league.record("phoenix", dict(zip(first(8), [1, 2, 3, 3, 5, 5, 5, 5], strict=True)))
    else:
        league.play_out(league.start("phoenix", first(8)))
    league.record("phoenix", {20: 1})
    cup = league.start("phoenix", first(8))
    assert league.ledger.outlooks(1) == []
    league.play(cup, 2, 7)
    assert counted(league, 1) == "11"
    league.play(cup, 8, 1)
    assert (counted(league, 1), counted(league, 8)) == ("9", "3½")
    assert league.ledger.potential(8) == Fraction(15, 2)
    league.play_out(cup, until=lambda state: len(state.games) == 5)
    assert counted(league, 1) == "9"
    league.play_out(cup, until=lambda state: state.tag() == "F")
    assert counted(league, 1) == "5½"
    league.play_out(cup)
    assert league.totals([1]) == [Fraction(3, 2)]


def test_a_bye_settles_nothing_and_an_absent_player_fades_with_whole_rounds(league):
    league.play_out(league.start("phoenix", first(8)))
    league.record("phoenix", {20: 1})
    cup = league.start("phoenix", [8, 2, 3, 4, 5, 6])
    league.play(cup, 4, 5)
    assert counted(league, 1) == "11"
    league.play(cup, 3, 6)
    assert (counted(league, 1), counted(league, 8)) == ("7½", "1½")


def test_the_old_semifinals_secured_only_fourth_place(league):
    league.play_out(league.start("csl-masters", first(4)))
    league.record("csl-masters", {20: 1})
    cup = league.start("csl-masters", [5, 6, 7, 8])
    league.play_out(cup, until=lambda state: state.tag() == "F")
    assert [counted(league, player) for player in first(4)] == ["3½", "0", "1¾", "0"]


@pytest.mark.parametrize(
    ("games", "least", "most", "counts"),
    [
        ([(1, 5), (2, 5), (3, 5), (4, 5)], 7, 24, 15),
        ([(2, 1), (2, 3), (2, 4), (2, 5), (3, 1), (3, 4), (3, 5)], 4, 10, 10),
        ([(1, 2), (1, 3), (1, 4), (1, 5)], 24, 24, 24),
    ],
)
def test_a_round_robin_holds_the_old_value_between_its_bounds(league, games, least, most, counts):
    league.record("bosatsu", {9: 1, 1: 2})
    league.record("bosatsu", {9: 1})
    edition = league.start("bosatsu", first(5))
    for pair in games:
        league.play(edition, *pair)
    assert [each[:5] for each in league.ledger.outlooks(1)] == [(edition, 15, counts, least, most)]


def test_a_title_match_still_to_be_decided_counts_as_its_range(league):
    edition = league.start("daimyo", [2, 3, 4], holder=1)
    league.play(edition, 2, 3)
    assert league.ledger.outlooks(1)[0][3:5] == (13, 32)
    league.play_out(edition, until=lambda state: len(state.games) == 5)
    assert [league.ledger.outlooks(p)[0][3:5] for p in first(3)] == [(21, 32), (13, 26), (12, 12)]


def test_a_ladder_changes_nothing_until_its_title_match_ends(league):
    for _ in range(2):
        league.play_out(league.start("king-of-force", first(4)))
    run = league.start("king-of-force", first(4))
    league.play_out(run, max, until=lambda state: len(state.games) == 4)
    assert league.totals(first(4)) == [42, 28, 22, 18]
    assert league.ledger.potential(4) == 12
    league.play_out(run, max)
    assert league.totals(first(4)) == [35, 25, 20, 30]


def every_ending(state):
    """The table points after each way of playing the open fixtures, by replaying the edition."""
    left = state.open_fixtures()
    for outcomes in product([WIN, DRAW, LOSS], repeat=len(left)):
        games = [
            Game(2**40, 0, Duel(*f.players, o).sides, f.id)
            for f, o in zip(left, outcomes, strict=True)
        ]
        yield table_points(play(state.edition, (*state.games, *games)), 0)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("title", ["bosatsu", "raijin", "daimyo"])
def test_bounds_agree_with_brute_force(league, title, seed):
    chance = random.Random(seed)
    edition = league.start(title, first(4 + seed % 2), holder=9 if seed % 3 else None)
    fixtures = league.state(edition).open_fixtures()
    chance.shuffle(fixtures)
    league.forfeit(edition, fixtures[-1].players, fixtures[-1].players[: 1 + seed // 4])
    for fixture in fixtures[4:-1]:
        league.add(*fixture.players, chance.choice([WIN, DRAW, LOSS]), fixture.id)
    state = league.state(edition)
    endings = list(every_ending(state))
    for player, (least, most) in table_points(state, 8).items():
        assert least == min(ending[player].least for ending in endings)
        assert most == max(ending[player].most for ending in endings)
        rough = table_points(state, 0)[player]
        assert rough.least <= least
        assert rough.most >= most


def test_with_many_games_left_every_rival_is_assumed_to_win_them_all(league):
    edition = league.start("raijin", first(7))
    for loser in range(2, 7):
        league.play(edition, 1, loser)
    # Six rivals can still reach 5 of the 21 points, and take the tiebreak.
    assert league.ledger.outlooks(1)[0][3:5] == (Fraction(29, 5), Fraction(54, 5))
