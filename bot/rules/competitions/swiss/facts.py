"""What is stored about one Swiss stage of an edition."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.rules.competitions.fixtures import Pairing
from bot.rules.model import Section

MOST_ROUNDS = 50

RoundNumber = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class SwissRound(Section):
    pairings: tuple[Pairing, ...]  # top table first; with colours, the first of a pair has white
    excused: tuple[int, ...] = ()  # they have the bye that they asked for
    at: int | None = None  # when it was paired; None if it came with the start of its stage

    @property
    def players(self) -> list[int]:
        return [*(p for pair in self.pairings for p in pair if p is not None), *self.excused]

    @model_validator(mode="after")
    def _check_players(self) -> Self:
        if not self.players:
            raise ValueError("a round must have players")
        return self


class ByeRequest(Section):
    player: int
    round: RoundNumber


class SwissFacts(Section):
    stage: int = 0
    # Empty while the stage has only its opening, which follows from the seeds or `pairings`.
    rounds: tuple[SwissRound, ...] = Field(default=(), max_length=MOST_ROUNDS)
    round_count: RoundNumber | None = None  # instead of the format's; ending early sets it too
    bye_requests: tuple[ByeRequest, ...] = ()

    @property
    def players(self) -> set[int]:
        paired = (player for each in self.rounds for player in each.players)
        return {*paired, *(each.player for each in self.bye_requests)}

    def asked_for_bye(self, number: int) -> set[int]:
        return {each.player for each in self.bye_requests if each.round == number}

    def changed(self, **changes: object) -> Self:
        return self.model_validate({**dict(self), **changes})

    def remapped(self, new_ids: Mapping[int, int]) -> Self:
        def new(player: int | None) -> int | None:
            return None if player is None else new_ids.get(player, player)

        requests = dict.fromkeys((new(each.player), each.round) for each in self.bye_requests)
        return self.changed(
            rounds=[
                {
                    "pairings": [(new(first), new(second)) for first, second in each.pairings],
                    "excused": list(map(new, each.excused)),
                    "at": each.at,
                }
                for each in self.rounds
            ],
            bye_requests=[{"player": player, "round": number} for player, number in requests],
        )
