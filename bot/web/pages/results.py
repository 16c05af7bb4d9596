"""A season's results, day by day."""

from functools import partial

from bot.queries.site.results import by_day, edition_of, games_of, newest_first
from bot.web.responses import Content
from bot.web.routes import Tab, page
from bot.web.visit import Visit


@page("results", Tab(2, "Results"))
def results(visit: Visit, season: int = 0, page: int = 1) -> Content:
    snapshot = visit.snapshot
    season = snapshot.season_number(season or None)
    games = games_of(snapshot, season)
    shown = newest_first(snapshot, games, page)
    return visit.html(
        "results.html",
        season=season,
        decimals=snapshot.by_season[season].rules.rating.decimals,
        total=len(games),
        page=shown,
        days=by_day(snapshot, season, shown),
        edition_of=partial(edition_of, snapshot),
    )
