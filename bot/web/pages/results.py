"""A season's results, day by day."""

from datetime import date
from functools import partial

from bot.queries.site.results import by_day, edition_of, games_of, newest_first, up_to_day
from bot.rules.errors import Refusal
from bot.web.responses import Content
from bot.web.routes import Tab, page
from bot.web.visit import Visit


@page("results", Tab(2, "Results"))
def results(visit: Visit, season: int = 0, until: str = "", page: int = 1) -> Content:
    snapshot = visit.snapshot
    season = snapshot.season_number(season or None)
    games = games_of(snapshot, season)
    last_day = _day(until) if until else None
    if last_day:
        games = up_to_day(snapshot, games, last_day)
    shown = newest_first(snapshot, games, page)
    return visit.html(
        "results.html",
        season=season,
        decimals=snapshot.by_season[season].rules.rating.decimals,
        until=last_day,
        total=len(games),
        page=shown,
        days=by_day(snapshot, season, shown),
        edition_of=partial(edition_of, snapshot),
    )


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal("In this address, until must be a day, such as 2026-01-31.") from None
