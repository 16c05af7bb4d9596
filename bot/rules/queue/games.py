"""A game that a queue has filled, from its ready check to its report."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from random import Random

from pydantic import BaseModel

from bot.rules.game import HOUR
from bot.rules.queue.definitions import QueueRules, SidesBy, Size
from bot.rules.queue.splits import Room, all_fit, most_even
from bot.rules.ratings.base import Rating
from bot.rules.ratings.model import RatingModel


class Entry(BaseModel):
    """A member in a queue or in a game. They need not be a player yet."""

    user_id: int
    name: str
    turn: int  # lower goes first
    party: int  # friends who stay together have the same
    active_at: int
    asks: dict[int, str] = {}  # the members whom this one has asked to stay together, with names
    is_ready: bool = False
    side: int | None = None
    is_captain: bool = False
    wants_off: bool = False


def parties(entries: Iterable[Entry]) -> list[list[Entry]]:
    """In turn. A party has the turn of its last member, so that no friend jumps the queue."""
    found: dict[int, list[Entry]] = {}
    for entry in sorted(entries, key=lambda each: each.turn):
        found.setdefault(entry.party, []).append(entry)
    return sorted(found.values(), key=lambda party: party[-1].turn)


def entry_of(entries: Iterable[Entry], user_id: int) -> Entry | None:
    return next((each for each in entries if each.user_id == user_id), None)


class Phase(StrEnum):
    READY_CHECK = "ready check"
    DRAWING = "drawing"  # waits for the bot to make the sides, or to work out their chance
    PICKING = "picking"
    PLAYING = "playing"
    REPORTED = "reported"
    TAKEN_BACK = "taken back"  # its report was cancelled or voided
    NOT_READY = "not ready"
    CALLED_OFF = "called off"
    LAPSED = "lapsed"


# Its players can't queue while a game is in one of these phases.
UNDER_WAY = Phase.READY_CHECK, Phase.DRAWING, Phase.PICKING, Phase.PLAYING
REPORTABLE = Phase.PLAYING, Phase.TAKEN_BACK
WAITS_FOR_PRESS = Phase.READY_CHECK, Phase.PICKING


class QueueGame(BaseModel):
    id: int = 0  # until it is stored
    size: Size
    entries: list[Entry]
    phase: Phase = Phase.READY_CHECK
    since: int  # when the phase, or the captain's turn, began
    started_at: int | None = None
    sides_by: SidesBy = "even"
    chance: float | None = None  # of the first of two sides
    match: int | None = None
    is_being_reported: bool = False  # by its buttons, within that transaction
    post: int = 0  # raised to have the message posted again, since an edit pings nobody

    @property
    def is_live(self) -> bool:
        return self.phase in UNDER_WAY or self.phase in REPORTABLE

    @property
    def users(self) -> list[int]:
        return [each.user_id for each in self.entries]

    @property
    def sides(self) -> list[list[Entry]]:
        """The players of each side, its captain first."""
        entries = sorted(self.entries, key=lambda each: not each.is_captain)
        return [[each for each in entries if each.side == n] for n in range(self.size.sides)]

    @property
    def unpicked(self) -> list[list[Entry]]:
        return parties(each for each in self.entries if each.side is None)

    @property
    def votes_needed(self) -> int:
        return self.size.players // 2 + 1

    @property
    def picking_side(self) -> int:
        """The smaller one. The first has the lower-rated captain, and picks when they are level."""
        first, second = self._room
        return 0 if first >= second else 1

    @property
    def choices(self) -> list[list[Entry]]:
        """The parties that the captain can pick, and still leave two full sides possible."""
        return [party for party in self.unpicked if self._can_place({self.picking_side: party})]

    def due_at(self, rules: QueueRules) -> int | None:
        if self.phase in WAITS_FOR_PRESS:
            return self.since + rules.ready_minutes * 60
        return self.since + rules.game_hours * HOUR if self.is_live else None

    def enter(self, phase: Phase, now: int) -> None:
        self.phase, self.since = phase, now

    def ask_again(self, now: int) -> None:
        """Pings the players again, and gives them the full time."""
        self.since = now
        self.post += 1

    def pick(self, party: list[Entry], now: int) -> None:
        _place(party, self.picking_side)
        self._next_pick(now)

    def draw(
        self, model: RatingModel, ratings: Mapping[int, Rating], dice: Random, now: int
    ) -> None:
        """Begins the picks, or else gives everyone a side and starts the game."""
        if self.size.side_size == 1:
            for side, entry in enumerate(self.entries):
                entry.side = side
        elif self.sides_by == "captains" and not any(self.sides):
            self._name_captains(ratings, dice)
            self._next_pick(now)
            if self.phase is Phase.PICKING:
                self.post += 1
                return
        if self.unpicked:
            self._split(ratings, dice)
        if not self.size.is_pod:
            rated = (model.side_rating([ratings[e.user_id] for e in side]) for side in self.sides)
            self.chance = model.win_chance(*rated)
        self.started_at = self.started_at or now
        self.enter(Phase.PLAYING, self.started_at)
        self.post += 1

    @property
    def _room(self) -> Room:
        first, second = (self.size.side_size - len(side) for side in self.sides)
        return first, second

    def _can_place(self, by_side: Mapping[int, list[Entry]]) -> bool:
        first, second = (free - len(by_side.get(n, ())) for n, free in enumerate(self._room))
        rest = (len(party) for party in self.unpicked if party not in by_side.values())
        return all_fit(rest, (first, second))

    def _next_pick(self, now: int) -> None:
        """Moves on to the next pick, and makes any pick that leaves no choice."""
        while len(choices := self.choices) == 1:
            _place(choices[0], self.picking_side)
        self.enter(Phase.PICKING if choices else Phase.DRAWING, now)

    def _name_captains(self, ratings: Mapping[int, Rating], dice: Random) -> None:
        """The highest-rated player, and the highest who can be on the other side."""
        party_of = {entry.user_id: party for party in self.unpicked for entry in party}
        shuffled = dice.sample(self.entries, len(self.entries))
        self.entries = sorted(shuffled, key=lambda each: -ratings[each.user_id].value)
        best, *others = self.entries
        rival = next(
            each
            for each in others
            if each.party != best.party
            and self._can_place({0: party_of[each.user_id], 1: party_of[best.user_id]})
        )
        for side, captain in enumerate((rival, best)):
            captain.is_captain = True
            _place(party_of[captain.user_id], side)

    def _split(self, ratings: Mapping[int, Rating], dice: Random) -> None:
        """Random sides are the even sides of random ratings."""
        is_random = self.sides_by == "random"
        value = {user: dice.random() if is_random else ratings[user].value for user in self.users}
        # Shuffled, or players with equal ratings would always be split the same way.
        rest = dice.sample(self.unpicked, len(self.unpicked))
        first, second = (sum(value[each.user_id] for each in side) for side in self.sides)
        values = [[value[each.user_id] for each in party] for party in rest]
        chosen = most_even(values, self._room[0], first - second)
        for index, party in enumerate(rest):
            _place(party, 0 if index in chosen else 1)


def _place(party: list[Entry], side: int) -> None:
    for entry in party:
        entry.side = side
