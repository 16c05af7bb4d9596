"""What a friendly challenge and a ladder challenge have in common."""

from enum import StrEnum
from typing import NamedTuple

from bot.rules.game import DAY

# How long before a challenge its game can be dated: one played "today" has no exact time.
DATING_SLACK = DAY


class ChallengeId(NamedTuple):
    edition: int  # of its ladder; 0 for a friendly
    number: int


class Status(StrEnum):
    OPEN = "open"  # not answered yet
    ACCEPTED = "accepted"
    PLAYED = "played"
    DECLINED = "declined"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    # Only on a ladder.
    WAITING = "waiting"  # behind another challenge to the same player
    OVERDUE = "overdue"  # left to the organizers
    FORFEITED = "forfeited"

    @property
    def is_live(self) -> bool:
        return self in (Status.WAITING, Status.OPEN, Status.ACCEPTED, Status.OVERDUE)
