"""Made-up editions of the circuit's seven titles: two finished of each, and one running."""

import random
import time

from bot.rules.competitions import entries
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.engine import play
from bot.rules.competitions.holders import Competitions
from bot.rules.game import DAY, LOSS, WIN, Duel, Game
from tests.rules.competitions.league import TITLES

SIZES = {"daimyo": 12, "raijin": 16, "csl-masters": 4}
RAIJIN_PLAYERS, RAIJIN_GAMES_LEFT = 64, 8


def editions(members, others):
    """Gives the editions and their games, which have no numbers yet.

    The members are half way through a Daimyō league of their own, and have the last games of a
    Raijin Cup of 64 to play. The other titles are played by the other players.
    """
    dice, made, games = random.Random(1), [], []
    for days_ago in 600, 350, 100:
        began = int(time.time()) - days_ago * DAY
        for key, title in TITLES.items():
            is_running = days_ago == 100
            seeds = dice.sample(others, SIZES.get(key, 32))
            if is_running and key == "daimyo":
                seeds = members
            elif is_running and key == "raijin":
                seeds = [*members, *others][:RAIJIN_PLAYERS]
            number = len(made) + 1
            blank = Edition(id=number, name=f"{key} {number}", title=key, definition=title)
            made.append(entries.start(blank, Competitions(made, games), seeds, began))
            games += _games(made[-1], dice, is_running, members)
    return made, games


def _games(edition, dice, is_running, members):
    games = []
    while fixtures := play(edition, tuple(games)).open_fixtures():
        if is_running and edition.title == "raijin":
            between_members = [each for each in fixtures if {*each.players} <= {*members}]
            left = between_members[:RAIJIN_GAMES_LEFT]
            fixtures = [each for each in fixtures if each not in left]
        elif is_running:
            fixtures = fixtures[: len(fixtures) // 2 + 1]
        for fixture in fixtures:
            at, outcome = edition.started_at + 3600 * (len(games) + 1), dice.choice((WIN, LOSS))
            score = (3, 1) if outcome == WIN else (1, 3)
            games.append(Game(at, 0, Duel(*fixture.players, outcome, score).sides, fixture.id))
        if is_running:
            break
    return games
