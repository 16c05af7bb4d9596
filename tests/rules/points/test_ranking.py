from itertools import permutations

import pytest

from bot.rules.game import DAY
from bot.rules.points.ledger import Deduction
from bot.rules.points.ranking import league_order
from tests.rules.competitions.league import first


def level(league, players):
    """Takes everyone's points away, so that only tiebreaks are left."""
    for player, total in zip(players, league.totals(players), strict=True):
        league.deductions.append(Deduction(player, total, "levelled", league.now))


def test_each_tiebreaker_has_its_turn(league):
    league.add(7, 8)
    league.add(6, 5)
    league.add(6, 5)
    league.now += 800 * DAY
    league.add(5, 6)
    league.record("bosatsu", {2: 1})
    league.record("phoenix", {3: 1})
    league.record("daimyo", {20: 1, 4: 3}, {20: 32})
    level(league, first(10))
    league.add(1, 20)
    league.ratings.update({9: 1000.05, 10: 1000.04})
    assert [(row.player, row.tiebreak) for row in league.ranking(first(10))] == [
        (1, None),
        (2, "main_titles"),
        (3, "lesser_titles"),
        (4, "league_place"),
        (5, "recent_head_to_head"),
        (7, "head_to_head"),
        (9, "rating"),
        (10, "rating"),
        (8, "head_to_head"),
        (6, "recent_head_to_head"),
    ]


def test_players_equal_on_everything_share_a_rank(league):
    league.ratings.update({1: 1100, 2: 1000.04, 4: 900})
    assert [row.rank for row in league.ranking(first(4))] == [1, 2, 2, 4]


@pytest.mark.parametrize("games", list(permutations([(1, 2), (2, 3), (3, 1)])))
def test_a_head_to_head_cycle_falls_through_in_any_order(league, games):
    league.ratings.update({1: 1010, 2: 1030, 3: 1020})
    for pair in games:
        league.add(*pair)
    rows = league.ranking([winner for winner, _ in games])
    assert [(row.player, row.tiebreak) for row in rows] == [(p, "rating") for p in (2, 3, 1)]


def test_head_to_head_is_applied_again_to_a_smaller_group(league):
    for pair in (2, 1), (1, 3), (1, 3):
        league.add(*pair)
    level(league, first(3))
    assert [row.player for row in league.ranking(first(3))] == [2, 1, 3]


def test_head_to_head_can_be_applied_just_once(league):
    once = {"repeat_head_to_head": False, "tiebreaks": ("head_to_head", "rating")}
    league.rules = league.rules.model_copy(update=once)
    league.ratings.update({1: 1100, 2: 1000})
    for pair in (2, 1), (1, 3), (1, 3):
        league.add(*pair)
    level(league, first(3))
    assert [row.player for row in league.ranking(first(3))] == [1, 2, 3]


def test_a_deposed_holder_comes_second_until_another_league_is_finished(league):
    league.play_out(league.start("daimyo", [3, 2, 1], holder=9))
    assert league_order(league.history, "daimyo") == [1, 9, 2, 3]
    edition = league.start("daimyo", [2, 3, 9])
    assert league_order(league.history, "daimyo") == [1, 9, 2, 3]
    league.play_out(edition, until=lambda state: state.title_match)
    assert league_order(league.history, "daimyo") == [1, 2, 3, 9]


def test_the_list_shows_titles_and_potential(league):
    league.record("bosatsu", {1: 1})
    league.play(league.start("phoenix", first(4)), 1, 4)
    top = league.ranking(first(4))[0]
    assert (top.points, top.potential, [title.key for title in top.titles]) == (31, 4, ["bosatsu"])
