"""One challenge as it stands, with what is at stake."""

from dataclasses import dataclass, replace

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.queries.base import LeagueInfo
from bot.queries.ratings.versus import Versus, versus_of
from bot.rules.challenges import ChallengeId, Status
from bot.rules.competitions.challenge_ladder.facts import LadderChallenge
from bot.rules.competitions.challenge_ladder.state import ladder_of
from bot.rules.competitions.edition import Edition
from bot.store import challenges
from bot.store.challenges import Challenge


@dataclass(frozen=True)
class OnLadder:
    edition: Edition
    challenge: LadderChallenge
    places: tuple[int | None, ...] = ()  # of the challenger and the opponent, now
    declining_forfeits: bool = False
    missed: tuple[int, ...] = ()  # who forfeited


@dataclass(frozen=True)
class ChallengeCard:
    info: LeagueInfo
    id: ChallengeId
    challenger: int
    opponent: int
    status: Status
    made_at: int
    due_at: int  # for the answer, and then for the game
    match: int | None = None
    versus: Versus | None = None  # while it is still to be played
    ladder: OnLadder | None = None


async def read_card(context: LeagueContext, which: ChallengeId) -> ChallengeCard | None:
    """None if the league has no such challenge."""
    snapshot, now = await context.snapshot(), context.now()
    if which.edition:
        edition = snapshot.facts.editions.get(which.edition)
        if not (edition and edition.ladder.challenges[which.number - 1 :]):
            return None
        card = await compute(ladder_card, snapshot, which)
    else:
        async with context.store.read() as db:
            found = await challenges.get(db, context.league.id, which.number)
        if found is None:
            return None
        card = friendly_card(LeagueInfo.of(snapshot), found, now)
    if not card.status.is_live:
        return card
    sides = (card.challenger,), (card.opponent,)
    return replace(card, versus=await compute(versus_of, snapshot, *sides, now))


def friendly_card(info: LeagueInfo, found: Challenge, now: int) -> ChallengeCard:
    which, status = ChallengeId(0, found.number), found.status_at(now)
    return ChallengeCard(
        info, which, *found.players, status, found.made_at, found.due_at, found.result_id
    )


def ladder_card(snapshot: Snapshot, which: ChallengeId) -> ChallengeCard:
    state, info = snapshot.competitions.states[which.edition], LeagueInfo.of(snapshot)
    found = state.edition.ladder.challenges[which.number - 1]
    card = ChallengeCard(info, which, *found.players, Status.CANCELLED, found.at, found.due_at)
    if not state.stages:  # the ladder was cancelled
        return replace(card, ladder=OnLadder(state.edition, found))
    ladder = ladder_of(state.stages[0])
    fixture, places = ladder.fixtures.get(which.number), map(ladder.places.get, found.players)
    missed = tuple(each.player for each in fixture.absences) if fixture else ()
    return replace(
        card,
        status=ladder.status(which.number),
        match=fixture.games[0].id if fixture and fixture.games else None,
        ladder=OnLadder(state.edition, found, tuple(places), ladder.rules.forfeits, missed),
    )
