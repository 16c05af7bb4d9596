"""A league's queues and their games, and how they move on."""

from collections.abc import Container
from dataclasses import dataclass

from pydantic import BaseModel

from bot.rules.queue.definitions import QueueRules, Size
from bot.rules.queue.games import (
    UNDER_WAY,
    WAITS_FOR_PRESS,
    Entry,
    Phase,
    QueueGame,
    entry_of,
    parties,
)
from bot.rules.queue.splits import first_that_fill

ERASED_NAME = "Former player"


class Queue(BaseModel):
    id: int = 0  # until it is stored
    size: Size
    is_open: bool = True
    waiting: list[Entry] = []
    turns: int = 0  # how many have been given out
    post: int = 0  # raised to have the message posted again

    @property
    def is_live(self) -> bool:
        return self.is_open

    def close(self) -> None:
        self.is_open, self.waiting = False, []

    def new_entry(self, user_id: int, name: str, now: int) -> Entry:
        self.turns += 1
        return Entry(user_id=user_id, name=name, turn=self.turns, party=self.turns, active_at=now)


@dataclass
class Lobby:
    """A member is in at most one of its queues and games under way. Its methods change it."""

    rules: QueueRules
    now: int
    queues: list[Queue]  # one of each size, closed ones too
    games: list[QueueGame]  # those that are live, and any other that was asked for

    @property
    def open_queues(self) -> list[Queue]:
        return [queue for queue in self.queues if queue.is_open]

    @property
    def due_at(self) -> int | None:
        """When something next happens by the clock alone."""
        times = [self.lapses_at(entry) for queue in self.queues for entry in queue.waiting]
        times += filter(None, (game.due_at(self.rules) for game in self.games))
        return min(times, default=None)

    def lapses_at(self, entry: Entry) -> int:
        return entry.active_at + self.rules.idle_minutes * 60

    def queue_for(self, game: QueueGame) -> Queue:
        return next(queue for queue in self.queues if queue.size == game.size)

    def queue_of(self, user_id: int) -> Queue | None:
        return next((queue for queue in self.queues if entry_of(queue.waiting, user_id)), None)

    def game_of(self, user_id: int) -> QueueGame | None:
        return next((g for g in self.games if g.phase in UNDER_WAY and user_id in g.users), None)

    def has(self, user_id: int) -> bool:
        return bool(self.queue_of(user_id) or self.game_of(user_id))

    def drop(self, user_id: int) -> None:
        """Takes a member out of their queue or ready check. A game that has begun keeps them."""
        if queue := self.queue_of(user_id):
            queue.waiting = [each for each in queue.waiting if each.user_id != user_id]
        elif (game := self.game_of(user_id)) and game.phase is Phase.READY_CHECK:
            for entry in game.entries:
                entry.is_ready, entry.active_at = entry.user_id != user_id, self.now
            self._end_ready_check(game)

    def erase(self, user_id: int) -> None:
        """A game can't be reported without them, so it is called off."""
        self.drop(user_id)
        for game in self.games:
            if entry := entry_of(game.entries, user_id):
                entry.user_id, entry.name = 0, ERASED_NAME
                if game.is_live:
                    game.enter(Phase.CALLED_OFF, self.now)
        for entries in [q.waiting for q in self.queues] + [g.entries for g in self.games]:
            for entry in entries:
                entry.asks.pop(user_id, None)

    def expire(self) -> None:
        """Lapses old games and entries. A time ahead of a clock set back counts as now."""
        for game in self.games:
            game.since = min(game.since, self.now)
            if game.phase not in WAITS_FOR_PRESS and self._is_due(game):
                game.enter(Phase.LAPSED, self.now)
        for queue in self.queues:
            for entry in queue.waiting:
                entry.active_at = min(entry.active_at, self.now)
            queue.waiting = [each for each in queue.waiting if self.now < self.lapses_at(each)]

    def end_waits(self, listening_since: int, unposted: Container[int]) -> None:
        """Ends the ready checks and picks that are past their time, unless the bot is to blame.

        It is to blame if it could not hear presses all the time, or has not posted the game. The
        players then get the time again, as long as one of their entries would not have lapsed.
        """
        for game in self.games:
            if game.phase not in WAITS_FOR_PRESS or not self._is_due(game):
                continue
            is_recent = self.now < max(map(self.lapses_at, game.entries))
            if is_recent and game.id in unposted:
                game.since = self.now
            elif is_recent and listening_since > game.since:
                game.ask_again(self.now)
            elif game.phase is Phase.READY_CHECK:
                self._end_ready_check(game)
            else:
                game.enter(Phase.DRAWING, self.now)
        self.expire()  # the entries that have gone back

    def fill(self) -> None:
        """Begins a ready check for each game that the waiting players can fill."""
        for queue in self.open_queues:
            while chosen := _next_players(queue):
                queue.waiting = [each for each in queue.waiting if each not in chosen]
                self.games.append(QueueGame(size=queue.size, entries=chosen, since=self.now))
        for game in self.games:
            if game.phase is Phase.READY_CHECK and all(each.is_ready for each in game.entries):
                game.sides_by = self.rules.sides
                game.enter(Phase.DRAWING, self.now)

    def _is_due(self, game: QueueGame) -> bool:
        due_at = game.due_at(self.rules)
        return due_at is not None and due_at <= self.now

    def _end_ready_check(self, game: QueueGame) -> None:
        """Those who are ready go back to the queue, with the turn that they had."""
        game.enter(Phase.NOT_READY, self.now)
        if (queue := self.queue_for(game)).is_open:
            ready = (each for each in game.entries if each.is_ready)
            queue.waiting += [
                each.model_copy(update={"is_ready": False}, deep=True) for each in ready
            ]


def _next_players(queue: Queue) -> list[Entry]:
    waiting = parties(queue.waiting)
    chosen = first_that_fill([len(party) for party in waiting], queue.size.room)
    return [entry for index in chosen or () for entry in waiting[index]]
