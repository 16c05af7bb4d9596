"""A season's table by the points that `[scoring]` gives."""

from bot.league.base.snapshot import Snapshot
from bot.rules.scoring.table import PointsRow


def points_rows(snapshot: Snapshot, season: int, at: int) -> list[PointsRow]:
    """Empty for a season without `[scoring]`. It can be slow: use `compute`."""
    standings, points = snapshot.by_season[season], snapshot.points(season)
    if points is None:
        return []
    return points.table(frozenset(p for p in points.players if standings.is_ranked(p, at)))
