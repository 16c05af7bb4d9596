"""Two players' head-to-head, and what their next game would do."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base import roster
from bot.league.base.context import LeagueContext
from bot.league.base.roster import Who
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.games import Unclear, place_report
from bot.league.results.lifecycle import UNNUMBERED
from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import CountsFor, counts_for
from bot.queries.results.match import RatingMove, rating_moves
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN, Duel, Game, Score
from bot.rules.ratings.rate import with_game
from bot.rules.records import Record, records_of


class Stake(NamedTuple):
    """One way that the next game could go."""

    winner: int | None
    scores: list[Score]  # all that give these moves, the winner's points first
    moves: tuple[RatingMove, ...]


@dataclass(frozen=True)
class Versus:
    info: LeagueInfo  # its players include members who have yet to play
    player: int
    opponent: int
    ratings: dict[int, float]
    win_chance: float  # the player's
    games: list[Game]
    games_this_season: int
    record: Record | None  # the player's; None if they have never met
    next_fixture: CountsFor | None
    stakes: list[Stake]


async def read_versus(context: LeagueContext, player: Who | None, opponent: Who) -> Versus:
    snapshot = await context.snapshot()
    (first, second), snapshot = roster.as_guests(snapshot, [player or context.actor, opponent])
    if first == second:
        raise Refusal("Pick two different players.")
    return await compute(_versus, snapshot, first, second, context.now())


def _versus(snapshot: Snapshot, first: int, second: int, now: int) -> Versus:
    ratings = snapshot.standings.ratings
    games = [game for game in snapshot.games if game.involves(first) and game.involves(second)]
    upcoming = _placed(snapshot, Game(now, UNNUMBERED, Duel(first, second, WIN).sides))
    return Versus(
        info=LeagueInfo.of(snapshot),
        player=first,
        opponent=second,
        ratings={each: ratings.of(each) for each in (first, second)},
        win_chance=snapshot.rules.rating.win_chance(ratings.rating(first), ratings.rating(second)),
        games=games,
        games_this_season=sum(game.moment > snapshot.season.opens for game in games),
        record=records_of(games).get(first),
        next_fixture=counts_for(snapshot, upcoming, False) if upcoming.fixture_id else None,
        stakes=_stakes(snapshot, upcoming),
    )


def _stakes(snapshot: Snapshot, upcoming: Game) -> list[Stake]:
    rules, ratings = snapshot.rules, snapshot.standings.ratings
    alike: dict[object, list[Score]] = {}
    if rules.rating.uses_score_factors:
        for key, rule in rules.results.scores.items():
            high, low = map(float, key.split("-"))
            alike.setdefault((rule.winner_factor, rule.loser_factor), []).append((high, low))
    stakes = []
    for outcome in (WIN, DRAW, LOSS) if rules.results.draws else (WIN, LOSS):
        for scores in alike.values() or [[]]:
            own = [(high, low) if outcome == WIN else (low, high) for high, low in scores]
            duel = upcoming.duel._replace(outcome=outcome, score=own[0] if own else None)
            game = upcoming._replace(sides=duel.sides)
            stakes.append(Stake(duel.winner, scores, rating_moves(with_game(ratings, game), game)))
    return stakes


def _placed(snapshot: Snapshot, game: Game) -> Game:
    """The game in the fixture that a report would take, as a title match is rated differently."""
    try:
        return place_report(snapshot, game, None)
    except Unclear as unclear:
        return game._replace(fixture_id=unclear.fixture_ids[0])
