"""The images that come with results and disputes. They are kept only for a while."""

from typing import NamedTuple

from bot.rules.game import DAY
from bot.store import sql
from bot.store.sql import Db

KEPT_DAYS = 30
KEPT_DAYS_IF_DISPUTED = 90
MOST_BYTES_A_SERVER = 250 * 2**20


class Proof(NamedTuple):
    id: int
    kind: str  # the file name's extension
    data: bytes


async def add(db: Db, league_id: int, user_id: int, at: int, proof: Proof) -> None:
    """Stores an image that belongs to no result yet. The server's oldest make room for it."""
    query = "INSERT OR IGNORE INTO proofs (id, league_id, user_id, at, kind) VALUES (?, ?, ?, ?, ?)"
    await sql.run(db, query, proof.id, league_id, user_id, at, proof.kind)
    await sql.run(db, "INSERT OR IGNORE INTO proof_images VALUES (?, ?)", proof.id, proof.data)
    await sql.run(
        db,
        """DELETE FROM proofs WHERE id IN (SELECT id FROM (
            SELECT p.id, sum(length(data))
                OVER (ORDER BY p.id != ?2, result_id IS NULL, p.id DESC) AS total
            FROM proofs p JOIN proof_images ON proof_id = p.id JOIN leagues l ON l.id = league_id
            WHERE guild_id = (SELECT guild_id FROM leagues WHERE id = ?1)) WHERE total > ?3)""",
        league_id,
        proof.id,
        MOST_BYTES_A_SERVER,
    )


async def get(db: Db, proof_id: int | None) -> Proof | None:
    query = "SELECT id, kind, data FROM proofs JOIN proof_images ON proof_id = id WHERE id = ?"
    found = await sql.row(db, query, proof_id)
    return Proof(*found) if found else None


async def exists(db: Db, proof_id: int) -> bool:
    return bool(await sql.value(db, "SELECT 1 FROM proofs WHERE id = ?", proof_id))


async def attach(db: Db, proof_id: int, league_id: int, number: int) -> None:
    await sql.update(db, "proofs", {"id": proof_id}, league_id=league_id, result_id=number)


async def set_shown(db: Db, proof_id: int, message_id: int) -> None:
    await sql.update(db, "proofs", {"id": proof_id}, message_id=message_id)


async def is_shown(db: Db, proof_id: int, message_id: int) -> bool:
    query = "SELECT 1 FROM proofs WHERE id = ? AND message_id = ?"
    return bool(await sql.value(db, query, proof_id, message_id))


async def drop_unattached(db: Db, proof_id: int) -> None:
    await sql.run(db, "DELETE FROM proofs WHERE id = ? AND result_id IS NULL", proof_id)


async def drop_old(db: Db, now: int) -> None:
    await sql.run(
        db,
        """DELETE FROM proofs WHERE at < ?1 - ?2 * CASE
            WHEN result_id IS NULL THEN 1
            WHEN at < ?1 - ?2 * ?3 AND (
                SELECT complaint IS NOT NULL OR state IN ('pending', 'disputed') FROM results r
                WHERE (r.league_id, r.id) = (proofs.league_id, result_id)) THEN ?4
            ELSE ?3 END""",
        now,
        DAY,
        KEPT_DAYS,
        KEPT_DAYS_IF_DISPUTED,
    )
