"""Agreed times, and meetings as their players and the organizers see them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.meetings import steps
from bot.league.meetings.matchups import Ending, Matchup, fixture_key, matchup_of, of_fixture
from bot.league.meetings.steps import Arrangement
from bot.queries.base import LeagueInfo
from bot.rules.game import HOUR, FixtureId, Game
from bot.rules.meetings import Meeting
from bot.rules.once import kept_with_subject
from bot.store import meetings

# A game stays among those to come for this long after its time.
UNDER_WAY_SECONDS = 3 * HOUR


class AgreedTime(NamedTuple):
    time: int
    meeting: Meeting
    matchup: Matchup


@dataclass(frozen=True)
class MeetingPage:
    info: LeagueInfo
    arrangement: Arrangement
    now: int
    thread_id: int | None


@kept_with_subject
def agreed_times(snapshot: Snapshot) -> list[AgreedTime]:
    """Of the games still to be played and those played lately, the earliest first."""
    found = (
        AgreedTime(each.agreed_for, each, matchup_of(snapshot, each))
        for each in snapshot.facts.agreed
        if each.agreed_for
    )
    # A challenge expires without a new revision, so its past time must not depend on that.
    return [each for each in found if each.matchup.ending in (None, Ending.PLAYED, Ending.EXPIRED)]


def upcoming(snapshot: Snapshot, now: int, edition: int | None = None) -> list[AgreedTime]:
    return [
        each
        for each in agreed_times(snapshot)
        if not each.matchup.ending and each.time > now - UNDER_WAY_SECONDS
        if edition is None or (each.matchup.fixture and each.matchup.fixture.id.edition == edition)
    ]


@kept_with_subject
def times_by_fixture(snapshot: Snapshot) -> dict[FixtureId, int]:
    found = agreed_times(snapshot)
    return {each.matchup.fixture.id: each.time for each in found if each.matchup.fixture}


def overdue(snapshot: Snapshot, edition: int, now: int) -> list[Matchup]:
    """A competition's open fixtures that are past their deadline."""
    state = snapshot.competitions.states[edition]
    found = (of_fixture(snapshot, state, each) for each in state.due_by(now))
    return [each for each in found if not each.ending]


def among(matchups: list[Matchup], fixture_ids: Collection[FixtureId]) -> list[Matchup]:
    return [each for each in matchups if each.fixture and each.fixture.id in fixture_ids]


async def meeting_page(context: LeagueContext, number: int) -> MeetingPage:
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        found = await steps.read(db, snapshot, number)
        thread_id = await meetings.thread(db, context.league.id, number)
    return MeetingPage(LeagueInfo.of(snapshot), found, context.now(), thread_id)


async def meeting_in(context: LeagueContext, channel_id: int | None) -> int | None:
    """The meeting whose thread this is."""
    async with context.store.read() as db:
        found = await meetings.of_thread(db, channel_id) if channel_id else None
    return found[1] if found and found[0] == context.league.id else None


async def thread_of(context: LeagueContext, game: Game) -> int | None:
    """The thread of the fixture that a game is for."""
    if not (game.fixture_id and context.league.fixture_threads):
        return None
    league_id, pair = context.league.id, (game.duel.first, game.duel.second)
    async with context.store.read() as db:
        meeting = await meetings.find(db, league_id, fixture_key(game.fixture_id), pair)
        return await meetings.thread(db, league_id, meeting.id) if meeting else None
