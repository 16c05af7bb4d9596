"""What a league holds, as shown when it moves in from an export."""

from dataclasses import dataclass

from bot.league.exports.moving_in import Plan, Preview
from bot.queries.tables.table import TablePage, table_page
from bot.store.leagues import League


@dataclass(frozen=True)
class MovingInPage:
    table: TablePage
    results: int  # the confirmed ones
    seasons: int
    competitions: int
    exported_at: int
    plan: Plan
    neighbour: League | None  # a league that has this channel already
    draft_id: int


def moving_in_page(preview: Preview) -> MovingInPage:
    """What importing a whole league would bring. Call it off the event loop."""
    facts = preview.table.snapshot.facts
    return MovingInPage(
        table_page(preview.table),
        len(facts.games),
        len(facts.seasons),
        len(facts.editions),
        preview.exported_at,
        preview.plan,
        preview.neighbour,
        preview.draft_id,
    )
