"""The rows of an import that is still hidden.

A batch goes in as one JSON value. With `executemany`, the writer would wait for the
interpreter's lock at every row, and every other league would wait for the writer.
"""

import json
from collections.abc import Mapping, Sequence

from bot.rules.game import FixtureId, Game
from bot.store import participants, sql
from bot.store.adjustments import SetRating
from bot.store.sql import Db

_NO_FIXTURE = (None,) * len(FixtureId._fields)


async def begin(db: Db, league_id: int, filename: str, at: int, timezone: str | None) -> int:
    columns = {"filename": filename, "at": at, "timezone": timezone}
    return await sql.insert(db, "imports", league_id=league_id, state="hidden", **columns)


async def add_players(db: Db, league_id: int, import_id: int, names: Sequence[str]) -> range:
    """Gives their ids, in order."""
    await sql.run(
        db,
        """INSERT INTO players (league_id, import_id, name)
           SELECT ?, ?, value FROM json_each(?) ORDER BY key""",
        *(league_id, import_id, json.dumps(names, ensure_ascii=False)),
    )
    last = await sql.value(db, "SELECT last_insert_rowid()")
    return range(last - len(names) + 1, last + 1)


async def add_games(
    db: Db,
    league_id: int,
    import_id: int,
    games: Mapping[int, Game],
    player_ids: Mapping[int, int],
    notes: Sequence[str | None],
    at: int,
    revision: int,
) -> None:
    """`games` are by their new match numbers, and `player_ids` gives their players' stored ids."""
    heads = [
        (number, game.played_at, note, *(game.fixture_id or _NO_FIXTURE))
        for (number, game), note in zip(games.items(), notes, strict=True)
    ]
    await sql.run(
        db,
        f"""INSERT INTO results (league_id, import_id, reported_at, revision, state, source,
                id, played_at, note, {", ".join(FixtureId._fields)})
            SELECT ?, ?, ?, ?, 'confirmed', 'import', {sql.json_items(len(heads[0]))}
            FROM json_each(?)""",
        *(league_id, import_id, at, revision, json.dumps(heads)),
    )
    sides = {number: game.sides for number, game in games.items()}
    await participants.add(db, league_id, sides, player_ids.__getitem__)


async def add_ratings(db: Db, league_id: int, ratings: Sequence[SetRating]) -> None:
    await sql.run(
        db,
        f"""INSERT INTO adjustments (league_id, {", ".join(SetRating._fields)})
            SELECT ?, {sql.json_items(len(SetRating._fields))} FROM json_each(?) ORDER BY key""",
        *(league_id, json.dumps(ratings)),
    )


async def hidden(db: Db, league_id: int) -> list[int]:
    query = "SELECT id FROM imports WHERE league_id = ? AND state = 'hidden'"
    return [import_id for (import_id,) in await sql.rows(db, query, league_id)]


async def discard_some(db: Db, league_id: int, import_id: int, most: int) -> bool:
    """Deletes a batch of a hidden import, and at last the import. Says whether more is left."""
    for table in "results", "adjustments", "players":
        some = f"SELECT id FROM {table} WHERE import_id = ? LIMIT ?"
        query = f"DELETE FROM {table} WHERE league_id = ? AND id IN ({some})"
        await sql.run(db, query, league_id, import_id, most)
        if await sql.value(db, "SELECT changes()"):
            return True
    await sql.run(db, "DELETE FROM imports WHERE id = ?", import_id)
    # Nobody has seen its match numbers, so they can be used again.
    highest = "SELECT coalesce(max(id), 0) FROM results WHERE league_id = ?1"
    await sql.run(db, f"UPDATE leagues SET last_result = ({highest}) WHERE id = ?1", league_id)
    return False
