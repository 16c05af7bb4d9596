import random

import pytest

from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.competitions.kinds.ladder import Ladder
from bot.rules.competitions.kinds.round_robin import RoundRobin
from bot.rules.competitions.kinds.title_match import TitleMatch
from bot.rules.errors import Refusal
from bot.rules.game import DRAW
from tests.rules.competitions.league import first


def pairs(state):
    return [fixture.players for fixture in state.open_fixtures()]


@pytest.mark.parametrize("third_place", [False, True])
@pytest.mark.parametrize("size", range(2, 34))
def test_every_knockout_ends_with_one_winner(league, size, third_place):
    cup = league.start([Knockout(third_place=third_place)], first(size))
    state = league.play_out(cup, random.Random(size).choice)
    assert [p for p, place in state.placings.items() if place == 1] == [
        league.games[size - 2].duel.winner
    ]
    assert sorted(state.placings) == first(size)
    assert len(league.games) == size - 1 + (third_place and size > 3)
    assert state.finished_at == league.now


def test_byes_go_to_the_top_seeds(league):
    state = league.state(league.start([Knockout()], first(6)))
    assert [f.winner for f in state.fixtures if f.state is FixtureState.BYE] == [1, 2]
    assert pairs(state) == [(4, 5), (3, 6)]
    assert state.fixtures[-1].state is FixtureState.WAITING


def test_the_tag_follows_the_rounds(league):
    cup, tags = league.start([Knockout()], first(16)), []
    state = league.play_out(cup, until=lambda state: tags.append(state.tag()))
    assert [*dict.fromkeys(tags), state.tag()] == ["R1", "QF", "SF", "F", "End"]


def test_a_drawn_tie_is_played_again(league):
    cup = league.start([Knockout(wins_needed=2)], first(2))
    league.play(cup, 1, 2, DRAW)
    league.play(cup, 2, 1)
    assert pairs(league.state(cup)) == [(1, 2)]
    league.play(cup, 2, 1)
    assert league.state(cup).winner == 2


@pytest.mark.parametrize("size", [3, 5, 6, 10, 11, 23])
def test_a_qualifier_stops_when_the_wanted_number_remain(league, size):
    event = league.start([Knockout(), RoundRobin(size=5)], first(size))
    state = league.play_out(event, until=lambda state: len(state.stages) == 2)
    assert state.stages[1].seeds == tuple(first(min(size, 5)))
    assert len(league.games) == max(size - 5, 0)


def test_after_a_double_forfeit_the_organizer_says_who_goes_on(league):
    cup = league.start([Knockout()], first(3))
    league.forfeit(cup, (2, 3), (2, 3))
    assert league.state(cup).fixtures[1].state is FixtureState.NEEDS_RULING
    assert pairs(league.state(cup)) == []
    league.forfeit(cup, (2, 3), (2, 3), goes_on=3)
    assert pairs(league.state(cup)) == [(1, 3)]


def test_bad_forfeits_are_refused(league):
    cup = league.start([Knockout()], first(4))
    league.play(cup, 1, 4)
    with pytest.raises(Refusal, match="not been played"):
        league.forfeit(cup, (1, 4), (4,))
    with pytest.raises(Refusal, match="that fixture's players"):
        league.forfeit(cup, (2, 3), (1,))
    with pytest.raises(Refusal, match="who goes on"):
        league.forfeit(cup, (2, 3), (2,), goes_on=2)
    with pytest.raises(Refusal, match="nothing left"):
        league.withdraw(cup, 4)


def test_finishing_does_not_blame_a_finalist_who_was_waiting(league):
    cup = league.start([Knockout()], first(4))
    league.play(cup, 4, 1)
    league.finish(cup)
    assert league.state(cup).placings == {4: 1, 2: 2, 1: 3, 3: 3}


def test_the_organizers_own_bracket_is_used(league):
    cup = league.start([Knockout()], first(3), pairings=[[(1, 2), (3, None)]])
    assert pairs(league.state(cup)) == [(1, 2)]
    with pytest.raises(Refusal, match="2 pairings with every player"):
        league.start([Knockout()], first(3), pairings=[[(1, 2)]])


def test_the_ladder_is_climbed_from_the_bottom(league):
    run = league.start([Ladder(), TitleMatch()], first(4), holder=9)
    for winner, loser in (4, 3), (4, 2), (1, 4):
        assert league.state(run).challengers == ()
        league.play(run, winner, loser)
    assert league.state(run).challengers == (1,)
    assert league.play_out(run).placings == {1: 1, 9: 2, 4: 3, 2: 4, 3: 5}
    assert [game.fixture_id.title_match for game in league.games] == [False] * 3 + [True] * 3


def test_the_ladders_last_pair_play_for_a_vacant_title(league):
    run = league.start([Ladder(), TitleMatch()], first(4))
    state = league.play_out(run, max)
    assert state.challengers == (1, 4)
    assert state.placings == {4: 1, 1: 2, 2: 3, 3: 4}
