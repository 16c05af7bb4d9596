import csv
import re
from collections import Counter
from itertools import combinations

import pytest

from bot.rules.competitions.edition import Deadline
from bot.rules.competitions.kinds.round_robin import RoundRobin
from bot.rules.competitions.state import Clinch, clinched
from bot.rules.errors import Refusal
from bot.rules.game import DRAW
from tests.rules.competitions.league import first


def table(league, edition):
    return league.state(edition).stages[0].table


@pytest.mark.parametrize("pairings", [(), [[(2, 1)]]])
@pytest.mark.parametrize("double", [False, True])
@pytest.mark.parametrize("size", [2, 5, 8])
def test_everyone_meets_everyone_and_plays_once_a_round(league, size, double, pairings):
    state = league.state(league.start([RoundRobin(double=double)], first(size), pairings=pairings))
    met = Counter(frozenset(fixture.players) for fixture in state.fixtures)
    assert met == {frozenset(pair): 1 + double for pair in combinations(first(size), 2)}
    for fixtures in state.stages[0].rounds:
        assert len({player for f in fixtures for player in f.players}) == 2 * len(fixtures)
    assert len(state.open_fixtures(1, 2)) == 1 + double
    assert not pairings or state.fixtures[0].players == (2, 1)


def test_pairings_that_repeat_a_pair_are_refused(league):
    with pytest.raises(Refusal, match="more often"):
        league.start([RoundRobin()], first(3), pairings=[[(1, 2)], [(2, 1)]])


def test_head_to_head_comes_first(league):
    group = league.start([RoundRobin()], first(4))
    for pair in (2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4):
        league.play(group, *pair)
    rows = table(league, group)
    assert [row.player for row in rows] == [2, 1, 3, 4]
    assert {row.tiebreak for row in rows} == {"head_to_head"}


def test_then_sonneborn_berger_then_wins_then_seed(league):
    group = league.start([RoundRobin()], first(4))
    league.play(group, 1, 2, DRAW)
    league.play(group, 3, 4, DRAW)
    assert {row.tiebreak for row in table(league, group)} == {"seed"}
    for pair in (2, 3), (4, 2), (1, 4), (3, 1):
        league.play(group, *pair)
    assert [row.player for row in table(league, group)] == [1, 2, 3, 4]

    group = league.start([RoundRobin()], first(5))
    for pair in (2, 3), (1, 4), (3, 4), (3, 5):
        league.play(group, *pair)
    assert [(r.player, r.tiebreak) for r in table(league, group)[1:3]] == [
        (2, "sonneborn_berger"),
        (1, "sonneborn_berger"),
    ]

    group = league.start([RoundRobin(tiebreaks=["wins"])], first(4))
    league.play(group, 1, 3, DRAW)
    league.play(group, 1, 4, DRAW)
    league.play(group, 2, 3)
    assert (table(league, group)[0].player, table(league, group)[0].tiebreak) == (2, "wins")


def test_a_forfeit_is_a_win_and_a_loss_in_head_to_head_too(league):
    group = league.start([RoundRobin(tiebreaks=["head_to_head"])], first(3))
    league.forfeit(group, (1, 2), (1,))
    league.play(group, 1, 3)
    league.forfeit(group, (2, 3), (2, 3))
    assert [(r.player, r.points, r.tiebreak) for r in table(league, group)] == [
        (2, 1, "head_to_head"),
        (1, 1, "head_to_head"),
        (3, 0, None),
    ]
    assert league.state(group).is_finished


def test_a_withdrawal_keeps_played_games(league):
    group = league.start([RoundRobin()], first(3))
    league.play(group, 3, 1)
    league.withdraw(group, 3)
    assert {row.player: row.points for row in table(league, group)} == {1: 0, 2: 1, 3: 1}
    assert [f.players for f in league.state(group).open_fixtures()] == [(1, 2)]


def test_a_place_is_clinched_before_the_last_game(league):
    group = league.start([RoundRobin()], first(4))
    league.play(group, 4, 1)
    league.play(group, 4, 2)
    assert clinched(league.state(group), 8) == []
    league.play(group, 4, 3)
    assert clinched(league.state(group), 8) == [Clinch(0, 4, 1)]


def test_nothing_is_clinched_on_a_score_difference_that_can_still_change(league):
    group = league.start([RoundRobin(tiebreaks=["score_difference"])], first(3))
    league.play(group, 1, 2, score=(9, 0))
    league.play(group, 2, 3, score=(1, 0))
    assert clinched(league.state(group), 8) == []


def test_a_deadline_finds_those_who_still_have_to_play(league):
    group = league.start([RoundRobin()], first(4))
    league.save(league.editions[group].changed(deadlines=[Deadline(stage=0, round=1, at=500)]))
    league.play(group, 1, 4)
    state = league.state(group)
    assert [f.players for f in state.due_by(500)] == [(2, 3)]
    assert state.due_by(499) == []
    league.play(group, 2, 3)
    assert (state.tag(), league.state(group).tag()) == ("LR1", "LR2")


def test_the_premier_league_of_2015_gives_its_published_table(league, real_data):
    matches = list(csv.DictReader((real_data / "epl_2015-16.csv").read_text().splitlines()))
    teams = sorted({match["Team 1"] for match in matches})
    tiebreaks = ["score_difference", "score_for"]
    season = league.start([RoundRobin(double=True, win=3, draw=1, tiebreaks=tiebreaks)], range(20))
    fixture_ids = {fixture.players: fixture.id for fixture in league.state(season).fixtures}
    for match in matches:
        pair = teams.index(match["Team 1"]), teams.index(match["Team 2"])
        home, away = map(int, match["FT"].split("-"))
        league.add(
            *pair, DRAW if home == away else float(home > away), fixture_ids[pair], (home, away)
        )

    row = r"(?m)^ ?(\d+)\. (.+?) +38 +(\d+) +(\d+) +(\d+) +(\d+):(\d+) +\S+ +(\d+)"
    published = re.findall(row, (real_data / "epl_2015-16_table.md").read_text())
    assert len(published) == 20
    assert [tuple(each[:8]) for each in table(league, season)] == [
        (int(place), teams.index(team), *map(int, figures)) for place, team, *figures in published
    ]
