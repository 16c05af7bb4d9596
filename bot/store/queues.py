"""Queues and their games. The two tables have the same columns."""

from typing import NamedTuple

from bot.rules.game import DAY
from bot.rules.queue.games import QueueGame
from bot.rules.queue.lobby import Queue
from bot.store import sql
from bot.store.sql import Db

DAYS_KEPT = 3  # of a game that is over, so that its buttons can say how it ended

Stored = Queue | QueueGame


class Post(NamedTuple):
    """The message of a queue or of a game."""

    channel_id: int | None
    message_id: int | None
    posted: int | None  # the `post` that it was sent for


async def of_league(db: Db, league_id: int) -> list[Queue]:
    query = "SELECT id, facts FROM queues WHERE league_id = ? ORDER BY id"
    found = await sql.rows(db, query, league_id)
    return [Queue.model_validate_json(facts).model_copy(update={"id": id}) for id, facts in found]


async def live_games(db: Db, league_id: int) -> list[QueueGame]:
    return await _games(db, "is_live = TRUE", league_id)


async def game(db: Db, league_id: int, game_id: int) -> QueueGame | None:
    return next(iter(await _games(db, "id = ?", league_id, game_id)), None)


async def games_reported_as(db: Db, league_id: int, match: int) -> list[QueueGame]:
    return await _games(db, "json_extract(facts, '$.match') = ?", league_id, match)


async def games_naming(db: Db, league_id: int, user_id: int) -> list[QueueGame]:
    return await _games(db, "instr(facts, ?)", league_id, str(user_id))


async def leagues_in_guild(db: Db, guild_id: int) -> dict[int, str]:
    """The names of the leagues that have had a queue."""
    query = """SELECT id, name FROM leagues WHERE guild_id = ?
               AND EXISTS (SELECT 1 FROM queues WHERE league_id = leagues.id)"""
    return {row[0]: row[1] for row in await sql.rows(db, query, guild_id)}


async def save(db: Db, league_id: int, item: Stored) -> None:
    """Stores a queue or a game, and gives a new one its id."""
    columns = {"facts": item.model_dump_json(exclude={"id"}), "is_live": item.is_live}
    if item.id:
        await sql.update(db, _table(item), {"id": item.id}, **columns)
    else:
        item.id = await sql.insert(db, _table(item), league_id=league_id, **columns)


async def post_of(db: Db, item: Stored) -> Post:
    query = f"SELECT {', '.join(Post._fields)} FROM {_table(item)} WHERE id = ?"
    return Post(*await sql.row(db, query, item.id) or (None, None, None))


async def set_post(db: Db, item: Stored, post: Post) -> None:
    await sql.update(db, _table(item), {"id": item.id}, **post._asdict())


async def shown_by(db: Db, message_id: int) -> tuple[int, int, bool] | None:
    """The league and id of what a message shows while it is live, and whether that is a game."""
    query = """SELECT league_id, id, FALSE FROM queues WHERE message_id = ?1 AND is_live
        UNION ALL SELECT league_id, id, TRUE FROM queue_games WHERE message_id = ?1 AND is_live"""
    found = await sql.row(db, query, message_id)
    return (found[0], found[1], bool(found[2])) if found else None


async def drop_old_games(db: Db, now: int) -> None:
    query = """DELETE FROM queue_games INDEXED BY queue_games_by_age
               WHERE json_extract(facts, '$.since') < ? AND NOT is_live"""
    await sql.run(db, query, now - DAYS_KEPT * DAY)


async def _games(db: Db, where: str, *values: object) -> list[QueueGame]:
    query = f"SELECT id, facts FROM queue_games WHERE league_id = ? AND {where} ORDER BY id"
    return [
        QueueGame.model_validate_json(facts).model_copy(update={"id": id})
        for id, facts in await sql.rows(db, query, *values)
    ]


def _table(item: Stored) -> str:
    return "queues" if isinstance(item, Queue) else "queue_games"
