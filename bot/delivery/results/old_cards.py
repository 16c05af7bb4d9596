"""Finds the latest cards whose figures or names a later change has made wrong."""

import hashlib

from bot.delivery.context import JobContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import counts_for
from bot.store import cards, outbox
from bot.store.results import Result, State
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.results.card import CARDS_KEPT_CURRENT


async def queue_stale_cards(context: JobContext) -> None:
    services, league_id = context.services, context.job.league_id
    # Under the lock, so that the results and the ratings are of one revision.
    async with services.change_locks[league_id]:
        snapshot = await context.snapshot()
        async with services.store.read() as db:
            latest = await cards.latest(db, league_id, CARDS_KEPT_CURRENT)
    stale = await compute(
        lambda: [result.game.id for result, shown in latest if digest(snapshot, result) != shown]
    )
    if stale:
        async with services.store.write() as db:
            for number in stale:
                await outbox.put(db, league_id, "old-card", number, services.now())


def digest(snapshot: Snapshot, result: Result) -> str:
    """Covers what other changes can do to a card, and costs less than writing the card."""
    game, is_counted = result.game, result.state is State.CONFIRMED
    shown: list[object] = [snapshot.league.name, text.sentence(snapshot, game, 100)]
    if is_counted:
        season = snapshot.season_at(game.moment)
        shown += [[round(each, 3) for each in snapshot.step(game).values], season.toml]
        shown += [counts_for_line(LeagueInfo.of(snapshot), counts_for(snapshot, game, is_counted))]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
