"""Results, in every state."""

import json
from collections.abc import Collection
from enum import StrEnum
from typing import Literal, NamedTuple

from bot.rules.game import FixtureId, Game
from bot.store import participants, sql, statements
from bot.store.answers import Answer
from bot.store.sql import Db, Row
from bot.store.statements import Statement

Source = Literal["report", "organizer", "import"]


class State(StrEnum):
    PENDING = "pending"
    CONFIRMED = "confirmed"
    DISPUTED = "disputed"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    VOID = "void"


# A report in one of these states can still be confirmed.
OPEN = (State.PENDING, State.DISPUTED, State.EXPIRED)


class Result(NamedTuple):
    game: Game  # in a report, the reporter is the first player of the first side
    league_id: int
    state: State
    source: Source
    reported_at: int
    complaint: str | None = None  # a summary of the statements; set while a result is flagged
    is_reminded: bool = False
    card_channel_id: int | None = None
    card_message_id: int | None = None
    note: str | None = None
    proof_id: int | None = None
    statements: tuple[Statement, ...] = ()
    answers: tuple[Answer, ...] = ()  # oldest first


_GAME = f"played_at, id, sides, {', '.join(FixtureId._fields)}"
_GAME_WIDTH = 3 + len(FixtureId._fields)
_REST = ", ".join(f"r.{field}" for field in Result._fields[1:-2])
_STATEMENTS = f"""iif(complaint IS NULL, NULL, (
    SELECT json_group_array(json_array({", ".join(f"s.{field}" for field in Statement._fields)}))
    FROM statements s WHERE (s.league_id, s.result_id) = (r.league_id, r.id) AND NOT is_settled))"""
_ANSWERS = """(SELECT group_concat(iif(agrees, player_id, -player_id)) FROM answers a
    WHERE (a.league_id, a.result_id) = (r.league_id, r.id))"""


async def get(db: Db, league_id: int, number: int) -> Result | None:
    return next(iter(await _select(db, "r.league_id = ? AND r.id = ?", league_id, number)), None)


async def numbered(db: Db, league_id: int, numbers: list[int]) -> list[Result]:
    where = "r.league_id = ? AND r.id IN (SELECT value FROM json_each(?))"
    return await _select(db, where, league_id, json.dumps(numbers))


async def of_card(db: Db, message_id: int) -> Result | None:
    return next(iter(await _select(db, "card_message_id = ?", message_id)), None)


async def unconfirmed(db: Db, league_id: int | None, *states: State) -> list[Result]:
    """The results in these states, in one league or in all."""
    # The first condition is what lets SQLite use the partial index.
    where = f"state != 'confirmed' AND state IN ({', '.join('?' * len(states))})"
    if league_id is None:
        return await _select(db, where, *states)
    return await _select(db, f"{where} AND r.league_id = ?", *states, league_id)


async def waiting_longer_than(
    db: Db, setting: Literal["remind_hours", "expire_hours"], now: int
) -> list[Result]:
    hours = f"(SELECT {setting} FROM leagues WHERE id = r.league_id)"
    where = f"state != 'confirmed' AND state = 'pending' AND reported_at + {hours} * 3600 <= ?"
    return await _select(db, where, now)


async def latest_of(db: Db, league_id: int, player: int) -> list[Result]:
    """A player's last 50 results, in any state."""
    latest = """SELECT result_id FROM participants INDEXED BY participants_by_player
        WHERE player_id = ?2 AND league_id = ?1 ORDER BY result_id DESC LIMIT 50"""
    return await _select(db, f"r.league_id = ?1 AND r.id IN ({latest})", league_id, player)


async def recent_cards_of_many(db: Db, league_ids: set[int], since: int, most: int) -> list[Result]:
    """Among each league's newest cards, the confirmed results of more than two players."""
    latest = """SELECT id FROM results INDEXED BY results_with_card
        WHERE league_id = league.value AND card_message_id IS NOT NULL ORDER BY id DESC LIMIT ?3"""
    of_many = f"""SELECT league.value, result_id FROM json_each(?1) league CROSS JOIN participants
        WHERE league_id = league.value AND result_id IN ({latest})
        GROUP BY 1, 2 HAVING count(*) > 2"""
    where = f"(r.league_id, r.id) IN ({of_many}) AND state = 'confirmed' AND reported_at > ?2"
    return await _select(db, where, json.dumps(list(league_ids)), since, most)


async def notes(db: Db, league_id: int) -> dict[int, str]:
    """By match number."""
    query = "SELECT id, note FROM results WHERE league_id = ? AND note IS NOT NULL"
    return {row[0]: row[1] for row in await sql.rows(db, query, league_id)}


async def complained(db: Db, league_id: int) -> list[Result]:
    return await _select(db, "r.league_id = ? AND complaint IS NOT NULL", league_id)


async def changed_since(db: Db, league_id: int, revision: int) -> list[Result]:
    return await _select(db, "r.league_id = ? AND revision > ?", league_id, revision)


