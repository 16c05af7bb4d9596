from datetime import date

import pytest

from bot.rules.competitions import entries, rulings
from bot.rules.competitions.definitions import Rolling
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.rolling import carried_over, lock_time, next_seeds
from bot.rules.errors import Refusal
from bot.rules.game import DAY
from tests.rules.competitions.league import TITLES, UTC, first

KING = "king-of-force"


def test_an_edition_waits_for_the_one_before(league):
    earlier = league.start("phoenix", first(4))
    with pytest.raises(Refusal, match="still running"):
        league.start("phoenix", first(4))
    league.save(rulings.cancel(league.editions[earlier]))
    league.play_out(league.start("phoenix", first(4)))
    assert league.history.holders == {"phoenix": 1}


@pytest.mark.parametrize(
    ("seeds", "fault"), [([1], "at least two"), ([1, 1], "twice"), (first(5), "takes 4")]
)
def test_a_field_that_does_not_fit_is_refused(league, seeds, fault):
    with pytest.raises(Refusal, match=fault):
        league.start("csl-masters", seeds)


def test_players_enter_and_leave_until_the_start(league):
    edition = entries.enter(entries.enter(league.open("phoenix"), 1), 2)
    assert entries.leave(edition, 1).entrants == (2,)
    with pytest.raises(Refusal, match="already entered"):
        entries.enter(edition, 1)
    with pytest.raises(Refusal, match="closed"):
        entries.enter(entries.start(edition, league.history, [1, 2], 0), 3)


def test_the_holder_of_a_recorded_edition_sits_out_the_next_league(league):
    with pytest.raises(Refusal, match="doesn't settle"):
        league.record("daimyo", {3: 1})
    league.record("daimyo", {3: 1}, {3: 29})
    assert league.state(league.start("daimyo", first(4))).stages[0].seeds == (1, 2, 4)


def test_an_edition_can_be_entered_at_its_title_match(league):
    edition = league.start("daimyo", [4, 2, 3], holder=1, first_stage=1)
    assert league.history.holders == {"daimyo": 1}
    assert league.play_out(edition, max).placings == {4: 1, 1: 2, 2: 3, 3: 4}
    assert league.totals([4, 1, 2, 3]) == [32, 13, 12, 7]


def test_a_correction_names_the_later_game_that_depends_on_it(league):
    cup = league.start("phoenix", first(4))
    semifinal, _ = league.play(cup, 1, 4), league.play(cup, 2, 3)
    final = league.play(cup, 1, 2)
    before = league.history
    league.reverse(final)
    assert (league.history.broken_since(before), league.history.holders) == ([], {"phoenix": 2})
    league.reverse(semifinal)
    assert [game.id for game in league.history.broken_since(before)] == [final.id]


def test_correcting_a_qualifier_leaves_other_players_league_games_alone(league):
    edition = league.start("bosatsu", first(7))
    tie = league.play(edition, 4, 7)
    league.play(edition, 5, 6)
    for player in 1, 2, 3:
        league.play(edition, player, 5)
    before = league.history
    league.reverse(tie)
    assert league.history.broken_since(before) == []
    assert league.state(edition).stages[1].seeds == (1, 2, 3, 5, 7)


def test_a_game_after_the_match_was_won_does_not_fit(league):
    match = league.start(KING, [2], holder=1)
    games = [league.play(match, *pair) for pair in [(1, 2), (2, 1), (1, 2), (1, 2)]]
    before = league.history
    league.reverse(games[1])
    assert league.history.broken_since(before) == [games[3]]


def five_game_run(league):
    run = league.start(KING, first(4), holder=1)
    league.play_out(run, until=lambda state: state.title_match)
    return [league.play(run, *pair) for pair in [(1, 2), (2, 1)] * 2 + [(1, 2)]][-1]


def test_a_corrected_title_moves_the_next_editions_holder(league):
    decider = five_game_run(league)
    second = league.start(KING, first(4))
    league.play(second, 3, 4)
    before = league.history
    league.reverse(decider)
    assert league.history.broken_since(before) == []
    assert league.history.holders == {KING: 2}
    assert [f.players for f in league.state(second).open_fixtures()] == [(1, 3)]


@pytest.mark.parametrize("void", [False, True])
def test_a_later_title_match_depends_on_who_held_the_title(league, void):
    decider = five_game_run(league)
    second = league.start(KING, [3, 4])
    league.play(second, 3, 4)
    defence = league.play(second, 1, 3)
    before = league.history
    (league.games.remove if void else league.reverse)(decider)
    assert league.history.broken_since(before) == [defence]


def test_seeds_lock_a_day_after_the_last_title_game_or_at_its_confirmation(league):
    rolling = TITLES[KING].rolling
    run = league.start(KING, first(4))
    assert lock_time(rolling, league.state(run)) is None
    assert league.history.tag(KING) == "Run1"
    state = league.play_out(run)
    assert lock_time(rolling, state, league.now + 5) == league.now + DAY
    assert lock_time(rolling, state, league.now + 2 * DAY) == league.now + 2 * DAY
    entrants, ranking = [*carried_over(state), 7], [7, 4, 1, 2]
    assert next_seeds(rolling, state, entrants, ranking) == [7, 4, 2, 3]
    assert next_seeds(Rolling(seeds="ladder"), state, entrants, ranking) == [2, 3, 4, 7]
    league.start(KING, first(4))
    assert league.history.tag(KING) == "Run2"


def test_history_can_be_read_at_an_earlier_instant(league):
    cup = league.start("phoenix", first(2))
    then = league.now
    league.now += DAY
    league.forfeit(cup, (1, 2), (2,))
    assert (league.history.holders, league.history.until(then).holders) == ({"phoenix": 1}, {})


def test_a_title_is_overdue_until_an_edition_is_opened(league):
    def overdue():
        return league.history.overdue_since(TITLES["phoenix"], league.now, UTC)

    assert overdue() == date(2024, 12, 1)
    league.play_out(league.start("phoenix", first(2)))
    assert overdue() is None
    league.now += 340 * DAY
    assert overdue() == date(2025, 12, 1)
    league.save(league.open("phoenix"))
    assert (overdue(), league.history.tag("phoenix")) == (None, "Pre")


def test_an_edition_survives_json_and_a_merge_of_players(league):
    cup = league.start("phoenix", first(3), pairings=[[(1, 2), (3, None)]])
    league.forfeit(cup, (1, 2), (1, 2), goes_on=2)
    league.withdraw(cup, 3)
    recorded = league.record("raijin", {2: 1}, {2: "9⅕"})
    for edition in league.editions.values():
        assert Edition.model_validate_json(edition.model_dump_json()) == edition
        league.save(edition.remapped({2: 20, 3: 30}))
    assert league.state(cup).placings == {20: 1, 30: 2, 1: 3}
    assert league.state(recorded).winner == 20
    with pytest.raises(Refusal, match="Both players"):
        league.editions[cup].remapped({20: 1})
