"""Short ways to write histories. Players are the letters A, B, C…"""

from zoneinfo import ZoneInfo

from bot.files.presets import preset_text
from bot.rules.calendar import Dates
from bot.rules.game import BEGINNING, HOUR, WIN, Adjustment, Duel, Game
from bot.rules.ratings.base import Setup
from bot.rules.ratings.rate import rate
from bot.rules.rulebook import parse_rules
from bot.rules.standings import Standings

A, B, C, D, E = range(1, 6)


def rules(preset):
    return parse_rules(preset_text(preset))


def game(first, second, outcome=WIN, *, hour=0, score=None, fixture_id=None):
    return Game(int(hour * HOUR), 0, Duel(first, second, outcome, score).sides, fixture_id)


def rated(preset, games, starts=None, adjustments=()):
    book = rules(preset)
    given = [Adjustment(BEGINNING, player, rating) for player, rating in (starts or {}).items()]
    numbered = sorted(each._replace(id=number) for number, each in enumerate(games, 1))
    return rate(Setup(book.rating, book.results, [*given, *adjustments]), numbered)


def standings(preset, games, starts=None, ends=None, zone="UTC"):
    return Standings(rules(preset), rated(preset, games), Dates(starts, ends), ZoneInfo(zone))
