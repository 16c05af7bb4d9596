"""Wins, draws and losses."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.game import Game


@dataclass(slots=True)
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    last_played: int | None = None

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


def records_of(games: Iterable[Game]) -> dict[int, Record]:
    """First place alone is a win, a shared first place a draw, and any other place a loss."""
    records: dict[int, Record] = defaultdict(Record)
    for game in games:
        played_at, sides, leaders = game.played_at, game.sides, 0
        for side in sides:
            if side.place == 1:
                leaders += 1
        for side in sides:
            for player in side.players:
                record = records[player]
                record.last_played = played_at
                if side.place > 1:
                    record.losses += 1
                elif leaders == 1:
                    record.wins += 1
                else:
                    record.draws += 1
    return dict(records)


def records_against(player: int, games: Iterable[Game]) -> dict[int, Record]:
    """How often the player finished ahead of, level with and behind each opponent."""
    records: dict[int, Record] = defaultdict(Record)
    for game in [game for game in games for side in game.sides if player in side.players]:
        own = game.side_of(player)
        for side in game.sides:
            for opponent in side.players if side != own else ():
                record = records[opponent]
                record.last_played = game.played_at
                record.wins += own.place < side.place
                record.draws += own.place == side.place
                record.losses += own.place > side.place
    return dict(records)
