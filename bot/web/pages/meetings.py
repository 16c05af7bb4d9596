"""The agreed times, as a page and as a calendar feed."""

from bot.queries.meetings import agreed_times, upcoming
from bot.queries.paging import Page
from bot.rules.errors import Refusal
from bot.web import calendar
from bot.web.responses import Content
from bot.web.routes import Tab, page
from bot.web.visit import Visit

PAGE_ROWS = 50


@page("times", Tab(5, "Times", lambda league: bool(league.facts.editions or league.facts.agreed)))
def times(visit: Visit, page: int = 1) -> Content:
    shown = Page(upcoming(visit.snapshot, visit.now), page, PAGE_ROWS)
    return visit.html("times.html", times=shown)


@page("calendar.ics")
def feed(visit: Visit, player: int = 0) -> Content:
    if player and player not in visit.snapshot.players:
        raise Refusal("This league has no such player.")
    found = agreed_times(visit.snapshot)
    own = [each for each in found if not player or player in each.matchup.players]
    return Content(calendar.feed(visit.snapshot, own), calendar.TYPE)
