"""What a rating system must provide. Its settings are the `[rating]` section of a rules file."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import Field

from bot.rules.game import Game, Side
from bot.rules.model import Section
from bot.rules.numbers import exact
from bot.rules.ratings.base import Rating, RatingChange, Ratings, Setup, expected_score
from bot.rules.ratings.definitions import MAX_RATING, Count, Results
from bot.rules.ratings.working import PlayerWorking


class RatingModel(Section):
    """A rating system with a league's settings for it."""

    duels_only: ClassVar[bool] = True  # or it takes any number of sides, of any size
    rates_draws: ClassVar[bool] = True
    uses_score_factors: ClassVar[bool] = False

    start: float = Field(ge=0, le=MAX_RATING)
    decimals: int = Field(default=0, ge=0, le=3)
    equal_within: float = Field(default=0.001, ge=0, le=1)

    @abstractmethod
    def rate(self, setup: Setup, games: list[Game], previous: Ratings | None) -> Ratings:
        """Rates games that are in order. `previous` only saves work: the answer is the same."""

    def side_rating(self, members: Sequence[Rating]) -> Rating:
        return Rating(sum(each.value for each in members) / len(members))

    def win_chance(self, own: Rating, opponent: Rating) -> float:
        """The chance that one player, or one side, finishes ahead of another."""
        return expected_score(own.value, opponent.value)

    def aged(self, rating: Rating, time: int) -> Rating:
        """The rating at a later time, if its player has not played since."""
        return rating

    def is_provisional(self, rating: Rating) -> bool:
        return False

    def provisional_around(self, step: RatingChange, player: int) -> tuple[bool, bool]:
        """Whether a player's rating was provisional before a game, and after it."""
        before, after = step.ratings(player)
        return self.is_provisional(before), self.is_provisional(after)

    def side_ratings(self, step: RatingChange) -> dict[Side, Rating]:
        """Each side's rating before a game, in the order of their places."""
        before = step.everyone_before()
        return {
            side: self.side_rating([before[player] for player in side.players])
            for side in sorted(step.game.sides, key=lambda side: side.place)
        }

    def workings(self, step: RatingChange) -> list[PlayerWorking]:
        """Each player's change as weight × (score − expected), where it needs explaining."""
        return []

    def full_workings(self, step: RatingChange) -> list[PlayerWorking]:
        """With those that are too plain to be worth room on a card."""
        return self.workings(step)

    def explain(self, results: Results, step: RatingChange) -> object:
        """The working of one game as plain data, or None if there is none to show."""
        return None

    def conflict(self, results: Results) -> str | None:
        """Why these settings can't be used, by themselves or with these rules for results."""
        return None

    def new_rating(self) -> Rating:
        return Rating(self.start)

    def carry_over(self, rating: Rating, share: float) -> Rating:
        """A rating in a new season, which keeps `share` of its distance from the start."""
        start = exact(self.start)
        return Rating(float(start + exact(share) * (exact(rating.value) - start)))

    @property
    def has_deviation(self) -> bool:
        return self.new_rating().deviation is not None

    @property
    def settable(self) -> "Settable | None":
        """The rules for setting a rating, if the system allows it."""
        return None

    @property
    def starts_level(self) -> bool:
        """Whether everyone starts each season level, with no rating set or carried over."""
        return self.settable is None

    @property
    def pair_cap(self) -> int | None:
        """The most games that those between two players count as."""
        return None

    @property
    def grouping_hours(self) -> int | None:
        """A player's games within so many hours are rated together."""
        return None


class Settable(RatingModel):
    """A system in which an organizer can give a player a rating."""

    lock_after_games: Count = 2
    set_ratings_hold_from: Literal["then", "start"] = "then"

    @property
    def settable(self) -> "Settable":
        return self
