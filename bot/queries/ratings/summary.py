"""A player's rating, record and honours."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.boosters.deliveries import Packs, packs_of
from bot.league.tables.building import build_table, merit_ranks, merit_totals
from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.definitions import Title
from bot.rules.game import Game
from bot.rules.merit import merit_year
from bot.rules.ratings.base import Course
from bot.rules.records import Record, records_against, records_with

FORM_LENGTH = 5
MOST_LISTED = 3


class Position(NamedTuple):
    rank: int
    out_of: int


@dataclass(frozen=True)
class Summary:
    rating: float
    deviation: float | None
    is_provisional: bool
    position: Position | None  # by rating; None if not ranked
    course: Course
    record: Record
    form: list[float]  # the latest outcomes, oldest first
    best_partners: list[tuple[int, Record]]
    hardest_opponents: list[tuple[int, Record]]
    has_played_a_field: bool  # a game of more than two sides
    points: tuple[Fraction, Position] | None
    titles: list[Title]
    merit_year: int | None  # None in a league without merit
    merit: tuple[Decimal, Position] | None
    alphas: list[int]
    alpha_minimum: int
    packs: Packs
    counted_losses: int  # towards boosters


def summary_of(snapshot: Snapshot, player: int, now: int, season: int | None = None) -> Summary:
    """For a closed season, `now` is its end."""
    season = snapshot.season_number(season)
    standings = snapshot.by_season[season]
    rules, ratings = standings.rules, standings.ratings
    holders = (
        snapshot.competitions.holders if rules.titles and season == snapshot.season.number else {}
    )
    games = [ratings.games[index] for index in ratings.indexes_of(player)]
    year = merit_year(rules.merit, now, snapshot.zone) if rules.merit else None
    return Summary(
        rating=ratings.of(player),
        deviation=ratings.rating_at(player, now).deviation,
        is_provisional=ratings.is_provisional(player, now),
        position=_position(standings.ranks(now), player),
        course=ratings.course(player),
        record=standings.record(player),
        form=[game.outcome_for(player) for game in games[-FORM_LENGTH:]],
        best_partners=_best_partners(player, games),
        hardest_opponents=[] if rules.results.duels_only else _hardest_opponents(player, games),
        has_played_a_field=any(len(game.sides) > 2 for game in games),
        points=_points(snapshot, player, now, season) if rules.points or rules.scoring else None,
        titles=[t for t in rules.titles if holders.get(t.key) == player],
        merit_year=year,
        merit=_merit(snapshot, player, year) if year else None,
        alphas=standings.alphas,
        alpha_minimum=standings.alpha_minimum,
        packs=packs_of(snapshot, player, season),
        counted_losses=standings.counted_losses[player],
    )


def _best_partners(player: int, games: list[Game]) -> list[tuple[int, Record]]:
    shared = [game for game in games if len(game.players) > len(game.sides)]
    found = [each for each in records_with(player, shared).items() if each[1].wins]
    return sorted(found, key=lambda each: -_success(each[1]))[:MOST_LISTED]


def _hardest_opponents(player: int, games: list[Game]) -> list[tuple[int, Record]]:
    found = [each for each in records_against(player, games).items() if each[1].losses]
    return sorted(found, key=lambda each: _success(each[1]))[:MOST_LISTED]


def _success(record: Record) -> float:
    """The share of points, with a win and a loss added so that 8-1 is better than 1-0."""
    return (record.wins + record.draws / 2 + 1) / (record.played + 2)


def _position(ranks: dict[int, int], player: int) -> Position | None:
    return Position(ranks[player], len(ranks)) if player in ranks else None


def _points(
    snapshot: Snapshot, player: int, now: int, season: int
) -> tuple[Fraction, Position] | None:
    rows = build_table(snapshot, now, "points", season=season).rows
    own = next((row for row in rows if row.player == player), None)
    return (own.points or ZERO, Position(own.rank, len(rows))) if own else None


def _merit(snapshot: Snapshot, player: int, year: int) -> tuple[Decimal, Position] | None:
    totals = merit_totals(snapshot, year)
    position = _position(merit_ranks(snapshot.standings, totals), player)
    return (totals[player], position) if position else None
