"""What the views ask of a rating system's wording."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from bot.queries.base import LeagueInfo
from bot.rules.ratings.base import RatingChange
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.model import RatingModel
from bot.views.text import count, trimmed

System = TypeVar("System", bound=RatingModel)


class Wording(ABC, Generic[System]):
    movement_note = ""  # under "Who moved you"
    level_start_warning = ""  # before a change to this system drops set and carried ratings

    def __init__(self, system: System) -> None:
        self.system = system

    @abstractmethod
    def how_it_works(self) -> list[str]: ...

    def rules_fields(self) -> list[tuple[str, list[str]]]:
        """The system's part of /rules: headings, and the lines under each."""
        lines = [f"Everyone starts at {trimmed(self.system.start)}.", *self.how_it_works()]
        if settable := self.system.settable:
            games = count(settable.lock_after_games, "game")
            lines.append(f"Organizers can set a rating until a player has {games}.")
        return [("Rating", lines)]

    def provisional_note(self) -> str:
        """What the ? after a rating means, in a system that has one."""
        return ""

    def working(self, info: LeagueInfo, step: RatingChange, results: Results) -> list[str]:
        """How a game's changes came about, for its card."""
        return []
