"""What an event's organizers did: packs handed over, one-sided pairs dismissed."""

from bot.store import sql
from bot.store.sql import Db


async def delivered(db: Db, league_id: int) -> dict[tuple[int, int], int]:
    """Packs delivered, by season and player."""
    found = await sql.rows(
        db,
        "SELECT season, player_id, sum(packs) FROM deliveries WHERE league_id = ? GROUP BY 1, 2",
        league_id,
    )
    return {(season, player): packs for season, player, packs in found}


async def deliver(db: Db, league_id: int, season: int, player: int, packs: int, at: int) -> None:
    await sql.insert(
        db, "deliveries", league_id=league_id, season=season, player_id=player, packs=packs, at=at
    )


async def dismissed(db: Db, league_id: int) -> set[int]:
    found = await sql.rows(db, "SELECT result_id FROM dismissals WHERE league_id = ?", league_id)
    return {number for (number,) in found}


async def dismiss(db: Db, league_id: int, number: int) -> None:
    await sql.run(db, "INSERT OR IGNORE INTO dismissals VALUES (?, ?)", league_id, number)
