"""What a game paid towards the points table, and where each of a player's points came from."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.tables.building import as_of
from bot.league.tables.points import points_rows
from bot.queries.base import LeagueInfo
from bot.rules.competitions.amounts import ZERO
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.points.ledger import Deduction
from bot.rules.scoring.definitions import Scoring
from bot.rules.scoring.payment import pay
from bot.rules.scoring.round_robins import FORFEIT
from bot.rules.scoring.season import Earned, Unpaid
from bot.rules.scoring.table import PointsRow
from bot.rules.scoring.tally import Finish, finishes_of


class PlacePaid(NamedTuple):
    finish: Finish
    players: list[int]
    points: Fraction  # for each


class GamePaid(NamedTuple):
    scoring: Scoring
    unpaid: Unpaid | None
    places: list[PlacePaid]  # the best first; empty until the game counts


@dataclass(frozen=True)
class SeasonPointsPage:
    info: LeagueInfo
    season: int
    scoring: Scoring
    player: int
    row: PointsRow | None
    players_ranked: int
    results: list[Earned]  # the latest first
    from_results: Fraction
    deductions: list[Deduction]  # the latest first
    only_rated: int  # how many of the player's games paid nothing
    fixtures_only: bool


def game_paid(snapshot: Snapshot, game: Game, is_counted: bool) -> GamePaid | None:
    """None in a season without `[scoring]`."""
    points = snapshot.points(snapshot.season_at(game.moment).number)
    if points is None:
        return None
    unpaid, players = points.unpaid(game), dict[Finish, list[int]]()
    if is_counted and not unpaid:
        for side, finish in zip(game.sides, finishes_of(game), strict=True):
            players.setdefault(finish, []).extend(side.players)
    places = [PlacePaid(each, players[each], pay(points.scoring, each)) for each in sorted(players)]
    return GamePaid(points.scoring, unpaid, places)


def season_points_page(snapshot: Snapshot, player: int, season: int, now: int) -> SeasonPointsPage:
    """What a player's results paid in a season. Call it off the event loop."""
    if player not in snapshot.players:
        raise Refusal("That player is no longer in this league. Run /points again.")
    points = snapshot.points(snapshot.season_number(season))
    if points is None:
        raise Refusal(f"Season {season} of {snapshot.league.name} has no points table.")
    rows = points_rows(snapshot, season, as_of(snapshot, season, now))
    results = points.earned_by(player)
    played = sum(each.game.id != FORFEIT for each in results)
    return SeasonPointsPage(
        LeagueInfo.of(snapshot),
        season,
        points.scoring,
        player,
        next((row for row in rows if row.player == player), None),
        len(rows),
        results[::-1],
        sum((each.points for each in results if not each.is_dropped), ZERO),
        [each for each in reversed(points.deductions) if each.player == player],
        len(snapshot.by_season[season].ratings.indexes_of(player)) - played,
        points.fixtures_only,
    )
