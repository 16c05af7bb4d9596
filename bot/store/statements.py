"""What each player says in a dispute. Only the notes outlast it."""

import json
from typing import NamedTuple

from bot.rules.game import Game, Side
from bot.store import sql
from bot.store.sql import Db


class Statement(NamedTuple):
    player_id: int
    reason: str | None = None
    # If they reported the game: each side without its players, as `_own_side_first` orders them.
    placings: tuple[tuple[int, float | None, bool, int], ...] | None = None
    note: str | None = None
    proof_id: int | None = None

    def with_version(self, version: Game, game: Game) -> "Statement":
        """Adds this player's own report of the game, which has the same players."""
        told = [version.side_of(side.players[0]) for side in self._own_side_first(game)]
        return self._replace(placings=tuple(side[1:] for side in told))

    def version_of(self, game: Game) -> Game | None:
        """The game as this player tells it, with their side first."""
        if not self.placings or not game.involves(self.player_id):
            return None
        told = zip(self._own_side_first(game), self.placings, strict=True)
        return game._replace(sides=tuple(Side(side.players, *placing) for side, placing in told))

    def _own_side_first(self, game: Game) -> list[Side]:
        return sorted(game.sides, key=lambda side: self.player_id not in side.players)


def from_row(
    player_id: int, reason: str | None, placings: str | None, note: str | None, proof_id: int | None
) -> Statement:
    told = tuple(Side((), *placing)[1:] for placing in json.loads(placings or "[]"))
    return Statement(player_id, reason, told or None, note, proof_id)


async def replace(db: Db, league_id: int, number: int, statements: list[Statement]) -> None:
    """The note of a statement that is left out stays on record."""
    query = """UPDATE statements SET is_settled = 1, reason = NULL, placings = NULL, proof_id = NULL
        WHERE league_id = ? AND result_id = ? AND note IS NOT NULL
        AND player_id NOT IN (SELECT value FROM json_each(?))"""
    await sql.run(db, query, league_id, number, json.dumps([s.player_id for s in statements]))
    query = "DELETE FROM statements WHERE league_id = ? AND result_id = ? AND NOT is_settled"
    await sql.run(db, query, league_id, number)
    for each in statements:
        columns = each._asdict() | {"placings": each.placings and json.dumps(each.placings)}
        await sql.insert(db, "statements", league_id=league_id, result_id=number, **columns)


async def notes(db: Db, league_id: int, numbers: list[int] | None = None) -> dict[int, str]:
    """The notes of open and settled disputes by match number, like "Bo: Game 3; Cy: Elves"."""
    query = """SELECT result_id, group_concat(said, '; ') FROM (
        SELECT result_id, name || ': ' || s.note AS said
        FROM statements s JOIN players p ON p.id = player_id
        WHERE s.league_id = ?1 AND s.note IS NOT NULL
        AND (?2 = 'null' OR result_id IN (SELECT value FROM json_each(?2))) ORDER BY s.id)
        GROUP BY result_id"""
    return {row[0]: row[1] for row in await sql.rows(db, query, league_id, json.dumps(numbers))}
