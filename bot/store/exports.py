"""A whole league's rows: read out for an export, written from one, and deleted."""

import json
from collections.abc import Sequence
from typing import Any

from bot.store import audit, participants, sql
from bot.store.sql import Db, Row

# The server of a league that no server sees: one that is being brought in, or deleted.
HIDDEN = 0

_OF_SHOWN_RESULT = f"""EXISTS (SELECT 1 FROM results r
    WHERE (r.league_id, r.id) = (?1, result_id) AND {sql.VISIBLE})"""
_OWN = "league_id = ?1"
_OF_SHOWN_PLAYER = f"player_id IN (SELECT id FROM players WHERE {_OWN} AND {sql.VISIBLE})"

# Each section of an export, with its table, which of its rows, and their order.
SOURCES = {
    "seasons": ("seasons", _OWN, "number"),
    "rules": ("rules_versions", _OWN, "season, revision"),
    "imports": ("imports", f"{_OWN} AND state = 'published'", "id"),
    "players": ("players", f"{_OWN} AND {sql.VISIBLE}", "id"),
    "former_names": ("former_names", _OF_SHOWN_PLAYER, "id"),
    "memberships": ("memberships", _OF_SHOWN_PLAYER, "id"),
    "removals": ("removals", _OF_SHOWN_PLAYER, "id"),
    "results": ("results", f"{_OWN} AND {sql.VISIBLE}", "id"),
    "corrections": ("result_revisions", f"{_OWN} AND {_OF_SHOWN_RESULT}", "revision, result_id"),
    "set_ratings": ("adjustments", f"{_OF_SHOWN_PLAYER} AND {sql.VISIBLE}", "id"),
    "deliveries": ("deliveries", _OF_SHOWN_PLAYER, "id"),
    "dismissals": ("dismissals", f"{_OWN} AND {_OF_SHOWN_RESULT}", "result_id"),
    "statements": ("statements", f"{_OF_SHOWN_PLAYER} AND {_OF_SHOWN_RESULT}", "id"),
    "answers": ("answers", f"{_OF_SHOWN_PLAYER} AND {_OF_SHOWN_RESULT}", "id"),
    "deductions": ("deductions", _OF_SHOWN_PLAYER, "id"),
    "check_ins": ("check_ins", _OF_SHOWN_PLAYER, "id"),
    "challenges": (
        "challenges",
        f"{_OF_SHOWN_PLAYER} AND {_OF_SHOWN_PLAYER.replace('player_id', 'opponent_id')}",
        "number",
    ),
    "challenge_opt_outs": ("challenge_opt_outs", _OF_SHOWN_PLAYER, "id"),
    "meetings": ("meetings", _OWN, "id"),
    "meeting_players": ("meeting_players", _OF_SHOWN_PLAYER, "id"),
    "meeting_steps": ("meeting_steps", _OWN, "id"),
    "member_zones": ("member_zones", _OWN, "user_id"),
    "posted_tables": (
        "posted_tables",
        f"id IN (SELECT max(id) FROM posted_tables WHERE {_OWN} GROUP BY season)",
        "id",
    ),
    "log": ("audit", _OWN, "revision"),
}

# The tables that can be large, each with its key, in an order in which they can be emptied.
_LARGE = {
    "results": "id",
    "audit": "revision",
    **dict.fromkeys(("adjustments", "deliveries", "deductions", "posted_tables", "players"), "id"),
}


async def read(db: Db, league_id: int, section: str, fields: Sequence[str]) -> list[Row]:
    table, where, order = SOURCES[section]
    query = f"SELECT {', '.join(fields)} FROM {table} WHERE {where} ORDER BY {order}"
    found = await sql.rows(db, query, league_id)
    if "sides" not in fields:
        return found
    at = fields.index("sides")
    return [(*row[:at], participants.parse(row[at]), *row[at + 1 :]) for row in found]


async def write(db: Db, league_id: int, section: str, rows: list[dict[str, Any]]) -> list[int]:
    """Players and imports are numbered across leagues, so it gives the ids that those get."""
    table = SOURCES[section][0]
    shared: dict[str, object] = {} if section == "former_names" else {"league_id": league_id}
    if section == "imports":
        shared["state"] = "published"
    is_renumbered = section in ("imports", "players")
    columns = [key for key in rows[0] if key != "sides" and not (is_renumbered and key == "id")]
    marks = ", ".join("?" * (len(shared) + len(columns)))
    await db.executemany(
        f"INSERT INTO {table} ({', '.join([*shared, *columns])}) VALUES ({marks})",
        [(*shared.values(), *(_stored(row[key]) for key in columns)) for row in rows],
    )
    if section == "results":
        await participants.add(db, league_id, {row["id"]: row["sides"] for row in rows})
    if not is_renumbered:
        return []
    last = await sql.value(db, "SELECT last_insert_rowid()")
    return list(range(last - len(rows) + 1, last + 1))


async def set_pending(db: Db, league_id: int, numbers: list[int]) -> None:
    query = """UPDATE results SET state = 'pending'
               WHERE league_id = ? AND id IN (SELECT value FROM json_each(?))"""
    await sql.run(db, query, league_id, json.dumps(numbers))


async def is_empty(db: Db, league_id: int) -> bool:
    query = f"""SELECT 1 FROM players WHERE {_OWN} AND {sql.VISIBLE}
                UNION ALL SELECT 1 FROM editions WHERE {_OWN} LIMIT 1"""
    return not await sql.value(db, query, league_id)


async def hide(db: Db, league_id: int) -> None:
    """Also drops whatever would have the clock, a button or a reaction wake the league."""
    no_site = {"site_access": "off", "site_address": None}
    await sql.update(db, "leagues", {"id": league_id}, guild_id=HIDDEN, **no_site)
    await clear_outbox(db, league_id)
    for table in (
        "drafts",
        "schedules",
        "live_tables",
        "role_grants",
        "proofs",
        "queues",
        "queue_games",
    ):
        await sql.run(db, f"DELETE FROM {table} WHERE league_id = ?", league_id)
    is_open = "state != 'confirmed' AND state IN ('pending', 'disputed', 'expired')"
    await sql.run(db, f"DELETE FROM results WHERE {is_open} AND league_id = ?", league_id)


async def clear_outbox(db: Db, league_id: int) -> None:
    await sql.run(db, "DELETE FROM outbox WHERE league_id = ?", league_id)


async def delete_some(db: Db, league_id: int, most: int) -> bool:
    """Says whether there is more to delete. The league itself goes last."""
    for table, key in _LARGE.items():
        some = f"SELECT {key} FROM {table} WHERE {_OWN} LIMIT ?2"
        query = f"DELETE FROM {table} WHERE {_OWN} AND {key} IN ({some}) RETURNING 1"
        if len(await sql.rows(db, query, league_id, most)) == most:
            return True
    await sql.run(db, "DELETE FROM leagues WHERE id = ?", league_id)
    return False


def _stored(value: object) -> object:
    return audit.encode(value) if isinstance(value, list | dict) else value
