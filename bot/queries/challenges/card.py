"""One challenge as it stands, with what is at stake."""

from dataclasses import dataclass, replace

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.queries.base import LeagueInfo
from bot.queries.ratings.versus import Versus, versus_of
from bot.rules.challenges import ChallengeId, Status
from bot.store import challenges
from bot.store.challenges import Challenge


@dataclass(frozen=True)
class ChallengeCard:
    info: LeagueInfo
    id: ChallengeId
    challenger: int
    opponent: int
    status: Status
    made_at: int
    due_at: int | None  # for the answer, and then for the game
    match: int | None = None
    versus: Versus | None = None  # while it is still to be played


async def read_card(context: LeagueContext, which: ChallengeId) -> ChallengeCard | None:
    """None if it has gone with its players."""
    async with context.store.read() as db:
        found = await challenges.get(db, context.league.id, which.number)
    if found is None:
        return None
    return await compute(_with_stakes, await context.snapshot(), found, context.now())


def friendly_card(info: LeagueInfo, found: Challenge, now: int) -> ChallengeCard:
    which, status = ChallengeId(0, found.number), found.status_at(now)
    return ChallengeCard(
        info, which, *found.players, status, found.made_at, found.due_at, found.result_id
    )


def _with_stakes(snapshot: Snapshot, found: Challenge, now: int) -> ChallengeCard:
    card = friendly_card(LeagueInfo.of(snapshot), found, now)
    if not card.status.is_live:
        return card
    return replace(card, versus=versus_of(snapshot, (card.challenger,), (card.opponent,), now))
