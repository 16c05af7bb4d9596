"""Wins, draws and losses."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.game import DRAW, LOSS, WIN, Game


@dataclass(slots=True)
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    last_played: int | None = None

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, outcome: float, played_at: int) -> None:
        if outcome == LOSS:
            self.losses += 1
        elif outcome == WIN:
            self.wins += 1
        else:
            self.draws += 1
        self.last_played = played_at


def records_of(games: Iterable[Game]) -> dict[int, Record]:
    """First place alone is a win, a shared first place a draw, and any other place a loss."""
    records: dict[int, Record] = defaultdict(Record)
    for game in games:
        try:  # a duel, in half the time of the general way
            one, other = game.sides
            (first_id,), (second_id,) = one.players, other.players
        except ValueError:
            firsts = [side.place for side in game.sides].count(1)
            for side in game.sides:
                outcome = LOSS if side.place > 1 else WIN if firsts == 1 else DRAW
                for player in side.players:
                    records[player].add(outcome, game.played_at)
            continue
        first, second = records[first_id], records[second_id]
        first.last_played = second.last_played = game.played_at
        if other.place > 1:
            first.wins += 1
            second.losses += 1
        elif one.place > 1:
            first.losses += 1
            second.wins += 1
        else:
            first.draws += 1
            second.draws += 1
    return dict(records)


def records_plus(records: dict[int, Record], games: Iterable[Game]) -> dict[int, Record]:
    """These records with later games added."""
    added = records_of(games)
    for player in added.keys() & records.keys():
        new, old = added[player], records[player]
        new.wins += old.wins
        new.draws += old.draws
        new.losses += old.losses
    return records | added


def records_against(player: int, games: Iterable[Game]) -> dict[int, Record]:
    """How often the player finished ahead of, level with and behind each opponent."""
    records: dict[int, Record] = defaultdict(Record)
    for game in (game for game in games if game.involves(player)):
        own = game.side_of(player)
        for side in game.sides:
            for opponent in side.players if side != own else ():
                records[opponent].add(own.outcome_against(side), game.played_at)
    return dict(records)


def records_with(player: int, games: Iterable[Game]) -> dict[int, Record]:
    """The player's record beside each partner."""
    records: dict[int, Record] = defaultdict(Record)
    for game in (game for game in games if game.involves(player)):
        outcome = game.outcome_for(player)
        for partner in game.side_of(player).players:
            if partner != player:
                records[partner].add(outcome, game.played_at)
    return dict(records)
