"""A season, day by day."""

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
    top_gainers: list[int]
    gain: float


def playing_days(games: list[Game], zone: ZoneInfo) -> list[PlayingDay]:
    days, start = [], 0
    for day, played in groupby(games, lambda game: local(game.played_at, zone).date()):
        end = start + sum(1 for _ in played)
        days.append(PlayingDay(day, range(start, end)))
        start = end
    return days


def summarise(ratings: Ratings, day: PlayingDay) -> DaySummary:
    system = ratings.setup.system
    morning, night = ratings.after(day.games.start), ratings.after(day.games.stop)
    gains = {player: night[player] - morning.get(player, system.start) for player in night}
    leaders, gainers = best(night, system.equal_within), best(gains, system.equal_within)
    return DaySummary(
        day.day, len(day.games), leaders, night[leaders[0]], gainers, gains[gainers[0]]
    )
