"""Every place where a person's name or account can have been written."""

import json
from collections.abc import Callable

from bot.rules.audit import rewritten
from bot.store import audit, sql
from bot.store.sql import Db

# A table, its key, a column that people type in, and the rows worth reading.
TYPED_TEXTS = [
    ("audit", "revision", "reason", "reason IS NOT NULL"),
    ("results", "id", "complaint", "complaint IS NOT NULL"),
    ("statements", "id", "reason", "reason IS NOT NULL"),
    ("results", "id", "note", "note IS NOT NULL"),
    ("statements", "id", "note", "note IS NOT NULL"),
    ("meeting_steps", "id", "note", "note IS NOT NULL"),
    ("deductions", "id", "reason", "TRUE"),
    ("imports", "id", "filename", "TRUE"),
    ("players", "id", "name", f"NOT {sql.VISIBLE}"),
]


async def overwrite_what_is_deleted(db: Db) -> None:
    """Stops SQLite from leaving the old bytes in the file's free pages."""
    await sql.run(db, "PRAGMA secure_delete = ON")


async def rewrite_texts(db: Db, league_id: int, rewrite: Callable[[str], str]) -> None:
    for table, key, column, where in TYPED_TEXTS:
        query = f"SELECT {key}, {column} FROM {table} WHERE league_id = ? AND ({where})"
        found = await sql.rows(db, query, league_id)
        await db.executemany(
            f"UPDATE {table} SET {column} = ? WHERE league_id = ? AND {key} = ?",
            [(new, league_id, row) for row, old in found if (new := rewrite(old)) != old],
        )
    # Of the many lines about a match, only an edit or a merge can hold a name.
    query = """SELECT revision, params FROM audit WHERE league_id = ?
               AND (NOT instr(params, '"match":') OR action IN ('result edit', 'player link'))"""
    await db.executemany(
        "UPDATE audit SET params = ? WHERE league_id = ? AND revision = ?",
        [
            (new, league_id, revision)
            for revision, old in await sql.rows(db, query, league_id)
            if (new := audit.encode(rewritten(json.loads(old), rewrite))) != old
        ],
    )


async def forget_account(db: Db, league_id: int, user_id: int) -> None:
    await _forget_evidence(db, league_id, user_id)
    where: dict[str, object] = {"league_id": league_id, "user_id": user_id}
    await sql.update(db, "audit", where, user_id=audit.ANONYMOUS)
    for table in "claims", "member_zones", "proofs":
        query = f"DELETE FROM {table} WHERE league_id = ? AND user_id = ?"
        await sql.run(db, query, league_id, user_id)


async def forget_player(db: Db, league_id: int, player: int) -> None:
    await sql.run(db, "DELETE FROM former_names WHERE player_id = ?", player)
    await sql.run(
        db,
        "DELETE FROM claims WHERE league_id = ? AND player_id = ? AND state = 'waiting'",
        league_id,
        player,
    )
    # Their own notes may hold a link to them.
    await sql.run(db, "UPDATE statements SET note = NULL WHERE player_id = ?", player)
    query = """UPDATE meeting_steps SET note = NULL WHERE (league_id, meeting_id, side) IN (
               SELECT league_id, meeting_id, side FROM meeting_players WHERE player_id = ?)"""
    await sql.run(db, query, player)
    await sql.run(db, "DELETE FROM memberships WHERE player_id = ?", player)
    await forget_drafts(db, league_id)


async def forget_drafts(db: Db, league_id: int) -> None:
    """Deletes a league's drafts, since any of them may hold a name."""
    await sql.run(db, "DELETE FROM drafts WHERE league_id = ?", league_id)


async def _forget_evidence(db: Db, league_id: int, user_id: int) -> None:
    """The notes and images of their own reports. Only the log says who reported for a team."""
    query = """UPDATE results SET note = NULL, proof_id = NULL
        WHERE league_id = ?1 AND coalesce(note, proof_id) IS NOT NULL AND id IN (
            SELECT json_extract(params, '$.match') FROM audit WHERE league_id = ?1 AND user_id = ?2
            AND (action = 'report' OR action = 'same game' AND instr(params, '"other_matches"')))"""
    await sql.run(db, query, league_id, user_id)
