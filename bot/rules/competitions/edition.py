"""The stored facts of one competition. Everything else is derived from them and its games."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Self

from pydantic import ConfigDict, Field, field_validator

from bot.rules.competitions.amounts import ZERO, Points, SignedPoints
from bot.rules.competitions.challenge_ladder.facts import LadderFacts
from bot.rules.competitions.definitions import Format, Title
from bot.rules.competitions.fixtures import Pairing
from bot.rules.competitions.stages import MOST_ENTRANTS
from bot.rules.competitions.swiss.facts import SwissFacts
from bot.rules.errors import Refusal
from bot.rules.game import DAY, FixtureId
from bot.rules.model import Section


class Status(StrEnum):
    """Being finished is not stored: a correction can undo it."""

    OPEN = "open"
    STARTED = "started"
    CANCELLED = "cancelled"
    RECORDED = "recorded"


class Forfeit(Section):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    fixture_id: FixtureId = Field(alias="slot")  # its key in databases and exports
    missed: tuple[int, ...] = Field(min_length=1, max_length=2)
    at: int
    notice: bool = False
    goes_on: int | None = None  # after a double forfeit outside a round robin


class Withdrawal(Section):
    """Forfeits every fixture of the player's that nothing else decides."""

    player: int
    at: int
    notice: bool = True
    stage: int = 0  # the first in which they rank below those who stayed
    is_removal: bool = False  # from a challenge ladder, for as long as they are out of the league


class Bonus(Section):
    """Points added to a player's in a stage's table. A penalty is negative."""

    player: int
    stage: int
    points: SignedPoints


class Deadline(Section):
    stage: int
    round: int
    at: int
    set_at: int | None = None

    @property
    def reminds_at(self) -> int:
        """A day before, or halfway there if it was set less than two days ahead."""
        return self.at - (DAY if self.set_at is None else min(DAY, (self.at - self.set_at) // 2))


class Placing(Section):
    player: int
    place: int = Field(ge=1)
    points: Points | None = None  # instead of what the place pays


class Follows(Section):
    """The run of a nonstop title whose end opened this one."""

    run: int
    confirmed_at: int  # when that end became known


class Series(Section):
    """The series that a one-off competition is a night of, and how it pays."""

    id: int = Field(ge=1)
    name: str = Field(min_length=1, max_length=100)
    # What each place pays. Without any, a night pays its match points.
    places: tuple[Points, ...] = Field(default=(), max_length=MOST_ENTRANTS)
    turning_up: Points = ZERO
    best: int | None = Field(default=None, ge=1)  # how many of a player's nights count


class Edition(Section):
    id: int
    name: str
    title: str | None = None  # a title's key; a one-off competition has none
    definition: Format
    status: Status = Status.OPEN
    started_at: int | None = None
    entered_at: int | None = None  # when it was started or recorded here, whatever its dates
    follows: Follows | None = None
    previous: int | None = None  # the edition whose entrants and format it took over
    series: Series | None = None
    entrants: tuple[int, ...] = ()  # in seed order, once started
    cap: int | None = Field(default=None, ge=1)  # entrants beyond it are the waiting list
    has_check_in: bool = False  # one is under way
    holder: int | None = None  # at the start; sits out until the title match, if there is one
    # Whether the holder came from earlier editions, and so follows corrections to them.
    inherits_holder: bool = False
    is_vacated: bool = False  # the organizer declared the title vacant
    first_stage: int = 0  # the stages before it were played elsewhere and gave the seeds
    pairings: tuple[tuple[Pairing, ...], ...] = ()  # the organizer's rounds for the first stage
    swiss: tuple[SwissFacts, ...] = ()  # for each Swiss stage that has any
    ladder: LadderFacts = LadderFacts()  # of a challenge ladder
    deadlines: tuple[Deadline, ...] = ()
    forfeits: tuple[Forfeit, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    # The first stage in which a forfeit counts in head-to-head and a withdrawn player ranks last.
    # It is None in an edition that the first release started, whose placings must not change.
    revised_from: int | None = None
    # Whether its round robins alternate home and away. Those of the first release keep their draw.
    balances_sides: bool = False
    ended_at: int | None = None  # of a recorded edition
    placings: tuple[Placing, ...] = ()  # of a recorded edition

    @field_validator("definition")
    @classmethod
    def _keep_only_the_format(cls, definition: Format) -> Format:
        return definition.format if isinstance(definition, Title) else definition

    @property
    def dated(self) -> int | None:
        """The time by which a title's editions are ordered."""
        return self.ended_at if self.status is Status.RECORDED else self.started_at

    @property
    def players(self) -> set[int]:
        """The entrants, the holder and those with a recorded placing."""
        holder = () if self.holder is None else (self.holder,)
        return {*self.entrants, *holder, *(placing.player for placing in self.placings)}

    @property
    def defender(self) -> int | None:
        """The holder, if they wait for a title match."""
        return self.holder if self.definition.title_match else None

    @property
    def withdrawn(self) -> set[int]:
        return {each.player for each in self.withdrawals}

    @property
    def table_stages(self) -> list[int]:
        """The indexes of the round robins that are played here."""
        stages = enumerate(self.definition.stages)
        return [index for index, stage in stages if stage.has_table and index >= self.first_stage]

    def is_revised(self, stage: int) -> bool:
        return self.revised_from is not None and stage >= self.revised_from

    def withdrawn_in(self, stage: int) -> frozenset[int]:
        """Those who can neither win this stage nor go on from it."""
        withdrawals = self.withdrawals if self.is_revised(stage) else ()
        return frozenset(each.player for each in withdrawals if each.stage <= stage)

    def bonuses_in(self, stage: int) -> dict[int, Fraction]:
        totals: dict[int, Fraction] = {}
        for each in self.bonuses:
            if each.stage == stage:
                totals[each.player] = totals.get(each.player, ZERO) + each.points
        return totals

    def swiss_in(self, stage: int) -> SwissFacts:
        stored = (each for each in self.swiss if each.stage == stage)
        return next(stored, None) or SwissFacts(stage=stage)

    def with_swiss(self, facts: SwissFacts) -> Self:
        others = [each for each in self.swiss if each.stage != facts.stage]
        return self.changed(swiss=[*others, facts])

    def changed(self, **changes: object) -> Self:
        return self.model_validate({**dict(self), **changes})

    def remapped(self, new_ids: Mapping[int, int]) -> Self:
        """With players' ids replaced, as when two players turn out to be one."""

        def new(player: int | None) -> int | None:
            return None if player is None else new_ids.get(player, player)

        seated = {*self.entrants, *(placing.player for placing in self.placings)}
        if self.defender is not None and not self.placings:
            seated.add(self.defender)
        played = self.status in (Status.STARTED, Status.RECORDED)
        if played and len(set(map(new, seated))) < len(seated):
            raise Refusal(f"Both players took part in {self.name}, so they can't be one player.")
        return self.changed(
            entrants=list(dict.fromkeys(map(new, self.entrants))),
            holder=new(self.holder),
            pairings=[[(new(a), new(b)) for a, b in pairs] for pairs in self.pairings],
            swiss=[each.remapped(new_ids) for each in self.swiss],
            ladder=self.ladder.remapped(new_ids),
            forfeits=[
                {**dict(each), "missed": list(map(new, each.missed)), "goes_on": new(each.goes_on)}
                for each in self.forfeits
            ],
            withdrawals=[{**dict(each), "player": new(each.player)} for each in self.withdrawals],
            bonuses=[{**dict(each), "player": new(each.player)} for each in self.bonuses],
            placings=[{**dict(each), "player": new(each.player)} for each in self.placings],
        )
