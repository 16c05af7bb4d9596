"""The tabs that are about the whole league: day by day, and ratings set by organizers."""

from bot.league.base.snapshot import Snapshot
from bot.league.base.times import show_day
from bot.league.base.timestamps import timestamp
from bot.rules.days import playing_days, summarise
from bot.rules.ratings.history import own_indexes
from bot.store.adjustments import SetRating
from bot.views import text
from bot.views.message import Message, Page
from bot.views.ratings.frame import framed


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
        holds = "" if each.kind == "start" else f", as of {timestamp(each.holds_at)}"
        who = text.bold(snapshot, each.player_id)
        before = text.trimmed(_rating_before(snapshot, each), 1)
        lines += [
            f"{who} from {before} to {text.trimmed(each.rating)} ({each.kind}{holds})",
            text.aside(f"set {timestamp(each.set_at)}"),
        ]
    return framed(snapshot, player, "timeline", lines, page)


def _rating_before(snapshot: Snapshot, change: SetRating) -> float:
    """The rating that an organizer's figure replaced."""
    player, moment = change.player_id, change.adjustment.moment
    season = snapshot.season_at((change.holds_at, change.holds_after + 1))
    ratings = snapshot.by_season[season.number].ratings
    known = [(season.opens, ratings.setup.carried.get(player, ratings.setup.system.start))]
    played = [i for i in own_indexes(ratings, player) if ratings.games[i].moment <= moment]
    known += [(ratings.games[i].moment, ratings.step(i).after(player)) for i in played[-1:]]
    all_set = snapshot.facts.set_ratings
    known += [
        (each.adjustment.moment, each.rating)
        for each in all_set[: all_set.index(change)]
        if each.player_id == player and each.adjustment.moment <= moment
    ]
    return max(reversed(known), key=lambda each: each[0])[1]
