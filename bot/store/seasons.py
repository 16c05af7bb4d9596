"""Seasons, and the versions of their rules."""

import json
from typing import NamedTuple

from bot.rules.calendar import Dates
from bot.rules.errors import Refusal
from bot.rules.game import Moment
from bot.rules.limits import MOST_RULES_VERSIONS, MOST_SEASONS
from bot.rules.rulebook import Rulebook, parse_rules
from bot.store import sql
from bot.store.sql import Db


class Season(NamedTuple):
    number: int
    opens: Moment  # it holds the games after this, up to the next season's opening
    carry: float  # the share of the previous season's ratings that is kept
    dates: Dates
    toml: str
    removed: frozenset[int] = frozenset()  # the players who were off the tables when it closed

    @property
    def rules(self) -> Rulebook:
        return parse_rules(self.toml)


class RulesVersion(NamedTuple):
    season: int
    revision: int
    toml: str


async def of_league(db: Db, league_id: int) -> list[Season]:
    found = await sql.rows(
        db,
        """SELECT number, opens_at, opens_after, carry, starts, ends, (
               SELECT toml FROM rules_versions v
               WHERE v.league_id = s.league_id AND season = number ORDER BY revision DESC LIMIT 1),
               (SELECT json_group_array(player_id) FROM removals
                WHERE league_id = s.league_id AND season = number)
           FROM seasons s WHERE league_id = ? ORDER BY number""",
        league_id,
    )
    return [
        Season(number, (at, after), carry, Dates(starts, ends), toml, frozenset(json.loads(off)))
        for number, at, after, carry, starts, ends, toml, off in found
    ]


async def add(db: Db, league_id: int, season: Season, revision: int) -> None:
    if season.number > MOST_SEASONS:
        raise Refusal(f"A league can have {MOST_SEASONS:,} seasons. Start a new league.")
    later = "SELECT 1 FROM seasons WHERE league_id = ? AND (opens_at, opens_after) > (?, ?)"
    if await sql.value(db, later, league_id, *season.opens):
        raise Refusal("By my clock, the season would end before it began. Tell whoever hosts me.")
    await sql.insert(
        db,
        "seasons",
        league_id=league_id,
        number=season.number,
        opens_at=season.opens[0],
        opens_after=season.opens[1],
        carry=season.carry,
        **season.dates._asdict(),
    )
    await add_rules(db, league_id, RulesVersion(season.number, revision, season.toml))


async def keep_removals(db: Db, league_id: int, number: int) -> None:
    """Records who is off the tables as a season closes, so that its final table stays as it is."""
    query = """INSERT INTO removals (league_id, season, player_id)
               SELECT league_id, ?2, id FROM players WHERE league_id = ?1 AND is_removed"""
    await sql.run(db, query, league_id, number)


async def set_dates(db: Db, league_id: int, number: int, dates: Dates) -> None:
    await sql.update(db, "seasons", {"league_id": league_id, "number": number}, **dates._asdict())


async def add_rules(db: Db, league_id: int, version: RulesVersion) -> None:
    held = await sql.value(db, "SELECT count(*) FROM rules_versions WHERE league_id = ?", league_id)
    if held >= MOST_RULES_VERSIONS:
        raise Refusal(
            f"A league can have {MOST_RULES_VERSIONS:,} versions of its rules. Start a new league."
        )
    await sql.insert(db, "rules_versions", league_id=league_id, **version._asdict())


async def rules_versions(db: Db, league_id: int) -> list[RulesVersion]:
    found = await sql.rows(
        db,
        "SELECT season, revision, toml FROM rules_versions WHERE league_id = ? ORDER BY 1, 2",
        league_id,
    )
    return [RulesVersion(*each) for each in found]


async def merge_into_previous(db: Db, league_id: int, number: int) -> None:
    """Results belong to a season by their time, so they need no moving."""
    for table in "deliveries", "deductions":
        await sql.update(db, table, {"league_id": league_id, "season": number}, season=number - 1)
    for table, season in ("posted_tables", number), ("removals", number - 1):
        query = f"DELETE FROM {table} WHERE league_id = ? AND season = ?"
        await sql.run(db, query, league_id, season)
    await sql.run(db, "DELETE FROM seasons WHERE league_id = ? AND number = ?", league_id, number)
