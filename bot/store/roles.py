"""The Discord roles that tiers and titles carry, and who was given them."""

from typing import Literal, NamedTuple

from bot.store import sql
from bot.store.sql import Db


class RoleTier(NamedTuple):
    role_id: int
    kind: Literal["rank", "rating"]
    threshold: float


class Grant(NamedTuple):
    role_id: int
    user_id: int


async def tiers(db: Db, league_id: int) -> list[RoleTier]:
    """The best first: those by rank, then those by rating."""
    query = """SELECT role_id, kind, threshold FROM tiers WHERE league_id = ?
               ORDER BY kind = 'rating', iif(kind = 'rating', -threshold, threshold)"""
    return [RoleTier(*each) for each in await sql.rows(db, query, league_id)]


async def set_tier(db: Db, league_id: int, tier: RoleTier) -> None:
    await sql.run(db, "INSERT OR REPLACE INTO tiers VALUES (?, ?, ?, ?)", league_id, *tier)


async def drop_tier(db: Db, league_id: int, role_id: int) -> None:
    await sql.run(db, "DELETE FROM tiers WHERE league_id = ? AND role_id = ?", league_id, role_id)


async def of_titles(db: Db, league_id: int) -> dict[str, int]:
    query = "SELECT title, role_id FROM title_roles WHERE league_id = ?"
    return {row[0]: row[1] for row in await sql.rows(db, query, league_id)}


async def set_for_title(db: Db, league_id: int, title: str, role_id: int | None) -> None:
    await sql.run(db, "DELETE FROM title_roles WHERE league_id = ? AND title = ?", league_id, title)
    if role_id is not None:
        await sql.insert(db, "title_roles", league_id=league_id, title=title, role_id=role_id)


async def are_in_use(db: Db, league_id: int) -> bool:
    query = " UNION ALL ".join(
        f"SELECT 1 FROM {table} WHERE league_id = ?"
        for table in ("tiers", "title_roles", "role_grants")
    )
    return bool(await sql.value(db, f"{query} LIMIT 1", league_id, league_id, league_id))


async def grants(db: Db, league_id: int) -> dict[Grant, bool]:
    """The roles that the bot has given, each with whether it is settled."""
    query = "SELECT role_id, user_id, is_settled FROM role_grants WHERE league_id = ?"
    found = await sql.rows(db, query, league_id)
    return {Grant(role_id, user_id): bool(is_settled) for role_id, user_id, is_settled in found}


async def queue_checks(db: Db, now: int, due_at: int) -> None:
    """For each league that has given a role, and has no check waiting."""
    query = """INSERT OR IGNORE INTO outbox (league_id, kind, subject, created_at, due_at)
               SELECT id, 'check-roles', '0', ?, ? FROM leagues
               WHERE EXISTS (SELECT 1 FROM role_grants WHERE league_id = leagues.id)"""
    await sql.run(db, query, now, due_at)


async def settled_for(db: Db, guild_id: int, user_id: int) -> list[tuple[int, Grant]]:
    """One member's grants, each with its league."""
    query = """SELECT league_id, role_id FROM role_grants JOIN leagues ON leagues.id = league_id
               WHERE user_id = ? AND guild_id = ? AND is_settled"""
    found = await sql.rows(db, query, user_id, guild_id)
    return [(league_id, Grant(role_id, user_id)) for league_id, role_id in found]


async def is_granted_elsewhere(db: Db, league_id: int, grant: Grant) -> bool:
    query = "SELECT 1 FROM role_grants WHERE league_id != ? AND role_id = ? AND user_id = ?"
    return bool(await sql.value(db, query, league_id, *grant))


async def remember(db: Db, league_id: int, grant: Grant, *, is_settled: bool) -> None:
    # The league can be deleted while Discord is being asked.
    query = "INSERT OR REPLACE INTO role_grants SELECT id, ?, ?, ? FROM leagues WHERE id = ?"
    await sql.run(db, query, *grant, is_settled, league_id)


async def forget(db: Db, league_id: int, grant: Grant) -> None:
    query = "DELETE FROM role_grants WHERE league_id = ? AND role_id = ? AND user_id = ?"
    await sql.run(db, query, league_id, *grant)


async def forget_role(db: Db, league_id: int, role_id: int) -> None:
    query = "DELETE FROM role_grants WHERE league_id = ? AND role_id = ?"
    await sql.run(db, query, league_id, role_id)
