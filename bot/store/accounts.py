"""Where a server or an account appears, across all leagues."""

from bot.store import sql
from bot.store.exports import HIDDEN
from bot.store.sql import Db


async def servers(db: Db) -> set[int]:
    found = await sql.rows(db, "SELECT DISTINCT guild_id FROM leagues WHERE guild_id != ?", HIDDEN)
    return {guild_id for (guild_id,) in found}


async def players_of(db: Db, league_id: int, user_id: int) -> set[int]:
    """The players who have the account, or were merged from one who had it."""
    query = """WITH RECURSIVE own(id) AS (
            SELECT id FROM players WHERE league_id = ?1 AND user_id = ?2
            UNION SELECT player_id FROM links WHERE league_id = ?1
                AND ?2 IN (json_extract(facts, '$.joiner[2]'), json_extract(facts, '$.heir[2]'))
            UNION SELECT player_id FROM links, own WHERE league_id = ?1
                AND own.id IN (json_extract(facts, '$.joiner[0]'), json_extract(facts, '$.heir[0]'))
        ) SELECT id FROM own"""
    return {player for (player,) in await sql.rows(db, query, league_id, user_id)}


async def forget(db: Db, user_id: int, name: str) -> None:
    """Erases what anonymising the account's players leaves. Hidden players are given `name`."""
    hidden = "UPDATE players SET name = ?, user_id = NULL, seen_name = NULL WHERE user_id = ?"
    await sql.run(db, hidden, name, user_id)
    await sql.run(db, "UPDATE leagues SET created_by = 0 WHERE created_by = ?", user_id)
    await sql.run(db, "DELETE FROM memberships WHERE user_id = ?", user_id)
    await sql.run(db, "DELETE FROM role_grants WHERE user_id = ?", user_id)
    await sql.run(db, "DELETE FROM member_zones WHERE user_id = ?", user_id)
    # Anyone's preview may name them.
    await sql.run(db, "DELETE FROM drafts")
