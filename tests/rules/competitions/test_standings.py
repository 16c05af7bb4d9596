"""The rows that every kind of stage gives as its standings."""

import random
from fractions import Fraction
from itertools import pairwise

import pytest

from bot.rules.competitions.edition import Series
from bot.rules.competitions.series import series_table
from bot.rules.competitions.standings import overall_standings, stage_standings
from bot.rules.competitions.tiebreaks import Lead
from tests.rules.competitions.league import League, first

FORMATS = (
    [{"kind": "round_robin"}],
    [{"kind": "swiss"}, {"kind": "knockout", "size": 4, "third_place": True}],
    [{"kind": "chess_swiss"}],
    [{"kind": "groups"}, {"kind": "knockout", "size": 4}],
    [{"kind": "divisions", "group_size": 4}],
    [{"kind": "double_elimination"}],
    [{"kind": "ladder"}, {"kind": "title_match"}],
)


@pytest.mark.parametrize("stages", FORMATS, ids=lambda stages: stages[0]["kind"])
def test_everyone_has_one_row_which_ends_at_their_final_place(stages):
    league, dice = League(), random.Random(1)
    edition = league.start(stages, first(11))
    state = league.play_out(edition, dice.choice, lambda state: len(state.games) == 6)
    assert sorted(row.player for row in overall_standings(state)) == first(11)

    state = league.play_out(edition, dice.choice)
    rows = overall_standings(state)
    assert {row.player: row.place for row in rows} == state.placings
    assert [row.place for row in rows] == sorted(state.placings.values())
    for row, below in pairwise(stage_standings(state.stages[0])):
        is_level = row.points is not None and (row.group, row.points) == (below.group, below.points)
        assert (row.lead is not None) == is_level
        if row.lead:
            assert (row.lead.own < row.lead.next) == (row.lead.key == "seed")


def test_a_round_robin_gives_each_lead_in_its_own_unit():
    league = League()
    edition = league.start([{"kind": "round_robin"}], first(4))
    for game in (2, 1, 1.0), (1, 3, 1.0), (3, 4, 0.5):
        league.play(edition, *game)
    rows = stage_standings(league.state(edition).stages[0])
    assert [(row.player, row.lead) for row in rows] == [
        (2, Lead("head_to_head", 1, -1)),
        (1, None),
        (3, Lead("seed", 3, 4)),
        (4, None),
    ]
    assert [dict(row.values)["sonneborn_berger"] * 4 for row in rows] == [4, 2, 1, 1]


def test_a_double_elimination_pays_a_series_for_each_tie_won():
    league = League()
    night = league.play_out(league.start([{"kind": "double_elimination"}], first(3)))
    table = series_table(Series(id=1, name="Weekly", turning_up=Fraction(1)), [night])
    # 1 has a bye, then beats 2 twice; 2 beats 3 twice.
    assert [row[:3] for row in table] == [(1, 1, 7), (1, 2, 7), (3, 3, 1)]


def test_the_figures_are_those_that_decided(league):
    """1, 2 and 3 beat each other, and 3 is behind on scores. The seeds are those of the draw."""
    stage = {"kind": "round_robin", "tiebreaks": ["score_for", "head_to_head"]}
    edition = league.start([stage], first(3))
    for winner, loser, scored in (1, 2, 2), (2, 3, 2), (3, 1, 1):
        league.play(edition, winner, loser, score=(scored, 0))
    rows = stage_standings(league.state(edition).stages[0])
    assert [dict(row.values)["head_to_head"] for row in rows] == [1, -1, 0]
    assert rows[0].lead == Lead("head_to_head", 1, -1)

    groups = league.state(league.start([{"kind": "groups"}], first(8))).stages[0]
    assert stage_standings(groups)[0].lead == Lead("seed", 1, 4)
