from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.competitions.kinds.round_robin import RoundRobin
from bot.rules.competitions.kinds.title_match import TitleMatch
from bot.rules.competitions.state import clinched
from tests.rules.competitions.league import first


def leader_withdraws(league, stages):
    """Player 1 wins every game and withdraws. 2, 3 and 4 are still to meet."""
    cup = league.start(stages, first(4))
    for loser in 2, 3, 4:
        league.play(cup, 1, loser)
    league.withdraw(cup, 1)
    return cup


def as_the_first_release_stored(league, edition):
    league.save(league.editions[edition].changed(revised_from=None))


def test_a_withdrawn_leader_is_last_and_the_next_player_wins(league):
    cup = leader_withdraws(league, "bosatsu")
    assert clinched(league.state(cup), 8) == []
    assert league.play_out(cup).placings == {2: 1, 3: 2, 4: 3, 1: 4}
    assert league.state(cup).stages[1].table[-1].points == 3
    assert league.totals(first(4)) == [7, 24, 15, 10]


def test_a_withdrawn_leader_goes_on_to_no_later_stage(league):
    cup = leader_withdraws(league, [RoundRobin(), Knockout(size=4)])
    state = league.play_out(cup)
    assert state.stages[1].seeds == (2, 3, 4)
    assert state.placings == {2: 1, 3: 2, 4: 3, 1: 4}


def test_a_challenger_gives_way_until_the_match_has_begun(league):
    match = league.start("daimyo", first(3), holder=9)
    league.play_out(match, until=lambda state: state.title_match)
    league.withdraw(match, 1)
    assert league.state(match).challengers == (2,)
    league.play(match, 2, 9)
    league.withdraw(match, 2)
    assert league.state(match).placings == {9: 1, 2: 2, 3: 3, 1: 4}


def test_a_qualifier_who_withdraws_gives_way_to_the_player_they_beat(league):
    cup = league.start([Knockout(), RoundRobin(size=2)], first(4))
    league.play(cup, 1, 4)
    league.withdraw(cup, 1)
    league.play(cup, 2, 3)
    assert league.play_out(cup).placings == {2: 1, 4: 2, 1: 3, 3: 3}


def test_on_a_ladder_everyone_moves_up_past_a_withdrawn_player(league):
    run = league.start("king-of-force", first(4), holder=9)
    league.withdraw(run, 1)
    assert league.play_out(run).placings == {2: 1, 9: 2, 3: 3, 4: 4, 1: 5}


def test_nobody_goes_on_from_a_tie_that_both_have_withdrawn_from(league):
    cup = league.start("phoenix", first(4))
    league.play(cup, 1, 4)
    league.withdraw(cup, 1)
    league.withdraw(cup, 2)
    assert league.state(cup).winner == 3
    cup = league.start("csl-open", first(8))
    for loser in 8, 5:
        league.play(cup, 9 - loser, loser)
    league.play(cup, 1, 4)
    league.withdraw(cup, 1)
    assert league.play_out(cup).winner == 2


def test_the_last_one_left_takes_a_vacant_title(league):
    cup = league.start([RoundRobin(), TitleMatch()], first(2))
    league.withdraw(cup, 1)
    assert league.state(cup).placings == {2: 1, 1: 2}


def test_an_edition_that_the_first_release_finished_keeps_its_placings(league):
    cup = leader_withdraws(league, [RoundRobin()])
    level = league.start([RoundRobin(tiebreaks=["head_to_head"])], first(3))
    league.forfeit(level, (1, 2), (1,))
    league.forfeit(level, (2, 3), (2, 3))
    assert [league.play_out(each).winner for each in (cup, level)] == [2, 2]
    for each in cup, level:
        as_the_first_release_stored(league, each)
        assert league.state(each).winner == 1


def test_one_that_it_left_running_is_revised_wherever_no_game_is_stranded(league):
    cup = leader_withdraws(league, [RoundRobin(), Knockout(size=4)])
    as_the_first_release_stored(league, cup)
    assert league.state(cup).stages[0].table[-1].player == 1

    league.save(league.editions[cup].changed(revised_from=2))
    league.play_out(cup, until=lambda state: state.tag() == "F")
    as_the_first_release_stored(league, cup)
    assert league.state(cup).stages[1].seeds == (1, 2, 3, 4)
    assert league.state(cup).misfits == ()


def test_one_that_it_left_running_keeps_the_pairs_that_are_to_play(league):
    cup = league.start([RoundRobin(tiebreaks=["head_to_head"]), TitleMatch()], first(4), holder=9)
    league.forfeit(cup, (1, 2), (1,))
    for winner, loser in (1, 3), (1, 4), (2, 3), (4, 2), (3, 4):
        league.play(cup, winner, loser)
    assert league.state(cup).challengers == (2,)

    as_the_first_release_stored(league, cup)
    assert league.state(cup).challengers == (1,)
    assert league.state(cup).edition.revised_from == 1


def test_a_cup_won_without_a_game_pays_nothing_but_a_defence_does(league):
    cup = league.start("phoenix", first(2))
    league.forfeit(cup, (1, 2), (2,))
    match = league.start("daimyo", [3], holder=4)
    league.forfeit(match, (3, 4), (3,))
    assert league.state(cup).winner == 1
    assert league.totals(first(4)) == [0, 0, 0, 32]


def test_leaving_a_later_stage_takes_back_no_forfeit_win_of_an_earlier_one(league):
    cup = league.start([RoundRobin(), Knockout(size=2, wins_needed=2)], first(4))
    league.withdraw(cup, 4)
    before = league.play_out(cup, until=lambda state: state.stages[1:])
    league.play(cup, 1, 2)
    league.withdraw(cup, 2)
    assert league.state(cup).stages[0].fixtures == before.stages[0].fixtures
    assert league.state(cup).winner == 1
