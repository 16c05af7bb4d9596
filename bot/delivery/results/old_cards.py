"""Finds the latest cards whose figures or names a later change has made wrong."""

import hashlib

from bot.delivery.context import JobContext
from bot.league.base.workers import compute
from bot.queries.results.match import Match, with_figures
from bot.store import outbox, results
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.results.card import CARDS_KEPT_CURRENT


async def queue_stale_cards(context: JobContext) -> None:
    services, league_id = context.services, context.job.league_id
    # Under the lock, so that the results and the ratings are of one revision.
    async with services.change_locks[league_id]:
        snapshot = await context.snapshot()
        async with services.store.read() as db:
            latest = await results.latest_cards(db, league_id, CARDS_KEPT_CURRENT)
    stale = await compute(
        lambda: [r.game.id for r, shown in latest if digest(with_figures(snapshot, r)) != shown]
    )
    if stale:
        async with services.store.write() as db:
            for number in stale:
                await outbox.put(db, league_id, "old-card", number, services.now())


def digest(match: Match) -> str:
    """Covers what other changes can do to a card. Regrouping is left out, as it is slow."""
    info = match.info
    shown: list[object] = [info.league.name, text.sentence(info, match.result.game, 100)]
    shown += filter(None, (match.result.note, match.result.proof_id))
    if match.step:
        shown += [[round(each, 3) for each in match.step.values], match.season.toml]
        shown += [counts_for_line(info, match.counts_for)]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
