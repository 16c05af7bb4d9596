"""The `[queue]` section of a rules file, and the size of a queue's games."""

import re
from typing import Literal, NamedTuple

from pydantic import Field

from bot.rules.errors import Refusal
from bot.rules.model import Section
from bot.rules.ratings.definitions import LARGEST_SIDE, MOST_SIDES

SidesBy = Literal["even", "random", "captains"]


class QueueRules(Section):
    sides: SidesBy = "even"
    ready_minutes: int = Field(default=2, ge=1, le=60)  # also for each pick of a captain
    idle_minutes: int = Field(default=60, ge=1, le=24 * 60)
    game_hours: int = Field(default=3, ge=1, le=24)


class Size(NamedTuple):
    """Two sides of one size, or a pod in which everyone plays alone."""

    sides: int
    side_size: int

    def __str__(self) -> str:
        return f"pod of {self.sides}" if self.is_pod else f"{self.side_size}v{self.side_size}"

    @property
    def is_pod(self) -> bool:
        return self.sides > 2

    @property
    def players(self) -> int:
        return self.sides * self.side_size

    @property
    def room(self) -> tuple[int, int]:
        """The places in the two groups that friends can share. A pod is one such group."""
        return (self.sides, 0) if self.is_pod else (self.side_size, self.side_size)


def parse_size(typed: str) -> Size:
    """Reads "2v2", or a pod's number of players."""
    text = typed.strip().lower()
    if found := re.fullmatch(r"([0-9]{1,3}) *(?:vs?\.?|x|on) *([0-9]{1,3})", text):
        size = Size(2, int(found[1]))
        if int(found[2]) != size.side_size:
            raise Refusal("A queue makes two sides of the same size, such as 2v2 or 5v5.")
    elif found := re.fullmatch(r"(?:pod(?: of)? *)?([0-9]{1,3})", text):
        size = Size(int(found[1]), 1)
    else:
        raise Refusal(
            f'I can\'t read "{typed}" as a size. Write it like 2v2, or 4 for a pod of four.'
        )
    if not (2 <= size.sides <= MOST_SIDES and 1 <= size.side_size <= LARGEST_SIDE):
        raise Refusal(
            f"A queue is for 1v1 to {LARGEST_SIDE}v{LARGEST_SIDE}, or a pod of 3 to {MOST_SIDES}."
        )
    return size
