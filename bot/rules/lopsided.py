"""Worth a look: pairs whose results are one-sided."""

from collections import defaultdict
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.records import Record, records_of
from bot.rules.rulebook import WorthALook


class Lopsided(NamedTuple):
    winner: int
    loser: int
    record: Record  # the winner's
    newest_game: int


def lopsided_pairs(rules: WorthALook, games: list[Game]) -> list[Lopsided]:
    by_pair: dict[frozenset[int], list[Game]] = defaultdict(list)
    for game in games:
        by_pair[frozenset((game.first, game.second))].append(game)
    return [
        Lopsided(player, met[0].opponent_of(player), record, max(game.id for game in met))
        for met in by_pair.values()
        if len(met) >= rules.min_games
        for player, record in records_of(met).items()
        if record.wins >= rules.win_share * len(met)
    ]
