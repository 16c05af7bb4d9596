"""Every row that names a player, and handing such rows to another player."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from bot.store import audit, sql
from bot.store.adjustments import SetRating
from bot.store.sql import Db

# The tables that have a row id and a player_id.
OWNED = (
    "adjustments",
    "deliveries",
    "deductions",
    "former_names",
    "memberships",
    "removals",
    "statements",
    "answers",
    "check_ins",
    "meeting_players",
    "challenges",
    "challenge_opt_outs",
)


class Reference(NamedTuple):
    table: str
    id: int  # a match number in participants, a revision in audit
    place: int = 0  # which side of the match, or which of the line's players
    seat: int = 0  # within that side


async def of_player(db: Db, league_id: int, player: int) -> set[Reference]:
    queries = [
        "SELECT 'participants', result_id, side, seat FROM participants WHERE player_id = ?2",
        *(f"SELECT '{table}', id, 0, 0 FROM {table} WHERE player_id = ?2" for table in OWNED),
        "SELECT 'challenged', id, 0, 0 FROM challenges WHERE opponent_id = ?2",
        """SELECT 'posted_tables', id, 0, 0 FROM posted_tables
           WHERE league_id = ?1 AND instr(ranks, '[' || ?2 || ',')""",
    ]
    found = await sql.rows(db, " UNION ALL ".join(queries), league_id, player)
    found += [("audit", *each) for each in await audit.naming(db, league_id, player)]
    return {Reference(*each) for each in found}


def match_numbers(held: Collection[Reference]) -> set[int]:
    return {each.id for each in held if each.table == "participants"}


async def hand_over(
    db: Db, league_id: int, held: Collection[Reference], old: int, new: int, revision: int
) -> None:
    by_table: dict[str, list[dict[str, object]]] = defaultdict(list)
    shared = {"league": league_id, "old": old, "new": new, "revision": revision}
    for each in held:
        by_table[each.table].append(each._asdict() | shared)
    for table, statement in _HANDING_OVER:
        await db.executemany(statement, by_table[table])


async def set_ratings_moved_since(
    db: Db, league_id: int, revision: int
) -> list[tuple[int, SetRating]]:
    """Each revision since that gave a set rating to another player, and what it was before."""
    earlier = {"player_id": "player_before", "revision": "revision_before"}
    found = await sql.rows(
        db,
        f"""SELECT m.revision, {", ".join(earlier.get(f, f) for f in SetRating._fields)}
            FROM adjustments JOIN adjustment_moves m ON adjustment_id = id
            WHERE league_id = ? AND m.revision > ? AND {sql.VISIBLE}""",
        league_id,
        revision,
    )
    return [(moved_at, SetRating(*before)) for moved_at, *before in found]


_HANDING_OVER = [
    (
        "participants",
        """UPDATE participants SET player_id = :new
           WHERE league_id = :league AND result_id = :id AND side = :place AND seat = :seat""",
    ),
    (
        "participants",
        "UPDATE results SET revision = :revision WHERE league_id = :league AND id = :id",
    ),
    (
        "adjustments",
        """INSERT INTO adjustment_moves
           SELECT id, :revision, player_id, revision FROM adjustments WHERE id = :id""",
    ),
    ("adjustments", "UPDATE adjustments SET revision = :revision WHERE id = :id"),
    *((table, f"UPDATE {table} SET player_id = :new WHERE id = :id") for table in OWNED),
    ("challenged", "UPDATE challenges SET opponent_id = :new WHERE id = :id"),
    (
        "audit",
        """UPDATE audit SET params = json_replace(params, '$.players[' || :place || ']', :new)
           WHERE league_id = :league AND revision = :id
           AND json_extract(params, '$.players[' || :place || ']') = :old""",
    ),
    (
        "posted_tables",
        """UPDATE posted_tables SET ranks = replace(ranks, '[' || :old || ',', '[' || :new || ',')
           WHERE id = :id AND NOT instr(ranks, '[' || :new || ',')""",
    ),
]
