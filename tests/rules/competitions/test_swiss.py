"""Swiss standings, and what an organizer decides while the stage runs."""

import csv
from fractions import Fraction

import pytest

from bot.rules.competitions import entries, rulings
from bot.rules.competitions.definitions import Payout
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.competitions.kinds.swiss import ChessSwiss, Swiss
from bot.rules.competitions.standings import overall_standings
from bot.rules.competitions.state import clinched
from bot.rules.competitions.swiss import rounds
from bot.rules.competitions.swiss.pairing import NoPairingLeft
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN, with_drawn_games
from bot.rules.points.payouts import table_points
from tests.rules.competitions.league import first

F = Fraction


def report(league, edition, player, opponent, score):
    won, lost, *drawn = map(int, score.split("-"))
    outcome = WIN if won > lost else LOSS if won < lost else DRAW
    game = league.play(edition, player, opponent, outcome, (won, lost))
    league.games[-1] = game._replace(sides=with_drawn_games(game.sides, sum(drawn)))


def pair(league, edition, *by_hand, again=False):
    league.save(rounds.pair_round(league.state(edition), league.now, again=again, by_hand=by_hand))
    return latest(league, edition)


def latest(league, edition):
    return [fixture.players for fixture in league.state(edition).stages[-1].rounds[-1]]


def table(league, edition):
    rows = league.state(edition).stages[0].table
    return [(row.player, row.points, *dict(row.values).values()) for row in rows]


def settle_round(league, edition):
    league.play_out(edition, until=rounds.awaits_pairing)


def test_a_real_event_gives_its_published_standings(league, real_data):
    def rows(name):
        return list(csv.DictReader((real_data / name).read_text().splitlines()))

    results = [
        (int(row["round"]), int(row["player1"][1:]), int(row["player2"][1:]), row["score"])
        for row in rows("swiss_20.csv")
    ]
    pairings = [[each[1:3] for each in results if each[0] == number] for number in first(4)]
    edition = league.start([Swiss(rounds=4)], first(20), pairings=pairings)
    for _, *result in results:
        report(league, edition, *result)
    assert league.state(edition).winner == 8
    for own, row in zip(table(league, edition), rows("swiss_20_table.csv"), strict=True):
        published = [float(row[key]) for key in ("points", "omw", "gw", "ogw")]
        assert own == pytest.approx((int(row["player"][1:]), *published), abs=1e-6)


def test_byes_forfeits_drops_and_a_late_entry_in_card_tiebreaks(league):
    edition = league.start([Swiss()], first(5))
    assert latest(league, edition) == [(1, 3), (2, 4), (5,)]
    report(league, edition, 1, 3, "2-1")
    report(league, edition, 2, 4, "1-1-1")
    league.save(rounds.add_late_entrant(league.state(edition), 6))
    pair(league, edition, (1, 5), (2, 3), (4, 6))
    report(league, edition, 1, 5, "0-0-3")
    report(league, edition, 6, 4, "2-0")
    league.withdraw(edition, 3)
    pair(league, edition, (1, 2), (5, 6), (4, None))
    report(league, edition, 1, 2, "2-0")
    report(league, edition, 5, 6, "2-1")
    # Match-win: 7/9 for 1 and 5, 4/9 for 2 and 4, and the floor for 3 and 6.
    gw = {1: F(15, 24), 2: F(10, 21), 3: F(1, 3), 4: F(10, 21), 5: F(15, 24), 6: F(3, 7)}
    assert table(league, edition) == [
        (5, 7, F(7 + 3, 18), gw[5], (gw[1] + gw[6]) / 2),
        (1, 7, F(3 + 7 + 4, 27), gw[1], (gw[3] + gw[5] + gw[2]) / 3),
        (2, 4, F(4 + 3 + 7, 27), gw[2], (gw[4] + gw[3] + gw[1]) / 3),
        (4, 4, F(4 + 3, 18), gw[4], (gw[2] + gw[6]) / 2),
        (6, 3, F(4 + 7, 18), gw[6], (gw[4] + gw[5]) / 2),
        (3, 0, F(7 + 4, 18), gw[3], (gw[1] + gw[2]) / 2),
    ]
    state = league.state(edition)
    assert [row.played for row in state.stages[0].table] == [3, 3, 3, 3, 3, 2]
    assert state.winner == 5
    assert state.stages[0].table[0].lead == ("omw", F(5, 9), F(14, 27))