async def confirmed_rows(db: Db, league_id: int) -> list[Row]:
    """Raw, so that the caller can make games of them away from the event loop."""
    where = f"r.league_id = ? AND state = 'confirmed' AND {sql.VISIBLE}"
    return await sql.rows(db, f"SELECT {_GAME} FROM results r WHERE {where}", league_id)


async def fixture_rows(db: Db, league_id: int) -> list[Row]:
    """As `confirmed_rows`, but only the games of competitions."""
    where = f"r.league_id = ? AND state = 'confirmed' AND edition IS NOT NULL AND {sql.VISIBLE}"
    return await sql.rows(db, f"SELECT {_GAME} FROM results r WHERE {where}", league_id)


async def newest(
    db: Db, league_id: int, named: Collection[int], number: str, player: int | None, most: int
) -> list[Game]:
    """Confirmed games of anyone in `named`, or whose number starts so; only `player`'s if given."""
    query = f"""WITH named AS (SELECT value FROM json_each(?2))
        SELECT {_GAME} FROM results r
        WHERE r.league_id = ?1 AND state = 'confirmed' AND {sql.VISIBLE}
        AND (?4 IS NULL OR r.id IN (SELECT result_id FROM participants WHERE player_id = ?4))
        AND (instr(r.id, ?3) = 1 OR EXISTS (SELECT 1 FROM participants
            WHERE (league_id, result_id) = (?1, r.id) AND +player_id IN named))
        ORDER BY played_at DESC, r.id DESC LIMIT ?5"""
    found = await sql.rows(db, query, league_id, json.dumps([*named]), number, player, most)
    return [game_of(row) for row in found]


async def imported_rows(db: Db, league_id: int, import_id: int) -> list[Row]:
    """An import's confirmed results, whether it is published or not."""
    where = "r.league_id = ? AND state = 'confirmed' AND import_id = ?"
    return await sql.rows(db, f"SELECT {_GAME} FROM results r WHERE {where}", league_id, import_id)


def game_of(row: Row) -> Game:
    fixture_id = None if row[3] is None else FixtureId(row[3], row[4], row[5], row[6], bool(row[7]))
    return Game(row[0], row[1], participants.parse(row[2]), fixture_id)


async def add(db: Db, result: Result, revision: int) -> None:
    await sql.insert(
        db,
        "results",
        league_id=result.league_id,
        id=result.game.id,
        state=result.state,
        source=result.source,
        reported_at=result.reported_at,
        revision=revision,
        **game_columns(result.game),
    )
    await participants.add(db, result.league_id, {result.game.id: result.game.sides})


async def update(db: Db, result: Result, **columns: object) -> bool:
    """Changes a result only if it is still in the state in which it was read."""
    where = {"league_id": result.league_id, "id": result.game.id, "state": result.state}
    return await sql.update(db, "results", where, **columns)


async def set_card(db: Db, result: Result, channel_id: int | None, message_id: int | None) -> None:
    where: dict[str, object] = {"league_id": result.league_id, "id": result.game.id}
    await sql.update(db, "results", where, card_channel_id=channel_id, card_message_id=message_id)


async def latest_cards(db: Db, league_id: int, most: int) -> list[tuple[Result, str | None]]:
    """The newest results that have a card, each with a digest of what the card showed."""
    query = """SELECT id, card_digest FROM results INDEXED BY results_with_card
               WHERE league_id = ? AND card_message_id IS NOT NULL ORDER BY id DESC LIMIT ?"""
    digests = {row[0]: row[1] for row in await sql.rows(db, query, league_id, most)}
    found = await numbered(db, league_id, list(digests))
    return [(result, digests[result.game.id]) for result in found]


async def set_card_digest(db: Db, league_id: int, number: int, digest: str) -> None:
    await sql.update(db, "results", {"league_id": league_id, "id": number}, card_digest=digest)


def game_columns(game: Game) -> dict[str, object]:
    fixture_id = game.fixture_id._asdict() if game.fixture_id else dict.fromkeys(FixtureId._fields)
    return {"played_at": game.played_at, **fixture_id}


async def _select(db: Db, where: str, *values: object) -> list[Result]:
    columns = f"{_GAME}, {_REST}, {_STATEMENTS}, {_ANSWERS}"
    query = f"SELECT {columns} FROM results r WHERE {where} AND {sql.VISIBLE}"
    results = []
    for row in await sql.rows(db, query, *values):
        league_id, state, *rest, said, answered = row[_GAME_WIDTH:]
        rest.append(tuple(statements.from_row(*each) for each in json.loads(said)) if said else ())
        signed = map(int, answered.split(",")) if answered else ()
        rest.append(tuple(Answer(abs(each), each > 0) for each in signed))
        results.append(Result(game_of(row), league_id, State(state), *rest))
    # Sorted here: an ORDER BY would tempt SQLite to scan the league instead of an index.
    return sorted(results, key=lambda result: result.game.id)
