"""Who changed what and why, and what a result was before it changed."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.audit import Params
from bot.rules.game import Game
from bot.store import game_codec, sql
from bot.store.sql import Db

# In place of the account of a member who was anonymised.
ANONYMOUS = -1


class AuditLine(NamedTuple):
    revision: int
    at: int
    user_id: int | None
    action: str
    params: Params
    reason: str | None


class ResultRevision(NamedTuple):
    revision: int
    result_id: int
    counted_before: Game | None


_SELECT = f"SELECT {', '.join(AuditLine._fields)} FROM audit WHERE league_id = ?"

# Whether a line's list under the first key has the second value. `instr` spares most lines a parse.
_LISTS = """instr(params, {1})
    AND EXISTS (SELECT 1 FROM json_each(params, '$.{0}') WHERE value = {1})"""

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


async def add(db: Db, league_id: int, line: AuditLine) -> None:
    columns = line._asdict() | {"params": encode(line.params)}
    await sql.insert(db, "audit", league_id=league_id, **columns)


async def between(db: Db, league_id: int, first: int, last: int) -> list[AuditLine]:
    """The lines of these revisions, newest first."""
    query = f"{_SELECT} AND revision BETWEEN ? AND ? ORDER BY revision DESC"
    return [_line(*each) for each in await sql.rows(db, query, league_id, first, last)]


class Filter(NamedTuple):
    match: int | None = None
    player: int | None = None
    with_reports: bool = False  # what players and the clock do to reports, day in, day out


_FILTERED = f"""FROM audit WHERE league_id = ?1
    AND (?2 IS NULL OR instr(params, ?2) AND json_extract(params, '$.match') = ?2
        OR {_LISTS.format("other_matches", "?2")})
    AND (?3 IS NULL OR {_LISTS.format("players", "?3")})
    AND (?4 OR action NOT IN ('report', 'confirm', 'cancel', 'same game', 'no answer'))"""


async def count(db: Db, league_id: int, wanted: Filter) -> int:
    return int(await sql.value(db, f"SELECT count(*) {_FILTERED}", league_id, *wanted))


async def newest(db: Db, league_id: int, wanted: Filter, skip: int, most: int) -> list[AuditLine]:
    query = f"SELECT {', '.join(AuditLine._fields)} {_FILTERED} ORDER BY revision DESC LIMIT ?5, ?6"
    return [_line(*each) for each in await sql.rows(db, query, league_id, *wanted, skip, most)]


async def naming(db: Db, league_id: int, player: int) -> list[tuple[int, int]]:
    """Each revision whose line has this player, with the player's index in its `players`."""
    query = """SELECT revision, key FROM audit, json_each(params, '$.players')
               WHERE league_id = ?1 AND instr(params, ?2) AND value = ?2"""
    return [(revision, index) for revision, index in await sql.rows(db, query, league_id, player)]


async def rulings(db: Db, league_id: int, numbers: list[int]) -> dict[int, AuditLine]:
    """The latest edit, void, restoration or resolution of each of these results."""
    found = await sql.rows(
        db,
        """SELECT result_id, revision, at, user_id, action, params, reason
           FROM result_revisions INDEXED BY result_revisions_by_result
           CROSS JOIN audit USING (league_id, revision)
           WHERE league_id = ?1 AND result_id IN (SELECT value FROM json_each(?2))
           AND action IN ('result edit', 'result void', 'result restore')
           UNION ALL  -- a resolution need not change what counts
           SELECT json_extract(params, '$.match') AS number,
               revision, at, user_id, action, params, reason
           FROM audit INDEXED BY audit_resolutions
           WHERE league_id = ?1 AND action = 'result resolve'
           AND number IN (SELECT value FROM json_each(?2))
           ORDER BY 2""",
        league_id,
        json.dumps(numbers),
    )
    return {number: _line(*line) for number, *line in found}


async def add_result_revisions(db: Db, league_id: int, revisions: Iterable[ResultRevision]) -> None:
    await db.executemany(
        "INSERT INTO result_revisions VALUES (?, ?, ?, ?)",
        [
            (league_id, at, number, game and json.dumps(game_codec.encode(game)))
            for at, number, game in revisions
        ],
    )


async def result_revisions_since(db: Db, league_id: int, revision: int) -> list[ResultRevision]:
    found = await sql.rows(
        db,
        """SELECT revision, result_id, counted_before FROM result_revisions
           WHERE league_id = ? AND revision > ? ORDER BY revision""",
        league_id,
        revision,
    )
    return [ResultRevision(at, number, _game(before)) for at, number, before in found]


async def first_counted(db: Db, league_id: int, number: int) -> int:
    """The revision at which a result began to count."""
    found = await sql.value(
        db,
        """SELECT coalesce(
               (SELECT published_revision FROM imports WHERE id = r.import_id),
               (SELECT min(revision) FROM result_revisions INDEXED BY result_revisions_by_result
                WHERE league_id = r.league_id AND result_id = r.id),
               r.revision)
           FROM results r WHERE league_id = ? AND id = ?""",
        league_id,
        number,
    )
    return int(found)


async def imports_since(db: Db, league_id: int, revision: int) -> list[tuple[int, int, bool]]:
    """Each revision since, that published an import (True) or undid one, with its import."""
    found = await sql.rows(
        db,
        """SELECT published_revision, id, TRUE FROM imports
           WHERE league_id = ?1 AND published_revision > ?2
           UNION ALL SELECT undone_revision, id, FALSE FROM imports
           WHERE league_id = ?1 AND undone_revision > ?2""",
        league_id,
        revision,
    )
    return [(at, import_id, bool(is_publication)) for at, import_id, is_publication in found]


def _game(text: str | None) -> Game | None:
    return game_codec.decode(json.loads(text)) if text else None


def _line(
    revision: int, at: int, user_id: int | None, action: str, params: str, reason: str | None
) -> AuditLine:
    return AuditLine(revision, at, user_id, action, json.loads(params), reason)
