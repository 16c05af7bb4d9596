"""The rules of a challenge ladder."""

from contextlib import suppress
from random import Random

import pytest

from bot.rules.challenges import Status
from bot.rules.competitions.challenge_ladder import moves
from bot.rules.competitions.challenge_ladder.moves import Bar
from bot.rules.competitions.challenge_ladder.state import ladder_of
from bot.rules.competitions.challenge_ladder.timers import catch_up, next_due
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder
from bot.rules.errors import Refusal
from bot.rules.game import DAY, DRAW, WIN
from tests.rules.competitions.league import UTC, first


class Club:
    """Players start in the order of their numbers, on 1 January."""

    def __init__(self, league, count, **settings):
        self.league = league
        self.id = league.start([ChallengeLadder(**settings)], first(count))
        self.settle()

    @property
    def order(self):
        return list(self.ladder.places)

    def settle(self, edition=None):
        """Saves any new facts, and does what is due."""
        league = self.league
        if edition:
            league.save(edition)
        self.state = league.state(self.id)
        if (at := next_due(self.state)) is not None and at <= league.now:
            league.save(catch_up(self.state, league.now, ()))
            self.state = league.state(self.id)
            assert (next_due(self.state) or 2**40) > league.now
        self.ladder = ladder_of(self.state.stages[0])

    def do(self, move, *args):
        self.settle(move(self.state.edition, self.ladder, *args, self.league.now))

    def wait(self, days):
        self.league.now += int(days * DAY)
        self.settle()

    def bar(self, own, opponent):
        return moves.bar_to(self.ladder, own, opponent, self.league.now)

    def challenge(self, own, opponent):
        assert self.bar(own, opponent) is None
        self.do(moves.challenge, own, opponent)
        return self.ladder.status(len(self.ladder.facts.challenges))

    def play(self, winner, loser, outcome=WIN):
        game = self.league.play(self.id, winner, loser, outcome)
        self.settle()
        return game

    def beat(self, own, opponent):
        self.challenge(own, opponent)
        return self.play(own, opponent)

    def away(self, player, days):
        now = self.league.now
        self.settle(moves.go_away(self.state.edition, self.ladder, player, days, now, UTC))


def test_a_winner_takes_the_place_and_those_between_move_down(league):
    club = Club(league, 6)
    assert club.bar(5, 1) is club.bar(2, 3) is Bar.OUT_OF_REACH
    club.beat(5, 2)
    assert club.order == [1, 5, 2, 3, 4, 6]
    assert club.bar(2, 5) is Bar.MET_LATELY
    club.challenge(6, 4)
    assert club.bar(6, 3) is Bar.HAS_ONE_OUT
    club.play(6, 4, DRAW)
    club.challenge(3, 1)
    club.play(1, 3)
    assert club.order == [1, 5, 2, 3, 4, 6]
    club.wait(14)
    assert club.bar(2, 5) is None


def test_after_a_correction_a_challenge_stands_whatever_the_gap(league):
    club = Club(league, 7)
    climb = club.beat(7, 4)
    club.beat(7, 1)
    club.beat(4, 2)
    assert club.order == [7, 1, 4, 2, 3, 5, 6]
    league.reverse(climb)
    club.settle()
    assert club.order == [7, 1, 4, 2, 3, 5, 6]  # from six places below


def test_after_a_correction_a_winner_who_is_above_stays_put(league):
    club = Club(league, 4, rematch_days=0)
    climb = club.beat(4, 1)
    club.beat(2, 4)
    club.beat(1, 4)
    assert club.order == [2, 1, 4, 3]
    league.reverse(climb)
    club.settle()
    assert club.order == [1, 2, 3, 4]


def test_one_challenge_waits_and_silence_forfeits_and_an_unplayed_one_stops_shielding(league):
    club = Club(league, 5)
    club.challenge(2, 1)
    assert club.bar(3, 2) is None  # an outgoing challenge is no shield
    club.challenge(4, 1)
    assert club.bar(3, 1) is Bar.SHIELDED
    club.wait(2.9)
    assert [*map(club.ladder.status, (1, 2))] == [Status.OPEN, Status.WAITING]
    club.wait(0.2)
    assert [*map(club.ladder.status, (1, 2))] == [Status.FORFEITED, Status.OPEN]
    club.do(moves.accept, 2)
    club.wait(7)
    assert club.ladder.status(2) is Status.OVERDUE and club.order == [2, 1, 3, 4, 5]
    assert club.challenge(3, 1) is Status.OPEN
    assert club.bar(4, 1) is Bar.UNSETTLED


def test_without_forfeits_silence_moves_nobody(league):
    club = Club(league, 2, forfeits=False)
    club.challenge(2, 1)
    club.wait(3)
    assert (club.ladder.status(1), club.order) == (Status.EXPIRED, [1, 2])


def test_being_away_is_limited_by_the_quarter_skips_a_place_and_cancels_nothing(league):
    club = Club(league, 5, idle_days=0)
    club.challenge(3, 2)
    club.away(2, 20)
    assert (club.bar(5, 2), club.bar(5, 1), club.bar(2, 1)) == (Bar.OPPONENT_AWAY, None, Bar.AWAY)
    club.wait(10)
    assert club.order == [1, 3, 2, 4, 5]
    club.away(2, 0)
    with pytest.raises(Refusal, match="can take is 20"):
        club.away(2, 21)
    club.wait(60)
    club.away(2, 50)  # 20 days in March, and 30 in April


