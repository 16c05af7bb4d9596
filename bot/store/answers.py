"""Each ✅ and ❌ on a result. A player's latest answer is the one that stands."""

from typing import NamedTuple

from bot.store import sql
from bot.store.sql import Db


class Answer(NamedTuple):
    player_id: int
    agrees: bool


async def add(db: Db, league_id: int, number: int, answer: Answer) -> None:
    await sql.insert(db, "answers", league_id=league_id, result_id=number, **answer._asdict())