def test_unplayed_rounds_in_chess_tiebreaks(league):
    edition = league.start([ChessSwiss()], first(6))
    assert latest(league, edition) == [(1, 4), (5, 2), (3, 6)]
    league.play(edition, 1, 4)
    league.play(edition, 5, 2, DRAW)
    league.forfeit(edition, (3, 6), [6])
    league.save(rounds.request_bye(league.state(edition), 2))
    assert pair(league, edition, (3, 1), (4, 5)) == [(3, 1), (4, 5), (6,), (2,)]
    league.play(edition, 1, 3)
    league.play(edition, 4, 5)
    league.withdraw(edition, 4)
    pair(league, edition, (1, 2), (6, 3), (5, None))
    league.play(edition, 1, 2, DRAW)
    league.play(edition, 3, 6)
    # As an opponent, 4 has 1 point and a draw for the round after dropping.
    assert table(league, edition) == [
        (1, 2.5, 2 + 1.5, 1.5 + 2 + 1.5, 1.5 + 2 + 0.75, 2),
        (3, 2, 2 + 2.5, 2 + 2.5 + 1, 2 + 1, 2),
        (2, 1.5, 1.5 + 2.5, 1.5 + 1.5 + 2.5, 0.75 + 0.75 + 1.25, 0),
        (5, 1.5, 1.5 + 1.5, 1.5 + 1.5 + 1.5, 0.75 + 1.5, 1),
        (4, 1, 2.5 + 1.5, 2.5 + 1.5 + 1, 1.5, 1),
        (6, 1, 1 + 2, 1 + 1 + 2, 1, 1),
    ]


def test_a_chess_forfeit_is_no_meeting_but_bars_a_bye(league):
    for kind, met, may_have_bye in (ChessSwiss, set(), False), (Swiss, {2}, True):
        edition = league.start([kind()], first(3))
        league.forfeit(edition, (1, 2), [2])
        winner = next(e for e in rounds.field_for(league.state(edition)).entrants if e.player == 1)
        assert (winner.met, winner.may_have_bye, winner.colours) == (met, may_have_bye, ())


def test_a_drop_keeps_their_place_but_is_passed_over_for_the_cut(league):
    alone = league.start([Swiss(rounds=1)], first(4))
    with_cut = league.start([Swiss(rounds=1), Knockout(size=2)], first(4))
    for edition in alone, with_cut:
        report(league, edition, 1, 3, "2-0")
        league.withdraw(edition, 1)
        report(league, edition, 2, 4, "2-1")
        assert [row[0] for row in table(league, edition)] == [1, 2, 3, 4]
    assert league.state(alone).winner == 1
    assert league.state(with_cut).stages[1].seeds == (2, 3)
    assert league.play_out(with_cut).placings == {2: 1, 3: 2, 1: 3, 4: 4}


@pytest.mark.parametrize("kind", [Swiss, ChessSwiss])
def test_a_win_by_a_drop_stands_when_its_winner_drops_too(league, kind):
    edition = league.start([kind()], first(8))
    league.withdraw(edition, 5)
    settle_round(league, edition)
    before = table(league, edition)
    league.withdraw(edition, 1)
    assert table(league, edition) == before


def test_those_still_in_the_cut_are_placed_as_the_swiss_left_them(league):
    def places():
        return [(row.place, row.player) for row in overall_standings(league.state(edition))]

    edition = league.start([Swiss(rounds=1), Knockout(size=4)], first(8))
    for player in first(4):
        report(league, edition, player, player + 4, "2-0")
    assert places() == list(zip(first(8), first(8), strict=True))
    league.play(edition, 4, 1)
    league.play(edition, 2, 3)
    assert places()[:5] == [(1, 2), (2, 4), (3, 1), (3, 3), (5, 5)]


