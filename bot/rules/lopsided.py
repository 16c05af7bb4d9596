"""Worth a look: pairs whose results are one-sided."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.records import Record, records_against
from bot.rules.rulebook import WorthALook


class Lopsided(NamedTuple):
    winner: int
    loser: int
    record: Record  # the winner's
    newest_game: int


def lopsided_pairs(rules: WorthALook, games: list[Game]) -> list[Lopsided]:
    meetings: dict[tuple[int, int], list[Game]] = defaultdict(list)
    for game in games:
        for one, other in combinations(game.sides, 2):
            for first in one.players:
                for second in other.players:
                    meetings[(first, second) if first < second else (second, first)].append(game)
    return [
        Lopsided(winner, loser, record, max(game.id for game in met))
        for pair, met in meetings.items()
        if len(met) >= rules.min_games
        for winner, loser in (pair, pair[::-1])
        if (record := records_against(winner, met)[loser]).wins >= rules.win_share * len(met)
    ]
