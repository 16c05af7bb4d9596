"""A league's tables, as rows."""

from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot, games_between
from bot.league.base.workers import compute
from bot.league.competitions.ranking import ranking
from bot.league.tables.carried_merit import carried_merit
from bot.rules.errors import Refusal
from bot.rules.merit import merit_in_year, merit_year, year_span
from bot.rules.points.ranking import Ranked
from bot.rules.ranks import ranks_by
from bot.rules.records import Record, records_of
from bot.rules.standings import Standings
from bot.store import posts
from bot.store.posts import PostedTable

By = Literal["rating", "points", "merit"]


@dataclass(frozen=True)
class TableRow:
    rank: int
    player: int
    rating: float
    record: Record
    merit: Decimal | None = None
    ranked: Ranked | None = None  # on a table by points


@dataclass(frozen=True)
class Table:
    snapshot: Snapshot
    by: By
    season: int
    year: int | None
    at: int
    rows: list[TableRow]
    since: PostedTable | None = None  # what movement is counted from

    @property
    def standings(self) -> Standings:
        return self.snapshot.by_season[self.season]

    @property
    def orders(self) -> list[By]:
        """Every order that this season's table can be had in."""
        rules = self.standings.rules
        offered: dict[By, object] = {"points": rules.points, "rating": True, "merit": rules.merit}
        return [by for by, is_on in offered.items() if is_on]

    @property
    def ranks(self) -> dict[int, int]:
        return {row.player: row.rank for row in self.rows}


async def table(
    context: LeagueContext,
    by: By | None = None,
    year: int | None = None,
    season: int | None = None,
    since: int | None = None,
) -> Table:
    """Movement is counted from the post `since`, or else from the latest."""
    snapshot = await context.snapshot()
    built = await compute(build_table, snapshot, context.services.now(), by, year, season)
    if built.by != main_order(built.standings) or built.season != snapshot.season.number:
        return built
    async with context.services.store.read() as db:
        posted = await posts.posted_table(db, context.league.id, built.season, since)
    return replace(built, since=posted)


def main_order(standings: Standings) -> By:
    return "points" if standings.rules.points else "rating"


def build_table(
    snapshot: Snapshot,
    now: int,
    by: By | None = None,
    year: int | None = None,
    season: int | None = None,
) -> Table:
    number = snapshot.season_number(season)
    standings, at = snapshot.by_season[number], _as_of(snapshot, number, now)
    by = by or ("merit" if year else main_order(standings))
    if year and by != "merit":
        raise Refusal("Only the merit table has years. For an older table, give the season.")
    if by == "points":
        rows = [
            TableRow(
                r.rank,
                r.player,
                standings.ratings.of(r.player),
                standings.record(r.player),
                ranked=r,
            )
            for r in ranking(snapshot, number, at)
        ]
        return Table(snapshot, by, number, None, at, rows)
    if by == "merit":
        return _merit_table(snapshot, number, year, now if season is None else at)
    rows = [
        TableRow(rank, player, standings.ratings.of(player), standings.record(player))
        for player, rank in standings.ranks(at).items()
    ]
    return Table(snapshot, by, number, None, at, rows)


def merit_totals(snapshot: Snapshot, year: int) -> dict[int, Decimal]:
    """Merit goes by the year, whatever seasons the year holds."""
    totals: dict[int, Decimal] = defaultdict(Decimal)
    for standings in snapshot.by_season.values():
        if rules := standings.rules.merit:
            for player, merit in merit_in_year(
                rules, standings.ratings, year, snapshot.zone
            ).items():
                totals[player] += merit
    rules = next(
        (s.rules.merit for s in reversed(snapshot.by_season.values()) if s.rules.merit), None
    )
    if rules:
        totals.update(carried_merit(snapshot, rules, year))
    return dict(totals)


def _merit_table(snapshot: Snapshot, season: int, year: int | None, at: int) -> Table:
    standings = snapshot.by_season[season]
    if standings.rules.merit is None:
        raise Refusal(f"{snapshot.league.name} has no merit table.")
    year = year or merit_year(standings.rules.merit, at, snapshot.zone)
    totals = merit_totals(snapshot, year)
    first, last = year_span(standings.rules.merit, year, snapshot.zone)
    records = records_of(games_between(snapshot.games, (first, 0), (last, 0)))
    ranks = ranks_by({p: float(merit) for p, merit in totals.items() if p not in standings.removed})
    rows = [
        TableRow(
            rank,
            player,
            standings.ratings.of(player),
            records.get(player, Record()),
            totals[player],
        )
        for player, rank in ranks.items()
    ]
    return Table(snapshot, "merit", season, year, at, rows)


def _as_of(snapshot: Snapshot, season: int, now: int) -> int:
    """A finished season is seen as it ended, so that its players don't go idle afterwards."""
    later = [each.opens[0] for each in snapshot.facts.seasons if each.number > season]
    return min(now, *later, snapshot.by_season[season].dates.ends or now)
