"""The tabs that are about the whole league: day by day, and ratings set by organizers."""

from bot.league.snapshot import Snapshot
from bot.league.times import show_day
from bot.league.timestamps import timestamp
from bot.rules.days import playing_days, summarise
from bot.views import text
from bot.views.message import Message, Page
from bot.views.rating_page.frame import framed


def days(snapshot: Snapshot, player: int, number: int) -> Message:
    ratings, decimals = snapshot.standings.ratings, snapshot.rules.rating.decimals
    page, lines = Page(playing_days(ratings.games, snapshot.zone)[::-1], number, 7), []
    for day in (summarise(ratings, each, snapshot.standings.removed) for each in page.items):
        top, gain = text.rounded(day.leading_rating, decimals), text.signed(day.gain, decimals)
        lines.append(f"**{show_day(day.day)}** · {text.count(day.matches, 'match', 'matches')}")
        if day.leaders:
            lines.append(f"Top: {text.names(snapshot, day.leaders, 2)} {top}")
        if day.top_gainers:
            lines.append(f"Gained most: {text.names(snapshot, day.top_gainers, 2)} {gain}")
        lines.append("")
    return framed(snapshot, player, "days", lines[:-1] or ["No confirmed games this season."], page)


def timeline(snapshot: Snapshot, player: int, number: int) -> Message:
    newest_first = snapshot.facts.set_ratings[::-1]
    page = Page(sorted(newest_first, key=lambda each: each.player_id != player), number, 12)
    lines = ["Ratings set by organizers:"]
    for each in page.items:
        holds = "" if each.kind == "start" else f", from {timestamp(each.holds_at)}"
        who = text.bold(snapshot, each.player_id)
        lines += [
            f"{who} {text.trimmed(each.rating)} ({each.kind}{holds})",
            text.aside(f"set {timestamp(each.set_at)}"),
        ]
    return framed(snapshot, player, "timeline", lines, page)
