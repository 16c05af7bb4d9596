"""A penalty or a bonus, and where it leaves its player."""

from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.tables.points import points_rows
from bot.queries.base import LeagueInfo
from bot.rules.competitions.edition import Edition
from bot.rules.points.independent import years_after
from bot.rules.points.ledger import Deduction
from bot.rules.scoring.table import PointsRow


class DeductionMade(NamedTuple):
    info: LeagueInfo
    deduction: Deduction
    ends: int | None  # of ranking points
    edition: Edition | None
    row: PointsRow | None  # on its season's points table


def deduction_made(snapshot: Snapshot, deduction: Deduction, now: int) -> DeductionMade:
    """A deduction, and where it leaves the player. Call it off the event loop."""
    ranking = snapshot.rules.points
    rows = points_rows(snapshot, deduction.season, now) if deduction.season else []
    return DeductionMade(
        LeagueInfo.of(snapshot),
        deduction,
        years_after(deduction.at, ranking.deduction_years, snapshot.zone) if ranking else None,
        snapshot.facts.editions.get(deduction.edition or 0),
        next((row for row in rows if row.player == deduction.player), None),
    )
