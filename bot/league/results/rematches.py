"""Reporting a match's line-up again, with the places given by tapping buttons."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.results import reports
from bot.league.results.entries import EnteredSide, Entry
from bot.league.results.lifecycle import fetch
from bot.league.results.parties import player_of
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.ratings.definitions import Results
from bot.rules.sides import check_shape

# A button holds one character for each side of the match: its place, or one of these.
UNPLACED, DNF = "-", "0"
_PLACES = DNF + "123456789abcdefghijklmnopqrstuvw"


@dataclass(frozen=True)
class Rematch:
    """A match that is being reported again, and the places that have been given so far."""

    game: Game
    rules: Results
    own_side: int  # the index of the member's side
    places: str
    is_from_queue: bool = False  # then it is a queue's game, whose players are accounts

    @property
    def unplaced(self) -> list[int]:
        return [index for index, place in enumerate(self.places) if place == UNPLACED]

    @property
    def placed(self) -> list[int]:
        """The indexes of the sides that have a place, best first."""
        placed = (index for index, place in enumerate(self.places) if place != UNPLACED)
        return sorted(placed, key=lambda index: self.places[index])

    @property
    def as_before(self) -> str:
        return "".join(DNF if side.dnf else _PLACES[side.place] for side in self.game.sides)

    def with_next(self, side: int) -> str:
        """The places once this side has the next. Those that then need no tap are filled in."""
        place = len(self.placed) + 1
        places = self._with(side, _PLACES[place])
        is_decided = self.rules.winner_only or len(self.unplaced) == 2
        return places.replace(UNPLACED, _PLACES[place + 1]) if is_decided else places

    def with_rest_level(self) -> str:
        return self.places.replace(UNPLACED, _PLACES[len(self.placed) + 1])

    def with_rest_dnf(self) -> str:
        return self.places.replace(UNPLACED, DNF)

    def without_last(self) -> str:
        return self._with(self.placed[-1], UNPLACED)

    def entered(self, who: Callable[[int], Who]) -> list[EnteredSide]:
        """The sides to report, once each has its place."""
        last = 1 + sum(place != DNF for place in self.places)
        return [
            EnteredSide([*map(who, side.players)], _PLACES.index(place) or last, place == DNF)
            for side, place in zip(self.game.sides, self.places, strict=True)
        ]

    def _with(self, side: int, place: str) -> str:
        return self.places[:side] + place + self.places[side + 1 :]


async def begin(context: LeagueContext, number: int, places: str) -> Rematch:
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        game = (await fetch(db, snapshot, number)).game
    player, rules = player_of(snapshot, context.actor.user_id), snapshot.rules.results
    if player is None or not game.involves(player):
        raise Refusal(
            f"Only the players of match #{number} can report its rematch. "
            "For a game of your own, use /report or /placings."
        )
    check_shape(rules, [len(side.players) for side in game.sides])
    if len(places) != len(game.sides):  # none yet, or the match has been corrected since
        places = UNPLACED * len(game.sides)
    return Rematch(game, rules, game.sides.index(game.side_of(player)), places)


async def report(context: LeagueContext, rematch: Rematch, score: str | None) -> reports.Answer:
    sides = rematch.entered((await context.snapshot()).name)
    return await reports.report(context, Entry(sides, score), rematch_of=rematch.game.id)
