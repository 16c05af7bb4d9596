"""The tabs that are about the whole league: day by day, and ratings set by organizers."""

from bot.league.base.times import show_day
from bot.league.base.timestamps import timestamp
from bot.queries.paging import Page
from bot.queries.ratings.player import Profile
from bot.rules.days import DaySummary
from bot.store.adjustments import SetRating
from bot.views import text
from bot.views.message import Message
from bot.views.players.answers import given_rating
from bot.views.ratings.frame import framed

DAYS_PER_PAGE = 7
SET_RATINGS_PER_PAGE = 12


def days_tab(profile: Profile, page: Page[DaySummary]) -> Message:
    info, decimals, lines = profile.info, profile.info.rules.rating.decimals, []
    for day in page.items:
        top = text.rating(day.leading_rating, decimals, day.is_provisional)
        gain = text.signed(day.gain, decimals)
        lines.append(f"**{show_day(day.day)}** · {text.count(day.matches, 'match', 'matches')}")
        if day.leaders:
            lines.append(f"Top: {text.names(info, day.leaders, 2)} {top}")
        if day.top_gainers:
            lines.append(f"Gained most: {text.names(info, day.top_gainers, 2)} {gain}")
        lines.append("")
    return framed(profile, "days", lines[:-1] or ["No confirmed games this season."], page)


def timeline_tab(profile: Profile, page: Page[tuple[SetRating, float]]) -> Message:
    lines = ["Ratings set by organizers:"]
    for each, replaced in page.items:
        holds = "" if each.kind == "start" else f", as of {timestamp(each.holds_at)}"
        who, before = text.bold(profile.info, each.player_id), text.trimmed(replaced, 1)
        lines += [
            f"{who} from {before} to {given_rating(each)} ({each.kind}{holds})",
            text.aside(f"set {timestamp(each.set_at)}"),
        ]
    return framed(profile, "timeline", lines, page)
