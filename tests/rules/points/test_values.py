from fractions import Fraction

import pytest

from bot.rules.competitions import rulings
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.game import DAY, DRAW, FixtureId
from bot.rules.points.ledger import Deduction, Source
from bot.rules.points.payouts import share
from tests.rules.competitions.league import TITLES, first


def shown(league, players):
    return " ".join(map(format_points, league.totals(players)))


def sources(league, player):
    return [(line.source, line.amount) for line in league.ledger.lines(player)]


@pytest.mark.parametrize(
    ("title", "size", "points"),
    [
        ("daimyo", 6, "32 13 12 7 3 0"),
        ("bosatsu", 7, "24 15 10 7 4 2 2"),
        ("king-of-force", 15, "21 14 11 9 7½ 6 5 4 3½ 3 2½ 2 1½ 1 1"),
        ("phoenix", 9, "11 7 3½ 3½ 1½ 1½ 1½ 1½ 1½"),
        ("raijin", 7, "10⅘ 7⅘ 4⅗ 3⅖ 2⅕ 1⅕ 0"),
        ("csl-masters", 4, "10½ 7 5¼ 3½"),
        ("csl-open", 9, "13 8 6 4 2 2 2 2 0"),
    ],
)
def test_each_title_played_to_its_end_pays_its_table(league, title, size, points):
    league.play_out(league.start(title, first(size)))
    assert shown(league, first(size)) == points
    assert (league.history.holders, league.history.tag(title)) == ({title: 1}, "End")


@pytest.mark.parametrize(("lost", "points"), [(0, "32 13 12"), (1, "29 17 12"), (2, "26 21 12")])
def test_the_match_score_splits_the_top_two(league, lost, points):
    edition = league.start("daimyo", [2, 3], holder=1)
    league.play(edition, 2, 3)
    league.play(edition, 1, 2, DRAW)
    for _ in range(lost):
        league.play(edition, 2, 1)
    league.play_out(edition)
    assert shown(league, first(3)) == points


def test_a_share_goes_to_the_nearest_fifth():
    assert share(TITLES["raijin"].points, 9, 42) == Fraction(26, 5)


@pytest.mark.parametrize(
    ("rating", "points"),
    {
        1099.94: "½",
        1099.95: "¾",
        1300: "1",
        1500: "1¼",
        1700: "1½",
        2099.9: "1¾",
        2100: "2",
    }.items(),
)
def test_an_independent_win_pays_by_the_opponents_rating(league, rating, points):
    league.ratings[2] = rating
    league.add(1, 2)
    league.add(1, 2, DRAW)
    assert shown(league, [1, 2]) == f"{points} 0"


def test_wins_and_deductions_expire_by_the_clock(league):
    league.add(1, 2)
    league.now += DAY
    league.deductions.append(Deduction(1, Fraction(3), "late", league.now))
    win, deduction = league.ledger.lines(1)
    assert win.expires_at == league.ledger.changes_at == league.games[0].played_at + 730 * DAY
    for league.now, total in (win.expires_at - 1, "−2½"), (win.expires_at, "−3"):
        assert shown(league, [1]) == total
    league.now = deduction.expires_at
    assert league.ledger.lines(1) == []


def test_a_qualifier_loser_with_two_good_wins_is_topped_up(league):
    edition = league.start("bosatsu", first(40))
    league.ratings.update({1: 1950, 20: 1720})
    league.play(edition, 40, 1)
    league.play(edition, 20, 21)
    league.play(edition, 40, 20)
    league.play_out(edition)
    assert sources(league, 40) == [(Source.EDITION, 2), (Source.TOP_UP, Fraction(5, 4))]
    league.now += 1000 * DAY
    assert shown(league, [40]) == "3¼"


@pytest.mark.parametrize(("notice", "points"), [(False, "11¼"), (True, "15")])
def test_a_game_missed_without_notice_costs_its_share(league, notice, points):
    edition = league.start("bosatsu", first(5))
    league.forfeit(edition, (1, 2), (2,), notice=notice)
    league.play_out(edition)
    assert shown(league, [2]) == points


def test_no_top_up_refills_a_deduction(league):
    league.ratings[5] = league.ratings[6] = 2100
    edition = league.start("daimyo", first(7), holder=9)
    league.forfeit(edition, (1, 7), (7,))
    league.play(edition, 7, 5)
    league.play(edition, 7, 6)
    league.play_out(edition)
    assert sources(league, 7) == [
        (Source.EDITION, 0),
        (Source.TOP_UP, 4),
        (Source.MISSED, Fraction(-4, 6)),
    ]


@pytest.mark.parametrize(
    ("title", "games", "pair", "points"),
    [
        ("phoenix", 6, (1, 2), "3½"),
        ("phoenix", 4, (2, 3), "1½"),
        ("csl-open", 6, (1, 2), "4"),
        ("csl-open", 6, (3, 4), "4"),
        ("csl-open", 4, (2, 3), "2"),
    ],
)
def test_forfeiting_a_round_pays_as_losing_the_one_before(league, title, games, pair, points):
    edition = league.start(title, first(8))
    league.play_out(edition, until=lambda state: len(state.games) == games)
    league.forfeit(edition, pair, pair[1:])
    league.play_out(edition)
    assert shown(league, pair[1:]) == points


def test_a_recorded_edition_pays_exactly_what_was_entered(league):
    league.ratings[1] = 2200
    edition = league.record("phoenix", {1: 1, 2: 2, 3: 5, 4: 5}, {4: 1})
    league.add(3, 1, fixture_id=FixtureId(edition, 0, 0, 0))
    assert shown(league, first(4)) == "11 7 1½ 1"


def test_games_of_a_cancelled_or_untitled_edition_are_independent(league):
    for _ in range(2):
        league.record("phoenix", {1: 1})
    edition = league.start("phoenix", first(4))
    league.play(edition, 4, 1)
    league.save(rulings.cancel(league.editions[edition]))
    league.play_out(league.start([Knockout()], [3, 4]))
    assert shown(league, first(4)) == "22 0 ½ ½"
