"""The front page: a table and the latest results."""

from typing import cast, get_args

from bot.league.base.snapshot import Snapshot
from bot.league.tables.building import By, Table, build_table
from bot.queries.site.front import front_page
from bot.rules.errors import Refusal
from bot.store.database import Store
from bot.store.posts import PostedTable, posted_table
from bot.views.tables import table as wording
from bot.web.responses import Content
from bot.web.routes import Tab, page
from bot.web.visit import Visit

YEARS = range(1000, 3000)


async def _posted(store: Store, snapshot: Snapshot, now: int, **_: object) -> PostedTable | None:
    async with store.read() as db:
        return await posted_table(db, snapshot.league.id, snapshot.season.number)


@page("", Tab(1, "Table"), reads=_posted)
def table(
    visit: Visit,
    by: str = "",
    season: int = 0,
    year: int = 0,
    q: str = "",
    sort: str = "rank",
    page: int = 1,
) -> Content:
    front = front_page(chosen_table(visit, by, season, year), visit.stored, q, sort, page)
    return visit.html("table.html", front=front, search=q, sort=sort, wording=wording)


def chosen_table(visit: Visit, by: str, season: int, year: int) -> Table:
    if (by and by not in get_args(By)) or (year and year not in YEARS):
        raise Refusal("This league has no such table.")
    if by in ("", "points") and not year:
        visit.rank_ahead(season)
    built = build_table(visit.snapshot, visit.now, cast(By, by), year or None, season or None)
    visit.pause()
    return built
