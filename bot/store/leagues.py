"""Leagues and their settings."""

import json
from collections.abc import Collection
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from bot.store import sql
from bot.store.sql import Db

Access = Literal["off", "link", "public"]  # to a league's web site


class League(NamedTuple):
    id: int
    guild_id: int
    name: str
    preset: str
    timezone: str
    created_at: int
    created_by: int
    channel_id: int
    posts_channel_id: int | None = None
    organizers_channel_id: int | None = None
    organizer_role_id: int | None = None
    remind_hours: int = 24
    expire_hours: int = 72
    auto_confirm: bool = False
    revision: int = 0
    reload_revision: int = 0
    is_silent: bool = False
    last_result: int = 0
    site_access: Access = "off"
    site_address: str | None = None
    fixture_threads: bool = False

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def posts_channel(self) -> int:
        return self.posts_channel_id or self.channel_id

    @property
    def organizers_channel(self) -> int:
        return self.organizers_channel_id or self.channel_id


_SELECT = f"SELECT {', '.join(League._fields)} FROM leagues"


async def get(db: Db, league_id: int) -> League | None:
    found = await sql.row(db, f"{_SELECT} WHERE id = ?", league_id)
    return League(*found) if found else None


async def in_guild(db: Db, guild_id: int) -> list[League]:
    """Newest first."""
    found = await sql.rows(db, f"{_SELECT} WHERE guild_id = ? ORDER BY id DESC", guild_id)
    return [League(*each) for each in found]


async def ids_in_guilds(db: Db, guild_ids: Collection[int]) -> set[int]:
    query = f"SELECT id FROM ({_SELECT} WHERE guild_id IN (SELECT value FROM json_each(?)))"
    return {row[0] for row in await sql.rows(db, query, json.dumps(list(guild_ids)))}


async def by_guild(db: Db) -> list[League]:
    """Every league, with those of one server together."""
    return [League(*each) for each in await sql.rows(db, f"{_SELECT} ORDER BY guild_id, id")]


async def with_sites(db: Db) -> list[League]:
    found = await sql.rows(db, f"{_SELECT} WHERE site_address IS NOT NULL")
    return [League(*each) for each in found]


async def add(db: Db, league: League) -> League:
    columns = league._asdict()
    del columns["id"]
    return league._replace(id=await sql.insert(db, "leagues", **columns))


async def update(db: Db, league_id: int, **columns: object) -> None:
    await sql.update(db, "leagues", {"id": league_id}, **columns)


async def take_match_numbers(db: Db, league_id: int, count: int = 1) -> int:
    """Reserves `count` numbers in a row, and gives the first."""
    last: int = await sql.value(
        db,
        "UPDATE leagues SET last_result = last_result + ? WHERE id = ? RETURNING last_result",
        count,
        league_id,
    )
    return last - count + 1
