"""A table before and after a change. It is work: do it off the event loop."""

from bot.league.seasons.previews import Effect
from bot.league.tables.building import Table, TableRow, merit_totals
from bot.rules.competitions.amounts import format_points
from bot.rules.merit import merit_year
from bot.views import text

ROWS_SHOWN = 10
NAME_WIDTH = 20


def table_changes(effect: Effect) -> list[str]:
    """The top of the new table, and a count of all that differs."""
    before, after = effect
    old = {row.player: (row.rank, _figure(before, row)) for row in before.rows}
    new = {row.player: (row.rank, _figure(after, row)) for row in after.rows}
    if old == new:
        return ["It stays as it is."]
    lines = []
    for row in after.rows[:ROWS_SHOWN]:
        rank, figure = new[row.player]
        old_rank, old_figure = old.get(row.player, (None, figure))
        was = f"{old_figure} → " if old_figure != figure else ""
        moved = " new" if old_rank is None else _arrow(old_rank - rank)
        who = text.name(after.snapshot, row.player, NAME_WIDTH)
        lines.append(f"`{rank:>2}` {who} {was}**{figure}**{moved}")
    counts = {
        "Changing place": sum(old[player][0] != new[player][0] for player in old.keys() & new),
        "Off the table": len(old.keys() - new),
        "New on it": len(new.keys() - old),
    }
    summary = [f"{what}: {text.count(n, 'player')}." for what, n in counts.items() if n]
    return [*lines, " ".join(summary) or "Nobody changes place."]


def other_changes(effect: Effect) -> list[str]:
    """The Alpha, boosters and merit."""
    snapshot, (old, new) = effect.after.snapshot, (table.standings for table in effect)
    lines = []
    if old.alphas != new.alphas and (alpha := new.rules.alpha or old.rules.alpha):
        was, now = (text.names(snapshot, each.alphas, 2) or "nobody" for each in (old, new))
        lines.append(f"{text.escape(alpha.name)}: {was} → {now}")
    if any(old.boosters(player) != new.boosters(player) for player in snapshot.players):
        had, has = (sum(map(each.boosters, snapshot.players)) for each in (old, new))
        lines.append(f"Boosters unlocked: {had:,} → {has:,}. Those delivered stay on record.")
    if merit := new.rules.merit or old.rules.merit:
        year = merit_year(merit, effect.after.at, snapshot.zone)
        then, later = (merit_totals(table.snapshot, year) for table in effect)
        if moved := sum(then.get(player, 0) != later.get(player, 0) for player in then | later):
            lines.append(f"The merit of {year} changes for {text.count(moved, 'player')}.")
    return lines


def _figure(table: Table, row: TableRow) -> str:
    rating = text.rounded(row.rating, table.standings.rules.rating.decimals)
    return f"{format_points(row.ranked.points)} pts, {rating}" if row.ranked else rating


def _arrow(places: int) -> str:
    return f" {'▲' if places > 0 else '▼'}{abs(places)}" if places else ""
