"""What each result's card showed when it was last written."""

from bot.store import results, sql
from bot.store.results import Result
from bot.store.sql import Db


async def latest(db: Db, league_id: int, most: int) -> list[tuple[Result, str | None]]:
    """The newest results that have a card, each with its digest."""
    query = """SELECT id, card_digest FROM results INDEXED BY results_with_card
               WHERE league_id = ? AND card_message_id IS NOT NULL ORDER BY id DESC LIMIT ?"""
    digests = {row[0]: row[1] for row in await sql.rows(db, query, league_id, most)}
    found = await results.numbered(db, league_id, list(digests))
    return [(result, digests[result.game.id]) for result in found]


async def set_digest(db: Db, league_id: int, number: int, digest: str) -> None:
    await sql.update(db, "results", {"league_id": league_id, "id": number}, card_digest=digest)
