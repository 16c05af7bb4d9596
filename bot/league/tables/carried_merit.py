"""Merit that was imported from a ratings file."""

from bisect import bisect_right
from decimal import Decimal

from bot.league.base.snapshot import Snapshot
from bot.rules.game import BEGINNING, Moment
from bot.rules.merit import merit_of, merit_year, year_span
from bot.rules.rulebook import Merit


def carried_merit(snapshot: Snapshot, rules: Merit, year: int) -> dict[int, Decimal]:
    """The year's total merit of each player who has imported merit in it.

    A dated figure is the total as published, so the games up to then are in it already.
    """
    totals: dict[int, Decimal] = {}
    since: dict[int, Moment] = {}
    for each in sorted(snapshot.facts.set_ratings, key=lambda each: each.adjustment.moment):
        if each.merit and merit_year(rules, each.merit_at or 0, snapshot.zone) == year:
            is_dated = each.kind == "realignment"
            totals[each.player_id] = Decimal(each.merit)
            since[each.player_id] = each.adjustment.moment if is_dated else BEGINNING
    for standings in snapshot.by_season.values() if totals else ():
        if own := standings.rules.merit:
            ratings = standings.ratings
            first, last = (
                bisect_right(ratings.games, (at,)) for at in year_span(own, year, snapshot.zone)
            )
            for step in map(ratings.step, range(first, last)):
                for player, earned in merit_of(own, standings.rules.results, step).items():
                    if player in totals and step.game.moment > since[player]:
                        totals[player] += earned
    return totals
