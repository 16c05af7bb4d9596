"""What a meeting is for, as it stands today. Nothing of this is stored."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.news import up_next
from bot.rules.challenges import Status
from bot.rules.competitions.challenge_ladder.state import is_ladder, running_ladder
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.state import EditionState
from bot.rules.game import FixtureId
from bot.rules.meetings import Meeting
from bot.rules.once import kept_with_subject


class Ending(StrEnum):
    PLAYED = "played"
    FORFEITED = "forfeited"
    WITHDRAWN = "withdrawn"
    REDRAWN = "redrawn"
    CANCELLED = "cancelled"
    REMOVED = "removed"
    EXPIRED = "expired"
    UNANSWERED = "unanswered"


ENDINGS = {
    Ending.PLAYED: "It has been played.",
    Ending.FORFEITED: "It has been decided by a forfeit.",
    Ending.WITHDRAWN: "One of the two has withdrawn.",
    Ending.REDRAWN: "The draw has changed, and this is no longer their fixture.",
    Ending.CANCELLED: "It has been cancelled.",
    Ending.REMOVED: "One of the two is no longer in the league.",
    Ending.EXPIRED: "The challenge has expired.",
    Ending.UNANSWERED: "The challenge has yet to be accepted.",
}
_CHALLENGE_ENDINGS = {
    Status.ACCEPTED: None,
    Status.PLAYED: Ending.PLAYED,
    Status.EXPIRED: Ending.EXPIRED,
}


class Matchup(NamedTuple):
    """A fixture or a challenge between two players."""

    subject: str
    players: tuple[int, int]
    name: str  # like "Spring Cup, Final"
    ending: Ending | None = None  # None while it is to be played
    deadline: int | None = None
    fixture: Fixture | None = None  # a friendly challenge has none

    def opponent_of(self, player: int) -> int:
        return self.players[self.players[0] == player]


def fixture_key(fixture_id: FixtureId) -> str:
    return "-".join(["fixture", *(str(int(part)) for part in fixture_id)])


def challenge_key(number: int) -> str:
    return f"challenge-{number}"


def challenge_number(subject: str) -> int | None:
    kind, _, number = subject.partition("-")
    return int(number) if kind == "challenge" else None


def matchup_of(snapshot: Snapshot, meeting: Meeting) -> Matchup:
    if number := challenge_number(meeting.subject):
        return of_challenge(snapshot, number, meeting.players, meeting.challenge)
    edition, stage, number, position, title_match = map(int, meeting.subject.split("-")[1:])
    state = snapshot.competitions.states.get(edition)
    slot = FixtureId(edition, stage, number, position, title_match > 0)
    if state and (fixture := _by_pair(state).get(_pairing(slot, meeting.players))):
        return of_fixture(snapshot, state, fixture)
    is_drawn = state and state.stages and not is_ladder(state.edition)
    ending = Ending.REDRAWN if is_drawn else Ending.CANCELLED
    return Matchup(meeting.subject, meeting.players, state.edition.name if state else "", ending)


def of_fixture(snapshot: Snapshot, state: EditionState, fixture: Fixture) -> Matchup:
    first, second = fixture.players
    return Matchup(
        fixture_key(fixture.id),
        (first, second),
        f"{state.edition.name}, {fixture.round_name}",
        _ending(snapshot, state, fixture),
        state.deadline(fixture.id),
        fixture,
    )


def of_challenge(
    snapshot: Snapshot, number: int, players: tuple[int, int], status: Status | None
) -> Matchup:
    ending = _CHALLENGE_ENDINGS.get(status or Status.CANCELLED, Ending.CANCELLED)
    if not ending and (snapshot.standings.removed & {*players} or players[0] == players[1]):
        ending = Ending.REMOVED
    return Matchup(challenge_key(number), players, "Challenge", ending)


def to_play(snapshot: Snapshot, player: int) -> list[Matchup]:
    """A player's fixtures, the earliest round first."""
    history = snapshot.competitions
    fixtures = sorted(history.open_fixtures(player), key=lambda each: each.id.round)
    found = [of_fixture(snapshot, history.states[each.id.edition], each) for each in fixtures]
    return [each for each in found if not each.ending]


def next_fixtures(snapshot: Snapshot) -> list[Matchup]:
    """Those that are both their players' next in a competition."""
    running = (state for state in snapshot.competitions.states.values() if state.is_running)
    found = [of_fixture(snapshot, state, each) for state in running for each in up_next(state)]
    return [each for each in found if not each.ending]


@kept_with_subject
def _by_pair(state: EditionState) -> dict[tuple[FixtureId, frozenset[int]], Fixture]:
    return {_pairing(each.id, each.players): each for each in state.fixtures}


def _pairing(slot: FixtureId, players: Iterable[int]) -> tuple[FixtureId, frozenset[int]]:
    """A pair keep their meeting when a redraw moves them within their round."""
    return slot._replace(position=0), frozenset(players)


def _ending(snapshot: Snapshot, state: EditionState, fixture: Fixture) -> Ending | None:
    if fixture.state is FixtureState.DECIDED:
        return Ending.PLAYED
    if fixture.state is FixtureState.WAITING:
        return Ending.REDRAWN
    if fixture.state is not FixtureState.OPEN:
        has_left = not state.edition.withdrawn.isdisjoint(fixture.players)
        is_ruled = any(each.fixture_id == fixture.id for each in state.edition.forfeits)
        return Ending.WITHDRAWN if has_left and not is_ruled else Ending.FORFEITED
    # An agreed time would not stop it from being forfeited for want of an answer.
    if (ladder := running_ladder(state)) and ladder.status(fixture.id.round) is Status.OPEN:
        return Ending.UNANSWERED
    return Ending.REMOVED if snapshot.standings.removed & {*fixture.players} else None
