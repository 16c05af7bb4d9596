"""Wins, draws and losses."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.game import LOSS, WIN, Game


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
    records: dict[int, Record] = defaultdict(Record)
    for game in games:
        played_at, (first_id, second_id, outcome, _) = game.played_at, game.duel
        first, second = records[first_id], records[second_id]
        first.last_played = second.last_played = played_at
        if outcome == WIN:
            first.wins += 1
            second.losses += 1
        elif outcome == LOSS:
            first.losses += 1
            second.wins += 1
        else:
            first.draws += 1
            second.draws += 1
    return dict(records)


def records_against(player: int, games: Iterable[Game]) -> dict[int, Record]:
    """The player's record against each opponent."""
    theirs = records_of(game for game in games if game.involves(player))
    return {
        opponent: Record(record.losses, record.draws, record.wins, record.last_played)
        for opponent, record in theirs.items()
        if opponent != player
    }
