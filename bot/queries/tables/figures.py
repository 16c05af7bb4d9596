"""A table as named columns of plain values, for JSON, CSV and the terminal."""

from typing import NamedTuple

from bot.league.tables.building import Table, merit_totals
from bot.rules.merit import merit_year

COLUMNS = ("rank", "player", "rating", "played", "wins", "draws", "losses")
OPTIONAL_COLUMNS = ("merit", "boosters", "points")  # each is named after its section of the rules


class Figures(NamedTuple):
    header: list[str]
    rows: list[dict[str, str | float]]
    rating_decimals: int
    provisional: frozenset[int] = frozenset()  # indexes of the rows whose rating is


def table_figures(table: Table) -> Figures:
    snapshot, standings, rules = table.snapshot, table.standings, table.standings.rules
    header = [*COLUMNS, *(name for name in OPTIONAL_COLUMNS if getattr(rules, name))]
    header += ["points"] if rules.scoring else []
    header += ["deviation"] if rules.rating.has_deviation else []
    merit = {}
    if rules.merit:
        merit = merit_totals(snapshot, merit_year(rules.merit, table.at, snapshot.zone))
    rows = []
    for row in table.rows:
        values: dict[str, str | float] = {
            "rank": row.rank,
            "player": snapshot.name(row.player),
            "rating": row.rating,
            "deviation": table.deviation(row.player) or 0,
            "played": row.record.played,
            "wins": row.record.wins,
            "draws": row.record.draws,
            "losses": row.record.losses,
            "merit": float(merit.get(row.player, 0)),
            "boosters": standings.boosters(row.player),
            "points": float(row.points or 0),
        }
        rows.append({name: values[name] for name in header})
    provisional = frozenset(index for index, row in enumerate(table.rows) if row.is_provisional)
    return Figures(header, rows, rules.rating.decimals, provisional)
