"""Merit: a yearly table that rewards playing, and beating, strong opponents."""

from bisect import bisect_left
from collections import defaultdict
from datetime import date
from decimal import Decimal
from operator import attrgetter
from zoneinfo import ZoneInfo

from bot.rules.calendar import instant, local
from bot.rules.numbers import exact
from bot.rules.ratings.base import RatingChange, Ratings
from bot.rules.ratings.definitions import Results
from bot.rules.rulebook import Merit


def merit_of(rules: Merit, results: Results, step: RatingChange) -> dict[int, Decimal]:
    """What each player earned from one game, by the losers' mean rating. A draw earns nothing."""
    sides = step.game.sides
    winners, runners_up, *_ = sorted(sides, key=attrgetter("place"))
    if winners.place == runners_up.place:
        return {}
    losers, total, offset = [], Decimal(0), 0
    for side in sides:
        for player in side.players:
            if side.place > 1:
                losers.append(player)
                total += exact(step.values[offset])
            offset += 2
    rule = results.rule_for(winners.score_against(runners_up))
    earned = total / len(losers) / rules.divisor * rule.winner_factor
    return dict.fromkeys(winners.players, earned) | dict.fromkeys(losers, earned * rule.consolation)


def merit_year(rules: Merit, seconds: int, zone: ZoneInfo) -> int:
    """A merit year is named after the calendar year it starts in."""
    moment = local(seconds, zone)
    return moment.year - (moment.month < rules.year_starts_month)


def year_span(rules: Merit, year: int, zone: ZoneInfo) -> tuple[int, int]:
    month = rules.year_starts_month
    return instant(date(year, month, 1), zone), instant(date(year + 1, month, 1), zone)


def merit_in_year(rules: Merit, ratings: Ratings, year: int, zone: ZoneInfo) -> dict[int, Decimal]:
    first, last = (bisect_left(ratings.games, (at,)) for at in year_span(rules, year, zone))
    known, so_far = ratings.subtotals.get((rules, year, zone), (first, {}))
    totals = defaultdict(Decimal, so_far)
    for index in range(max(known, first), last):
        for player, amount in merit_of(rules, ratings.setup.results, ratings.step(index)).items():
            totals[player] += amount
    ratings.subtotals[rules, year, zone] = last, dict(totals)
    return dict(totals)
