"""A table, with all that is shown around its rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import games_between
from bot.league.base.workers import compute
from bot.league.competitions.ranking import last_updated
from bot.league.tables.building import By, Table, TableRow, build_table
from bot.queries.base import LeagueInfo
from bot.rules.competitions.definitions import Title
from bot.rules.merit import merit_year, year_span
from bot.rules.rulebook import Rulebook
from bot.store import posts
from bot.store.posts import PostedTable


@dataclass(frozen=True)
class TablePage:
    info: LeagueInfo
    season: int
    rules: Rulebook  # of that season
    by: By
    orders: list[By]  # all that the season can be ranked by, the main one first
    year: int | None  # of a merit table
    is_current_year: bool
    at: int
    rows: list[TableRow]
    titles: Mapping[int, tuple[Title, ...]]  # by holder
    alphas: list[int]
    alpha_minimum: int
    match_count: int  # in the season
    last_result_at: int | None
    points_updated_at: int | None
    fixtures_only: bool  # whether only round-robin fixtures score
    since: PostedTable | None = None  # the post that movement is counted from

    @property
    def ranks(self) -> dict[int, int]:
        return {row.player: row.rank for row in self.rows}

    def places_gained(self, row: TableRow) -> int | None:
        posted = self.since.ranks.get(row.player) if self.since else None
        return None if posted is None else posted - row.rank

    def is_new(self, row: TableRow) -> bool:
        return self.since is not None and row.player not in self.since.ranks


async def read_table(
    context: LeagueContext,
    by: By | None = None,
    year: int | None = None,
    season: int | None = None,
    since: int | None = None,
) -> TablePage:
    """The open season's main table shows movement from the post `since`, or else the latest."""
    snapshot, now = await context.snapshot(), context.now()
    page = await compute(lambda: table_page(build_table(snapshot, now, by, year, season)))
    if page.by != page.orders[0] or page.season != snapshot.season.number:
        return page
    async with context.store.read() as db:
        posted = await posts.posted_table(db, context.league.id, page.season, since)
    return replace(page, since=posted)


def table_page(table: Table) -> TablePage:
    """Slow in a large league: call it through `compute`."""
    snapshot, standings, merit = table.snapshot, table.standings, table.standings.rules.merit
    games, is_current_year = standings.ratings.games, True
    if merit and table.year:
        first, last = year_span(merit, table.year, snapshot.zone)
        games = games_between(snapshot.games, (first, 0), (last, 0))
        is_current_year = table.year == merit_year(merit, table.at, snapshot.zone)
    points = snapshot.points(table.season)
    updated = last_updated(snapshot) if table.by == "points" and not points else None
    return TablePage(
        info=LeagueInfo.of(snapshot),
        season=table.season,
        rules=standings.rules,
        by=table.by,
        orders=table.orders,
        year=table.year,
        is_current_year=is_current_year,
        at=table.at,
        rows=table.rows,
        titles=_titles(table),
        alphas=standings.alphas,
        alpha_minimum=standings.alpha_minimum,
        match_count=len(standings.ratings.games),
        last_result_at=games[-1].played_at if games else None,
        points_updated_at=None if updated is None else min(updated, table.at),
        fixtures_only=bool(points and points.fixtures_only),
    )


def _titles(table: Table) -> dict[int, tuple[Title, ...]]:
    """Only the points table knows who held the titles in a closed season."""
    held = {row.player: row.ranked.titles for row in table.rows if row.ranked}
    if not held and table.season == table.snapshot.season.number:
        for title in table.standings.rules.titles:
            if (holder := table.snapshot.competitions.holders.get(title.key)) is not None:
                held[holder] = (*held.get(holder, ()), title)
    return held
