"""Where a challenge ladder stands: its places, each challenge's status, and who is in reach."""

from dataclasses import dataclass

from bot.rules.challenges import Status
from bot.rules.competitions.challenge_ladder.facts import LadderChallenge, LadderFacts
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder, ladder_places
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState
from bot.rules.game import DAY
from bot.rules.once import kept_with_subject, once


@dataclass(frozen=True, eq=False)
class LadderState:
    stage: StageState

    @property
    def rules(self) -> ChallengeLadder:
        assert isinstance(self.stage.definition, ChallengeLadder)
        return self.stage.definition

    @property
    def facts(self) -> LadderFacts:
        return self.stage.ladder

    @once
    def places(self) -> dict[int, int]:
        """Of those who are on it now, best first."""
        places = ladder_places(self.stage).items()
        return {player: place for player, place in places if player not in self.stage.withdrawn}

    @once
    def fixtures(self) -> dict[int, Fixture]:
        """By the challenge's number."""
        return {each.id.round: each for each in self.stage.fixtures}

    @once
    def live(self) -> dict[int, LadderChallenge]:
        numbered = enumerate(self.facts.challenges, 1)
        return {number: each for number, each in numbered if self.status(number).is_live}

    @once
    def in_time(self) -> dict[int, LadderChallenge]:
        """The live ones that are not overdue. Only these hold anyone up."""
        return {n: each for n, each in self.live.items() if self.status(n) is not Status.OVERDUE}

    def status(self, number: int) -> Status:
        challenge, fixture = self.facts.challenges[number - 1], self.fixtures.get(number)
        if fixture is None:
            is_dropped = challenge.step == "waiting" and self.facts.closed_at is not None
            return Status.CANCELLED if is_dropped else Status(challenge.step)
        if fixture.is_settled:
            return Status.PLAYED if fixture.games else Status.FORFEITED
        if challenge.step == "open":
            return Status.OPEN
        return Status.OVERDUE if challenge.due_at <= self.facts.as_of else Status.ACCEPTED

    def away(self, now: int) -> dict[int, int]:
        """Who is away, and until when."""
        return {a.player: a.ends for a in self.facts.aways if a.starts <= now < a.ends}

    def incoming(self, player: int) -> list[int]:
        return [number for number, each in self.in_time.items() if each.opponent == player]

    def in_reach(self, player: int, now: int) -> list[int]:
        """The nearest first. Those who are away are skipped."""
        away, above = self.away(now), list(self.places)[: self.places[player] - 1]
        return [each for each in reversed(above) if each not in away][: self.rules.reach]

    def meets_again_at(self, challenger: int, opponent: int) -> int:
        """A challenge that came to nothing holds back only the player who made it."""
        ends = [
            (self.fixtures[number].settled_at or 0) if each.has_fixture else each.due_at
            for number, each in enumerate(self.facts.challenges, 1)
            if each.players == (challenger, opponent)
            or (each.has_fixture and each.players == (opponent, challenger))
        ]
        return max(ends) + self.rules.rematch_days * DAY if ends else 0


@kept_with_subject
def ladder_of(stage: StageState) -> LadderState:
    return LadderState(stage)


def is_ladder(edition: Edition) -> bool:
    return isinstance(edition.definition.stages[0], ChallengeLadder)


def running_ladder(state: EditionState) -> LadderState | None:
    is_on = is_ladder(state.edition) and state.is_running and state.edition.ladder.closed_at is None
    return ladder_of(state.stages[0]) if is_on else None
