"""What each player says in a dispute. The rows last until the dispute is settled."""

from typing import NamedTuple

from bot.rules.game import Duel, Game
from bot.store import sql
from bot.store.sql import Db


class Statement(NamedTuple):
    player_id: int
    reason: str | None = None
    # The game as this player reported it, if they did.
    outcome: float | None = None
    own_score: float | None = None
    other_score: float | None = None

    def version_of(self, game: Game) -> Game | None:
        """The game as this player tells it, with them first."""
        if self.outcome is None or not game.involves(self.player_id):
            return None
        own, other = self.own_score, self.other_score
        score = None if own is None or other is None else (own, other)
        told = Duel(self.player_id, game.duel.seen_by(self.player_id).second, self.outcome, score)
        return game._replace(sides=told.sides)


async def replace(db: Db, league_id: int, number: int, statements: list[Statement]) -> None:
    query = "DELETE FROM statements WHERE league_id = ? AND result_id = ?"
    await sql.run(db, query, league_id, number)
    for each in statements:
        await sql.insert(db, "statements", league_id=league_id, result_id=number, **each._asdict())