def test_a_round_that_is_out_stands_until_it_is_paired_again(league):
    edition = league.start([Swiss()], first(8))
    with pytest.raises(Refusal, match="4 results are still to come"):
        pair(league, edition)
    settle_round(league, edition)
    out = pair(league, edition)
    assert out == [(1, 3), (2, 4), (5, 7), (6, 8)]
    league.reverse(league.games[0])
    assert latest(league, edition) == out
    league.forfeit(edition, (6, 8), [8])
    assert pair(league, edition, again=True) == [(2, 4), (3, 5), (1, 7), (6, 8)]
    assert len(league.state(edition).open_fixtures()) == 4
    league.play(edition, 2, 4)
    with pytest.raises(Refusal, match="has a result"):
        pair(league, edition, again=True)
    with pytest.raises(Refusal, match="none of them twice"):
        rounds.field_for(league.state(edition), by_hand=[(1, 2), (2, 3)], despite_open=True)


def test_a_late_entrant_can_meet_the_bye_and_adds_no_round(league):
    edition = league.start([Swiss()], first(3))
    league.save(rounds.add_late_entrant(league.state(edition), 4, against_bye=True))
    assert latest(league, edition) == [(1, 2), (3, 4)]
    with pytest.raises(Refusal, match="Nobody has the bye"):
        rounds.add_late_entrant(league.state(edition), 5, against_bye=True)
    league.save(rounds.add_late_entrant(league.state(edition), 5))
    assert league.state(edition).stages[0].round_count == 2


def test_requested_byes_have_limits(league):
    taking_entries = entries.enter(league.open([ChessSwiss(rounds=4)]), 1)
    league.save(taking_entries)
    asked = rounds.request_bye(league.state(taking_entries.id), 1)
    edition = league.save(entries.start(asked, league.history, first(5), league.now))
    assert latest(league, edition) == [(2, 4), (5, 3), (1,)]
    league.save(rounds.request_bye(league.state(edition), 1, 3))
    for player, number, cause in (1, 2, "2 at most"), (2, 1, "been paired"), (2, 4, "the last"):
        with pytest.raises(Refusal, match=cause):
            rounds.request_bye(league.state(edition), player, number)
    assert rounds.request_bye(league.state(edition), 2).swiss_in(0).asked_for_bye(2) == {2}
    assert rounds.cancel_bye(league.state(edition), 1).swiss_in(0).asked_for_bye(3) == set()
    league.save(rounds.set_round_count(league.state(edition), 3))
    assert league.play_out(edition).edition.swiss_in(0).rounds[2].excused == ()


def test_without_a_pairing_the_organizer_ends_the_stage_or_pairs_by_hand(league):
    edition = league.start([Swiss(rounds=3)], first(2))
    settle_round(league, edition)
    with pytest.raises(NoPairingLeft, match="End the stage, or pair the round by hand"):
        pair(league, edition)
    assert pair(league, edition, (2, 1)) == [(2, 1)]
    settle_round(league, edition)
    league.save(rounds.end_stage(league.state(edition)))
    assert league.state(edition).winner == 1
    league.save(rounds.set_round_count(league.state(edition), 3))
    assert rounds.awaits_pairing(league.state(edition))


def test_finishing_pairs_no_more_rounds(league):
    edition = league.start([Swiss(), Swiss(size=4), Knockout(size=2)], first(8))
    league.play(edition, 5, 1)
    league.finish(edition)
    state = league.state(edition)
    assert state.winner == 5
    assert [len(stage.rounds) for stage in state.stages] == [1, 1, 1]


def test_points_and_clinches_wait_for_the_rounds_to_come(league):
    edition = league.start([Swiss()], first(4))
    facts = league.editions[edition]
    paying = facts.definition.model_copy(update={"points": Payout(places=[10, 6, 3], lower=1)})
    league.save(facts.changed(definition=paying))
    settle_round(league, edition)
    assert not clinched(league.state(edition), 8)
    assert table_points(league.state(edition), 8)[1] == (1, 10)
    league.save(rulings.add_bonus(league.state(edition), 4, F(7)))
    assert clinched(league.state(edition), 8) == [(0, 4, 1)]
    assert table_points(league.play_out(edition), 8)[4] == (10, 10)


def test_the_stored_rounds_follow_a_merge(league):
    edition = league.start([ChessSwiss()], first(5))
    league.save(rounds.request_bye(league.state(edition), 2))
    settle_round(league, edition)
    pair(league, edition)
    facts = league.editions[edition]
    merged = Edition.model_validate_json(facts.remapped({2: 9}).model_dump_json())
    assert merged.swiss_in(0).players == {1, 9, 3, 4, 5}
    assert merged.remapped({9: 2}) == facts
