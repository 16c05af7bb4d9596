"""What every kind of stage must do, and what a new one can be built from."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from bot.league.competitions.formats import TypedFormat, parse_format
from bot.rules.competitions.brackets import Bracket, LoserOf, Seed, Tie, WinnerOf
from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.kinds import STAGE_KINDS
from bot.rules.competitions.kinds.round_robin import RoundRobin
from bot.rules.competitions.resolver import Resolver
from bot.rules.competitions.stages import Pace, StageSetup, StageState
from bot.rules.competitions.table import Tally
from bot.rules.game import DRAW, LOSS, WIN
from tests.rules.competitions.league import League, first


@pytest.mark.parametrize("kind", STAGE_KINDS)
def test_every_kind_can_be_typed_and_played_to_a_winner(league, kind):
    assert kind.pace in Pace
    for typed in (*kind.names, *kind.examples):
        (stage,) = parse_format(TypedFormat(typed)).stages
        assert type(stage) is kind
        players = first(stage.intake(5, has_holder=False))
        edition = league.start([stage], players)
        running = league.state(edition)
        assert running.tag() not in ("Pre", "End")
        assert bool(running.stages[0].table) == kind.has_table
        end = league.play_out(edition)
        assert (end.winner, sorted(end.placings)) == (1, players)
        for player, ways in running.stages[0].finishes(0).items():
            assert min(ways).place <= end.placings[player] <= max(ways).place


class TwoLives(Bracket):
    """Up to four players, who go out on a second loss or in the grand final."""

    def ties(self, setup):
        yield Tie((1, 0), "Semifinal", Seed(1), Seed(4), 1, 4)
        yield Tie((1, 1), "Semifinal", Seed(2), Seed(3), 1, 4)
        yield Tie((2, 0), "Final", WinnerOf((1, 0)), WinnerOf((1, 1)), 1, 3)
        yield Tie((2, 1), "Losers' round", LoserOf((1, 0)), LoserOf((1, 1)), 1, 4)
        yield Tie((3, 0), "Losers' final", LoserOf((2, 0)), WinnerOf((2, 1)), 1, 3)
        yield Tie((4, 0), "Grand final", WinnerOf((2, 0)), WinnerOf((3, 0)), 1, 2)

    def tag(self, stage, run, league_round):
        return ""


def two_lives(size, picks):
    league, seeds, kind = League(), tuple(first(size)), TwoLives()
    edition = league.open([RoundRobin()])
    while True:
        decide = partial(Resolver(edition, league.games).decide, seeds)
        fixtures = kind.fixtures(StageSetup(1, 0, seeds, seeds, 1, True, (), None, decide))
        stage = StageState(0, kind, seeds, 1, tuple(fixtures), True, frozenset(), True, {})
        if stage.is_finished:
            return stage
        fixture = next(each for each in fixtures if each.state is FixtureState.OPEN)
        league.add(*fixture.players, picks[len(league.games)], fixture.id)


@pytest.mark.parametrize("size", [3, 4])
def test_a_bracket_can_seat_losers_again(size):
    for picks in product([WIN, LOSS], repeat=2 * size - 2):
        stage = two_lives(size, picks)
        losses = Counter(player for fixture in stage.fixtures for player in fixture.losers)
        assert list(stage.places.values()) == first(size)
        assert [losses[player] for player in stage.places][2:] == [2] * (size - 2)


def test_a_table_can_be_made_of_any_players_and_their_fixtures(league):
    state = league.play_out(league.start([RoundRobin()], first(5)), pick=max)
    group = [fixture for fixture in state.fixtures if {*fixture.players} <= {1, 3, 4}]
    paid = {WIN: Fraction(3), DRAW: Fraction(1), LOSS: Fraction(0)}
    rows = Tally(paid, ["wins"], [1, 3, 4], group, (), True, {}).rows()
    assert [(row.player, row.points) for row in rows] == [(4, 6), (3, 3), (1, 0)]
