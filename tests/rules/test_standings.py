from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from bot.rules.calendar import instant
from bot.rules.days import playing_days, summarise
from bot.rules.game import DAY, DRAW, HOUR, LOSS
from bot.rules.merit import merit_in_year
from bot.rules.numbers import round_half_up
from bot.rules.ranks import ranks_by
from tests.rules.build import A, B, C, D, game, rated, rules, standings


def test_equal_players_share_a_rank():
    ranks = ranks_by({A: 1190, B: 1200.0004, C: 1200.0009, D: 1210}, 0.001)
    assert list(ranks.items()) == [(D, 1), (B, 2), (C, 2), (A, 4)]


def test_halves_round_up():
    assert [round_half_up(value) for value in (1009.5, 1010.5, -4.5)] == [1010, 1011, -4]
    assert round_half_up(1200.05, 1) == Decimal("1200.1")


@pytest.mark.parametrize(
    ("matches", "ends", "alphas"),
    [(2, DAY, []), (3, DAY, [A]), (4, DAY + 1, []), (4, None, []), (5, None, [A])],
)
def test_alpha_needs_three_matches_in_one_night_or_five(matches, ends, alphas):
    assert standings("event", [game(A, B)] * matches, 0, ends).alphas == alphas


def test_alpha_is_shared_on_a_tie():
    assert standings("event", [game(A, B), game(C, D)] * 3, 0, DAY).alphas == [A, C]


def test_the_booster_cap_starts_again_each_week():
    week_one = [game(B, A)] * 7 + [game(C, A)] * 2 + [game(A, C, DRAW)]
    first = standings("event", week_one, 0)
    assert (first.counted_losses[A], first.boosters(A)) == (5, 1)
    assert standings("event", [*week_one, game(B, A, hour=167)], 0).boosters(A) == 1
    second = standings("event", [*week_one, game(B, A, hour=168)], 0)
    assert (second.counted_losses[A], second.boosters(A)) == (6, 2)


def test_the_booster_week_follows_the_leagues_clock_change():
    starts = instant(date(2026, 3, 23), ZoneInfo("Europe/London"))
    games = [game(B, A, hour=starts / HOUR + hour) for hour in (0, 1, 2, 166, 167)]
    assert standings("event", games, starts, zone="Europe/London").counted_losses[A] == 4


def test_an_older_event_counts_every_loss():
    assert standings("elo-event", [game(B, A)] * 7, 0).boosters(A) == 2


@pytest.mark.parametrize(
    ("wins", "losses", "draws", "listed"),
    [(6, 0, 0, 1), (6, 1, 0, 1), (17, 3, 0, 1), (5, 0, 0, 0), (5, 1, 0, 0), (5, 0, 1, 0)],
)
def test_worth_a_look(wins, losses, draws, listed):
    games = [game(A, B)] * wins + [game(A, B, LOSS)] * losses + [game(B, A, DRAW)] * draws
    assert [pair[:2] for pair in standings("event", games).lopsided] == [(A, B)] * listed


def test_merit_years_follow_the_leagues_time_zone():
    ratings = rated("club", [game(A, B, score=(3, 1), hour=-1)])
    merit = rules("club").merit
    assert merit_in_year(merit, ratings, 1969, ZoneInfo("UTC")) == {A: 90, B: 9}
    assert merit_in_year(merit, ratings, 1969, ZoneInfo("Asia/Tokyo")) == {}
    assert merit_in_year(merit, ratings, 1970, ZoneInfo("Asia/Tokyo")) == {A: 90, B: 9}


def test_day_by_day():
    ratings = rated("event", [game(A, B), game(B, C, hour=25), game(B, D, hour=26)])
    first, second = (summarise(ratings, d) for d in playing_days(ratings.games, ZoneInfo("UTC")))
    assert (first.matches, first.leaders, first.top_gainers) == (1, [A], [A])
    assert (second.matches, second.leaders, second.top_gainers) == (2, [A], [B])
    assert second.gain == pytest.approx(1214.892 - 1183.716, abs=0.001)
