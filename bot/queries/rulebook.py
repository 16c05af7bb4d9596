"""A league's rules, and what changing them would do."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.rulebook.editing import RulesPreview
from bot.league.tables.building import merit_totals
from bot.queries.base import LeagueInfo
from bot.queries.tables.table import TablePage, table_page
from bot.rules.differences import Difference
from bot.rules.game import Game
from bot.rules.merit import merit_year
from bot.store.seasons import Season


class RulesPage(NamedTuple):
    info: LeagueInfo
    alpha_minimum: int  # it depends on the season's length


@dataclass(frozen=True)
class RulesChange:
    draft: int
    changes: list[Difference]
    before: TablePage
    after: TablePage  # with the whole season recomputed, or else as the next one would open
    unratable: Game | None  # a game that keeps the season from being recomputed
    next_season: Season | None  # the one that would open if the rules applied from now on
    misfits: list[Game]  # results and open reports that the new rules would refuse
    boosters: tuple[int, int] | None  # in all, before and after; None if no player's change
    merit: tuple[int, int] | None  # the year, and for how many players it changes
    has_given_ratings: bool  # set by an organizer, or carried over from the last season


async def read_rules(context: LeagueContext) -> RulesPage:
    return rules_page(await context.snapshot())


def rules_page(snapshot: Snapshot) -> RulesPage:
    return RulesPage(LeagueInfo.of(snapshot), snapshot.standings.alpha_minimum)


def rules_change(preview: RulesPreview) -> RulesChange:
    """Slow in a large league: call it through `compute`."""
    before, after = preview.effect
    old, new, snapshot = before.standings, after.standings, after.snapshot
    had, has = ([*map(each.boosters, snapshot.players)] for each in (old, new))
    merit = None
    if rules := new.rules.merit or old.rules.merit:
        year = merit_year(rules, after.at, snapshot.zone)
        then, later = merit_totals(before.snapshot, year), merit_totals(snapshot, year)
        changed = sum(then.get(player, 0) != later.get(player, 0) for player in then | later)
        merit = (year, changed) if changed else None
    return RulesChange(
        draft=preview.draft,
        changes=preview.changes,
        before=table_page(before),
        after=table_page(after),
        unratable=preview.unratable,
        next_season=preview.next_season,
        misfits=preview.misfits,
        boosters=(sum(had), sum(has)) if had != has else None,
        merit=merit,
        has_given_ratings=bool(old.ratings.setup.adjustments or old.ratings.setup.carried),
    )
