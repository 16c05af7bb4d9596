"""A season that closes."""

from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.tables.building import Table, build_table
from bot.queries.tables.table import TablePage, table_page
from bot.rules.ratings.base import Rating
from bot.store.seasons import Season


class ClosedSeason(NamedTuple):
    final: TablePage
    following: Season
    new_ratings: dict[int, Rating]  # in the following season
    new_match_count: int
    player_count: int  # those who played in the closed season, ranked or not


def closed_season(final: Table) -> ClosedSeason:
    """Slow in a large league: call it through `compute`."""
    ratings = final.snapshot.by_season[final.season + 1].ratings
    return ClosedSeason(
        table_page(final),
        final.snapshot.facts.seasons[final.season],
        {row.player: ratings.rating_at(row.player, final.at) for row in final.rows},
        len(ratings.games),
        len(final.standings.records),
    )


def find_closed_season(snapshot: Snapshot, number: int, now: int) -> ClosedSeason | None:
    """None if the season has been reopened."""
    if number >= snapshot.season.number:
        return None
    return closed_season(build_table(snapshot, now, season=number))
