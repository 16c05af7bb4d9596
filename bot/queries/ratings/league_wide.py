"""The league's ratings day by day, and the ratings that organizers have set."""

from bot.league.base.snapshot import Snapshot
from bot.queries.paging import Page
from bot.rules.days import DaySummary, playing_days, summarise
from bot.store.adjustments import SetRating


def day_by_day(snapshot: Snapshot, number: int, size: int) -> Page[DaySummary]:
    """The open season's playing days, newest first."""
    ratings, removed = snapshot.standings.ratings, snapshot.standings.removed
    page = Page(playing_days(ratings.games, snapshot.zone)[::-1], number, size)
    return page.map(lambda day: summarise(ratings, day, removed))


def set_ratings(
    snapshot: Snapshot, player: int, number: int, size: int
) -> Page[tuple[SetRating, float]]:
    """Each with the rating that it replaced. The player's own come first, then the newest."""
    newest_first = snapshot.facts.set_ratings[::-1]
    ordered = sorted(newest_first, key=lambda each: each.player_id != player)
    return Page(ordered, number, size).map(lambda each: (each, _rating_before(snapshot, each)))


def _rating_before(snapshot: Snapshot, change: SetRating) -> float:
    player, moment = change.player_id, change.adjustment.moment
    season = snapshot.season_at((change.holds_at, change.holds_after + 1))
    ratings = snapshot.by_season[season.number].ratings
    known = [(season.opens, ratings.setup.first_rating(player).value)]
    played = [i for i in ratings.indexes_of(player) if ratings.games[i].moment <= moment]
    known += [(ratings.games[i].moment, ratings.step(i).after(player)) for i in played[-1:]]
    all_set = snapshot.facts.set_ratings
    known += [
        (each.adjustment.moment, each.rating)
        for each in all_set[: all_set.index(change)]
        if each.player_id == player and each.adjustment.moment <= moment
    ]
    return max(reversed(known), key=lambda each: each[0])[1]