def test_an_idle_player_slips_but_not_while_away_nor_below_another_idle_one(league):
    club = Club(league, 6)
    club.away(1, 30)
    club.wait(20)
    club.beat(5, 4)
    club.wait(10)
    assert club.order == [1, 5, 2, 3, 4, 6]
    club.wait(29)
    assert club.order == [1, 5, 2, 3, 4, 6]  # by now all are idle


def test_slips_are_replayed_after_a_correction_and_outlast_a_change_of_settings(league):
    club = Club(league, 4, rematch_days=0)
    club.wait(20)
    club.challenge(2, 1)
    defence = club.play(1, 2)
    club.challenge(4, 3)
    club.play(3, 4)
    league.games.remove(defence)  # so the top two have not played
    club.wait(11)
    assert club.order == [3, 1, 2, 4]
    league.games.insert(0, defence)
    club.settle()
    assert club.order == [1, 2, 3, 4]

    league.games.remove(defence)
    club.settle()
    club.settle(moves.cancel(club.state.edition, 1, league.now))
    club.settle(moves.set_rules(club.state.edition, {"idle_days": 0}, league.now))
    league.withdraw(club.id, 3)
    club.wait(1)
    assert club.order == [1, 2, 4]  # their slips were past 3, who has left since
    club.settle(club.state.edition.changed(withdrawals=[]))
    assert club.order == [3, 1, 2, 4]


def test_a_ladder_that_nobody_plays_on_has_nothing_due(league):
    club = Club(league, 3)
    club.wait(10)
    club.beat(3, 2)
    assert next_due(club.state) == club.state.edition.started_at + 30 * DAY
    club.wait(20)
    assert club.order == [3, 1, 2] and next_due(club.state) is None


def test_the_player_directly_below_gets_no_extra_place_to_wait(league):
    club = Club(league, 5, reach=4)
    club.challenge(3, 1)
    club.challenge(4, 1)
    club.play(1, 3)
    club.challenge(5, 1)
    assert club.bar(2, 1) is Bar.SHIELDED


def test_nobody_forfeits_when_the_bot_could_not_take_an_answer(league):
    club = Club(league, 2)
    club.challenge(2, 1)

    def after(days, back_for=10 * DAY, **others):
        league.now += days * DAY
        since = league.now - back_for
        club.settle(catch_up(club.state, league.now, listening_since=since, **others))
        return club.ladder.status(1)

    assert after(3, 600) is after(5, 0) is after(1, unposted=[1]) is Status.OPEN
    assert after(1, 600) is Status.FORFEITED


def test_one_who_withdraws_forfeits_and_comes_back_at_the_bottom(league):
    club = Club(league, 4)
    club.challenge(4, 2)
    club.challenge(3, 2)
    league.withdraw(club.id, 2)
    club.settle()
    assert club.order == [1, 4, 3] and club.ladder.status(2) is Status.CANCELLED
    club.do(moves.join, [5, 2])
    assert club.order == [1, 4, 3, 5, 2] and club.ladder.status(1) is Status.FORFEITED
    club.challenge(3, 1)
    league.finish(club.id)
    club.settle()
    assert list(club.state.placings) == [1, 4, 3, 5, 2]
    assert club.ladder.status(3) is Status.CANCELLED


@pytest.mark.parametrize("seed", range(4))
def test_friends_cannot_freeze_the_ladder_and_places_stay_a_permutation(league, seed):
    """The friends always move first, and use all their time. The outsider is the best player."""
    random, count = Random(seed), 7
    club, outsider, stuck = Club(league, count), count, 0
    for _ in range(400):
        for number, each in club.ladder.live.items():
            status, is_last_day = club.ladder.status(number), each.due_at <= league.now + DAY
            if status is Status.OPEN and is_last_day:
                club.do(moves.accept, number)
            elif outsider in each.players and status is Status.OVERDUE:
                club.play(outsider, sum(each.players) - outsider)
            elif outsider not in each.players and status is Status.ACCEPTED and is_last_day:
                club.play(*random.sample(each.players, 2))
        for friend in random.sample(range(1, count), count - 1):
            if random.random() < 0.01:
                with suppress(Refusal):
                    club.away(friend, random.randint(1, 30))
            targets = club.ladder.in_reach(friend, league.now)
            free = [p for p in targets if p != outsider and not club.bar(friend, p)]
            if free:
                club.challenge(friend, random.choice(free))
        reach = club.ladder.in_reach(outsider, league.now)
        if free := [each for each in reach if not club.bar(outsider, each)]:
            club.challenge(outsider, free[-1])
        is_waiting = any(each.challenger == outsider for each in club.ladder.live.values())
        stuck = 0 if is_waiting or not reach else stuck + 1
        assert stuck <= 20  # a full line: two challenges of ten days
        assert sorted(club.order) == first(count)
        assert list(club.ladder.places.values()) == first(count)
        if club.order[0] == outsider:
            return
        club.wait(1)
    pytest.fail(f"the outsider is still held down: {club.order}")
