"""Ranks a season's players by rating, points or merit."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.league.base.snapshot import Snapshot, games_between
from bot.league.competitions.ranking import ranking
from bot.league.tables.carried_merit import carried_merit
from bot.league.tables.points import points_rows
from bot.rules.errors import Refusal
from bot.rules.merit import merit_in_year, merit_year, year_span
from bot.rules.points.ranking import Ranked
from bot.rules.ranks import ranks_by
from bot.rules.records import Record, records_of
from bot.rules.rulebook import Rulebook
from bot.rules.scoring.table import PointsRow
from bot.rules.standings import Standings

By = Literal["rating", "points", "merit"]


class TableRow(NamedTuple):
    rank: int
    player: int
    rating: float
    record: Record
    merit: Decimal | None = None
    ranked: Ranked | None = None  # on a table by ranking points
    is_provisional: bool = False
    scored: PointsRow | None = None  # on a table by the season's points

    @property
    def points(self) -> Fraction | None:
        """The ranking points or the season's points, whichever the league has."""
        line = self.ranked or self.scored
        return line.points if line else None


@dataclass(frozen=True)
class Table:
    """A table with its snapshot, for use cases. Pages show a `TablePage`."""

    snapshot: Snapshot
    by: By
    season: int
    year: int | None
    at: int
    rows: list[TableRow]

    @property
    def standings(self) -> Standings:
        return self.snapshot.by_season[self.season]

    def deviation(self, player: int) -> float | None:
        return self.standings.ratings.rating_at(player, self.at).deviation

    @property
    def orders(self) -> list[By]:
        return _orders(self.standings.rules)


def build_table(
    snapshot: Snapshot,
    now: int,
    by: By | None = None,
    year: int | None = None,
    season: int | None = None,
) -> Table:
    number = snapshot.season_number(season)
    standings, at = snapshot.by_season[number], as_of(snapshot, number, now)
    by = by or ("merit" if year else _orders(standings.rules)[0])
    if year and by != "merit":
        raise Refusal("Only the merit table has years. For an older table, give the season.")
    if by == "merit":
        return _merit_table(snapshot, number, year, now if season is None else at)

    has_deviation = standings.rules.rating.has_deviation

    def row(
        rank: int, player: int, ranked: Ranked | None = None, scored: PointsRow | None = None
    ) -> TableRow:
        rating = standings.ratings.of(player)
        record = scored.record if scored else standings.record(player)
        is_provisional = has_deviation and standings.ratings.is_provisional(player, at)
        return TableRow(rank, player, rating, record, None, ranked, is_provisional, scored)

    if by == "points" and standings.rules.scoring:
        rows = [row(r.rank, r.player, scored=r) for r in points_rows(snapshot, number, at)]
    elif by == "points":
        rows = [row(each.rank, each.player, each) for each in ranking(snapshot, number, at)]
    else:
        rows = [row(rank, player) for player, rank in standings.ranks(at).items()]
    return Table(snapshot, by, number, None, at, rows)


def _orders(rules: Rulebook) -> list[By]:
    """What a season can be ranked by. The first gives its main table."""
    points = rules.points or rules.scoring
    offered: dict[By, object] = {"points": points, "rating": True, "merit": rules.merit}
    return [by for by, is_on in offered.items() if is_on]


def merit_totals(snapshot: Snapshot, year: int) -> dict[int, Decimal]:
    """Each player's merit in a year, across all the seasons that the year overlaps."""
    totals: dict[int, Decimal] = defaultdict(Decimal)
    rules = None
    for standings in snapshot.by_season.values():
        if standings.rules.merit:
            rules = standings.rules.merit
            earned = merit_in_year(rules, standings.ratings, year, snapshot.zone)
            for player, merit in earned.items():
                totals[player] += merit
    return {**totals, **carried_merit(snapshot, rules, year)} if rules else {}


def merit_ranks(standings: Standings, totals: dict[int, Decimal]) -> dict[int, int]:
    return ranks_by({p: float(merit) for p, merit in totals.items() if p not in standings.removed})


def _merit_table(snapshot: Snapshot, season: int, year: int | None, at: int) -> Table:
    standings = snapshot.by_season[season]
    if standings.rules.merit is None:
        raise Refusal(f"{snapshot.league.name} has no merit table.")
    year = year or merit_year(standings.rules.merit, at, snapshot.zone)
    totals = merit_totals(snapshot, year)
    first, last = year_span(standings.rules.merit, year, snapshot.zone)
    records = records_of(games_between(snapshot.games, (first, 0), (last, 0)))
    rows = [
        TableRow(rank, p, standings.ratings.of(p), records.get(p, Record()), totals[p])
        for p, rank in merit_ranks(standings, totals).items()
    ]
    return Table(snapshot, "merit", season, year, at, rows)


def as_of(snapshot: Snapshot, season: int, now: int) -> int:
    """The time a table is for. A finished season's is its end, so nobody turns idle later."""
    later = [each.opens[0] for each in snapshot.facts.seasons if each.number > season]
    return min(now, *later, snapshot.by_season[season].dates.ends or now)
