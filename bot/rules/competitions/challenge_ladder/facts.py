"""What is stored about a challenge ladder. Its games and forfeits are kept as any edition's."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.rules.model import Section

Time = Annotated[int, Field(ge=0, le=2**35)]
Step = Literal["waiting", "open", "accepted", "declined", "expired", "cancelled"]


class LadderChallenge(Section):
    challenger: int
    opponent: int
    at: Time
    step: Step
    due_at: Time  # for the answer, and then for the game; or when it ended without a fixture
    has_waited: bool = False
    is_extended: bool = False  # the bot could not take an answer, and gave more time
    is_forfeit: bool = False  # declining it, or not answering, was one

    @property
    def players(self) -> tuple[int, int]:
        return self.challenger, self.opponent

    @property
    def has_fixture(self) -> bool:
        return self.step in ("open", "accepted") or self.is_forfeit


class Join(Section):
    """A player goes to the bottom, after the start."""

    player: int
    at: Time
    after: int  # how many challenges had been made, to order things within a second
    left_at: Time | None = None  # if they had withdrawn


class Away(Section):
    player: int
    starts: Time
    ends: Time

    def time_between(self, start: int, end: int) -> int:
        return max(0, min(end, self.ends) - max(start, self.starts))


class IdleRule(Section):
    """The settings for slips as they were, so that changing them rewrites no places."""

    days: int = Field(ge=0, le=366)
    places: int = Field(ge=1)
    until: Time


class LadderFacts(Section):
    challenges: tuple[LadderChallenge, ...] = ()  # numbered from 1
    joins: tuple[Join, ...] = ()
    aways: tuple[Away, ...] = ()
    old_idle_rules: tuple[IdleRule, ...] = ()  # the oldest first
    as_of: Time = 0  # the rules have no clock: this says who is away or idle, and what is overdue
    closed_at: Time | None = None

    @property
    def players(self) -> set[int]:
        others: tuple[Join | Away, ...] = *self.joins, *self.aways
        return {each.player for each in others}.union(*(c.players for c in self.challenges))

    def changed(self, **changes: object) -> Self:
        return self.model_validate({**dict(self), **changes})

    def with_challenge(self, number: int, **changes: object) -> Self:
        challenges = list(self.challenges)
        challenges[number - 1] = challenges[number - 1].model_copy(update=changes)
        return self.changed(challenges=challenges)

    def with_cancelled(self, number: int, at: int) -> Self:
        """One that was overdue had already stopped putting off its players' slips."""
        old = self.challenges[number - 1]
        ended = at if old.step == "waiting" else min(at, old.due_at)
        return self.with_challenge(number, step="cancelled", due_at=ended, is_forfeit=False)

    def until(self, time: int) -> Self:
        """Enough to tell whether it was still running at an earlier instant."""
        return self.changed(closed_at=None) if (self.closed_at or time) > time else self

    def remapped(self, new_ids: Mapping[int, int]) -> Self:
        def new(fact: Section, *keys: str) -> dict[str, object]:
            old = dict(fact)
            return old | {key: new_ids.get(old[key], old[key]) for key in keys}

        return self.changed(
            challenges=[new(each, "challenger", "opponent") for each in self.challenges],
            joins=[new(each, "player") for each in self.joins],
            aways=[new(each, "player") for each in self.aways],
        )
