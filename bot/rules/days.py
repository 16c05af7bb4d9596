"""A season, day by day."""

from collections.abc import Set
from datetime import date
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.calendar import local
from bot.rules.game import Game
from bot.rules.ranks import best
from bot.rules.ratings.base import Ratings


class PlayingDay(NamedTuple):
    day: date
    games: range  # indexes into the season's games


class DaySummary(NamedTuple):
    day: date
    matches: int
    leaders: list[int]
    leading_rating: float
    top_gainers: list[int]  # empty if nobody gained
    gain: float
    is_provisional: bool = False  # the leading rating


def playing_days(games: list[Game], zone: ZoneInfo) -> list[PlayingDay]:
    days, start = [], 0
    for day, played in groupby(games, lambda game: local(game.played_at, zone).date()):
        end = start + sum(1 for _ in played)
        days.append(PlayingDay(day, range(start, end)))
        start = end
    return days


def summarise(ratings: Ratings, day: PlayingDay, removed: Set[int] = frozenset()) -> DaySummary:
    within = ratings.setup.system.equal_within
    gains = {p: gain for p, gain in ratings.gains(day.games).items() if p not in removed}
    night = {p: rating for p, rating in ratings.after(day.games.stop).items() if p not in removed}
    leaders = best(night, within)
    gainers = best({player: gain for player, gain in gains.items() if gain > within}, within)
    top, most = max(night.values(), default=0), max(gains.values(), default=0)
    is_provisional = bool(leaders) and ratings.was_provisional(leaders[0], day.games.stop)
    return DaySummary(day.day, len(day.games), leaders, top, gainers, most, is_provisional)
