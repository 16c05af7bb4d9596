"""A meeting: how two players arrange to play a fixture or a challenge."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.rules.challenges import Status
from bot.rules.game import HOUR

MOST_TIMES = 3
REMINDER_SECONDS = HOUR
GRACE_SECONDS = 15 * 60  # before a no-show can be claimed

Ruling = Literal["forfeit", "uphold", "dismiss"]  # a friendly challenge has nothing to forfeit
Kind = Literal["offer", "accept", "cancel", "claim", "answer", "retract", Ruling]


class Step(NamedTuple):
    kind: Kind
    side: int | None  # who took it, as an index into the meeting's players
    at: int
    times: tuple[int, ...] = ()
    note: str | None = None


class Meeting(NamedTuple):
    """It belongs to one pair: if a fixture gets other players, they start a meeting afresh."""

    id: int
    subject: str  # the key of the fixture or challenge
    players: tuple[int, int]
    agreed_for: int | None = None
    step_count: int = 0
    changed_at: int | None = None
    challenge: Status | None = None  # of the friendly challenge that it is for


def open_offer(steps: Sequence[Step]) -> Step | None:
    """The offer that waits for an answer. A time agreed earlier stands until it is accepted."""
    return _still_open(steps, "offer", ("accept", "cancel", "claim", "forfeit"))


def open_claim(steps: Sequence[Step]) -> Step | None:
    """The no-show claim that waits for an organizer. Agreeing a new time drops it."""
    return _still_open(steps, "claim", ("accept", "retract", "forfeit", "uphold", "dismiss"))


def _still_open(steps: Sequence[Step], kind: Kind, closers: tuple[Kind, ...]) -> Step | None:
    last = next((step for step in reversed(steps) if step.kind in (kind, *closers)), None)
    return last if last and last.kind == kind else None
