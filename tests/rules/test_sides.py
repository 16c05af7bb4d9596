"""Games that are not one against one."""

from decimal import Decimal
from itertools import product
from zoneinfo import ZoneInfo

from bot.rules.boosters import counted_losses
from bot.rules.calendar import Dates
from bot.rules.game import Game, Side, as_duel
from bot.rules.lopsided import lopsided_pairs
from bot.rules.merit import merit_of
from bot.rules.ratings.base import RatingChange
from bot.rules.records import Record, records_against, records_of
from bot.rules.rulebook import Boosters, WorthALook
from tests.rules.build import A, B, C, D, rules


def doubles(number, winners, losers):
    return Game(number, number, (Side(losers, 2, 1), Side(winners, 1, 3)))


def race(number, *places):
    return Game(number, number, tuple(Side((p,), place) for p, place in enumerate(places, A)))


def test_only_first_place_alone_is_a_win():
    games = [race(1, 1, 2, 2, 4), race(2, 1, 1, 3), doubles(3, (C, D), (A, B))]
    assert records_of(games) == {
        A: Record(1, 1, 1, 3),
        B: Record(0, 1, 2, 3),
        C: Record(1, 0, 2, 3),
        D: Record(1, 0, 1, 3),
    }


def test_head_to_head_goes_by_place_and_leaves_out_partners():
    games = [race(1, 1, 2, 2, 4), doubles(2, (A, B), (C, D))]
    assert records_against(B, games) == {
        A: Record(0, 0, 1, 1),
        C: Record(1, 1, 0, 2),
        D: Record(2, 0, 0, 2),
    }
    pairs = lopsided_pairs(WorthALook(min_games=2), games)
    assert {pair[:2] for pair in pairs} == {(A, C), (A, D), (B, D)}


def test_the_cap_on_losses_is_for_the_same_winners_in_any_order():
    games = [doubles(1, (A, B), (C, D)), doubles(2, (B, A), (C, D)), race(3, 1, 2, 3)]
    losses = counted_losses(Boosters(opponent_cap=1), games, Dates(), ZoneInfo("UTC"))
    assert losses == {B: 1, C: 2, D: 1}


def test_merit_goes_by_the_losers_mean_rating():
    club = rules("club")
    step = RatingChange(doubles(1, (A, B), (C, D)), [900, 890, 1100, 1090, 500, 510, 700, 710])
    earned = merit_of(club.merit, club.results, step)
    assert earned == {A: Decimal(90), B: Decimal(90), C: Decimal(9), D: Decimal(9)}
    assert merit_of(club.merit, club.results, step._replace(game=race(1, 1, 1, 3, 4))) == {}


def test_sides_are_a_duel_only_if_the_duel_gives_them_back():
    ends = [(), (3,), (3, True), (3, False, 1)]
    for place, other_place, end, other_end in product((1, 2, 3), (1, 2, 3), ends, ends):
        sides = Side((A,), place, *end), Side((B,), other_place, *other_end)
        duel = Game(0, 0, sides).duel
        assert as_duel(sides) == (duel if duel.sides == sides else None)
    assert as_duel((Side((A, B), 1), Side((C,), 2))) is None
    assert as_duel((Side((A,), 1), Side((B,), 2), Side((C,), 2))) is None
