"""What a game counts for."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.ranking import independent_value
from bot.queries.tables.points import GamePaid, game_paid
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.fixtures import Fixture
from bot.rules.game import Game


@dataclass(frozen=True)
class CountsFor:
    edition: Edition | None = None  # None for an independent game
    round_name: str | None = None
    tie: Fixture | None = None  # as it stood after this game, if the game counts towards one
    points: tuple[int, Fraction] | None = None  # the winner, and the ranking points it pays them
    paid: GamePaid | None = None  # towards the points table
    could_be_fixture: bool = True  # whether being independent is worth saying
    # The wins needed, if the game is one of a tie and its score reads like the whole tie's.
    one_game_of: int | None = None


def counts_for(snapshot: Snapshot, game: Game, is_counted: bool) -> CountsFor | None:
    """None in a league that has neither competitions nor points of either kind."""
    paid = game_paid(snapshot, game, is_counted)
    if not (snapshot.rules.points or snapshot.facts.editions):
        return paid and CountsFor(paid=paid, could_be_fixture=False)
    value = independent_value(snapshot, game) if is_counted else None
    points = (winner, value) if value and (winner := game.duel.winner) else None
    state = snapshot.competitions.states.get(game.fixture_id.edition) if game.fixture_id else None
    if state is None or game.fixture_id is None:
        return CountsFor(points=points, paid=paid)
    fixture, tie = state.fixture(game.fixture_id), None
    if fixture and fixture.wins_needed and game in fixture.games:
        tie = fixture._replace(games=fixture.games[: fixture.games.index(game) + 1])
    counts = CountsFor(state.edition, fixture.round_name if fixture else None, tie, points, paid)
    if fixture and _reads_like_whole_tie(fixture, game):
        return replace(counts, one_game_of=fixture.wins_needed)
    return counts


def _reads_like_whole_tie(fixture: Fixture, game: Game) -> bool:
    needed, score = fixture.wins_needed or 1, game.duel.score
    return not fixture.is_whole and score is not None and min(score) < max(score) == needed > 1
