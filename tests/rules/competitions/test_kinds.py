"""What every kind of stage must do, and what a new one can be built from."""

from fractions import Fraction

import pytest

from bot.league.competitions.formats import TypedFormat, parse_format
from bot.rules.competitions.kinds import STAGE_KINDS
from bot.rules.competitions.kinds.round_robin import RoundRobin
from bot.rules.competitions.stages import Pace
from bot.rules.competitions.table import Tally
from bot.rules.game import DRAW, LOSS, WIN
from tests.rules.competitions.league import first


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


def test_a_table_can_be_made_of_any_players_and_their_fixtures(league):
    state = league.play_out(league.start([RoundRobin()], first(5)), pick=max)
    group = [fixture for fixture in state.fixtures if {*fixture.players} <= {1, 3, 4}]
    paid = {WIN: Fraction(3), DRAW: Fraction(1), LOSS: Fraction(0)}
    rows = Tally(paid, ["wins"], [1, 3, 4], group, (), True, {}).rows()
    assert [(row.player, row.points) for row in rows] == [(4, 6), (3, 3), (1, 0)]
