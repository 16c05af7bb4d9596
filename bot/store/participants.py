"""The sides of results: a row for each player, which repeats their side's place and score."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from bot.rules.game import Side, shared_side
from bot.store import sql
from bot.store.sql import Db


def parse(text: str) -> tuple[Side, ...]:
    """Reads `results.sides`, which the schema's triggers copy from the participants."""
    return tuple(map(_side, text.split(";")))


@lru_cache(maxsize=16_384)  # most sides recur, and need no parsing
def _side(text: str) -> Side:
    place, scores, *players = text.split()
    score, _, drawn = scores.partition("/")
    points = None if score == "NULL" else float(score)
    return shared_side(
        tuple(map(int, players)), abs(int(place)), points, int(place) < 0, int(drawn or 0)
    )


async def add(
    db: Db,
    league_id: int,
    sides_by_result: Mapping[int, Sequence[Side]],
    stored_id: Callable[[int], int] = int,
) -> None:
    rows = [
        (number, index, seat, stored_id(player), side.place, side.score, side.dnf, side.drawn_games)
        for number, sides in sides_by_result.items()
        for index, side in enumerate(sides)
        for seat, player in enumerate(side.players)
    ]
    query = f"INSERT INTO participants SELECT ?, {sql.json_items(8)} FROM json_each(?)"
    await sql.run(db, query, league_id, json.dumps(rows))


async def replace(db: Db, league_id: int, number: int, sides: Sequence[Side]) -> None:
    query = "DELETE FROM participants WHERE league_id = ? AND result_id = ?"
    await sql.run(db, query, league_id, number)
    await add(db, league_id, {number: sides})
