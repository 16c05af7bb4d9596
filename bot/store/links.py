"""Merges of two players, with the facts that undo them."""

from pydantic import BaseModel

from bot.rules.competitions.edition import Edition
from bot.store import sql
from bot.store.player_references import Reference
from bot.store.players import Player
from bot.store.results import State
from bot.store.sql import Db


class Link(BaseModel, defer_build=True):
    """It is stored as JSON, so its fields keep their names."""

    revision: int
    player: int  # the id that the two have shared since
    joiner: Player  # the player who was merged in, as they were
    heir: Player  # the one whose account was kept; unlinking leaves them all that is new
    joiners_holdings: set[Reference]  # the rows that named the joiner
    joiners_editions: set[int]
    shared_editions: list[Edition]  # those that named both, as they were
    closed: dict[int, State]  # the matches between the two, and the states they were in
    former_names: list[int]  # the rows that the link added
    imports: dict[int, int] = {}  # by player: the import that had brought them in

    @property
    def absorbed(self) -> int:
        """The id that the merge deleted."""
        return self.joiner.id + self.heir.id - self.player


async def add(db: Db, league_id: int, link: Link) -> None:
    columns = {"revision": link.revision, "player_id": link.player}
    await sql.insert(db, "links", league_id=league_id, facts=link.model_dump_json(), **columns)


async def of_player(db: Db, league_id: int, player: int | None) -> list[Link]:
    """Newest first. With no player, those of the whole league."""
    query = """SELECT facts FROM links WHERE league_id = ? AND player_id = coalesce(?, player_id)
               ORDER BY revision DESC"""
    found = await sql.rows(db, query, league_id, player)
    return [Link.model_validate_json(facts) for (facts,) in found]


async def drop(db: Db, league_id: int, link: Link) -> None:
    query = "DELETE FROM links WHERE league_id = ? AND revision = ?"
    await sql.run(db, query, league_id, link.revision)


async def matches_between(db: Db, first: int, second: int) -> dict[int, State]:
    """Those that count or still could, with those of imports that are not published."""
    found = await sql.rows(
        db,
        """SELECT id, state FROM participants a
           CROSS JOIN participants b USING (league_id, result_id)
           CROSS JOIN results r ON (r.league_id, r.id) = (a.league_id, a.result_id)
           WHERE a.player_id = ? AND b.player_id = ? AND state NOT IN ('void', 'cancelled')
           ORDER BY id""",
        first,
        second,
    )
    return {number: State(state) for number, state in found}


async def set_states(db: Db, league_id: int, states: dict[int, State], revision: int) -> None:
    await db.executemany(
        """UPDATE results SET state = ?, revision = ?, complaint = NULL
           WHERE league_id = ? AND id = ?""",
        [(state, revision, league_id, number) for number, state in states.items()],
    )


async def forget_announced(db: Db, league_id: int, player: int) -> None:
    """Other values that name the player are worked out again after the change."""
    query = "DELETE FROM announced WHERE league_id = ? AND kind = 'boosters' AND key LIKE ?"
    await sql.run(db, query, league_id, f"%:{player}")
