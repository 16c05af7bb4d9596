"""A table before and after a change."""

from bot.league.tables.building import TableRow
from bot.queries.tables.table import TablePage
from bot.views import text
from bot.views.tables.table import TOP_ROWS, arrow

SHORT_NAME_WIDTH = 20


def table_changes(before: TablePage, after: TablePage) -> list[str]:
    """The top of the new table, and a count of all that differs."""
    old = {row.player: (row.rank, _figure(before, row)) for row in before.rows}
    new = {row.player: (row.rank, _figure(after, row)) for row in after.rows}
    if old == new:
        return ["It stays as it is."]
    lines = []
    for row in after.rows[:TOP_ROWS]:
        rank, figure = new[row.player]
        old_rank, old_figure = old.get(row.player, (None, figure))
        was = f"{old_figure} → " if old_figure != figure else ""
        moved = "new" if old_rank is None else arrow(old_rank - rank)
        who = text.name(after.info, row.player, SHORT_NAME_WIDTH)
        lines.append(f"`{rank:>2}` {who} {was}**{figure}** {moved}".rstrip())
    counts = {
        "Changing place": sum(old[player][0] != new[player][0] for player in old.keys() & new),
        "Off the table": len(old.keys() - new),
        "New on it": len(new.keys() - old),
    }
    summary = [f"{what}: {text.count(n, 'player')}." for what, n in counts.items() if n]
    return [*lines, " ".join(summary) or "Nobody changes place."]


def _figure(table: TablePage, row: TableRow) -> str:
    rating = text.rating(row.rating, table.rules.rating.decimals, row.is_provisional)
    return rating if row.points is None else f"{text.points(row.points)}, {rating}"
