"""Previews a change of seasons or rules, and checks that the league is the same on accepting."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.results.day_limit import check_new_seasons
from bot.league.tables.building import Table, build_table
from bot.rules.competitions.edition import Status
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.rulebook import Rulebook
from bot.store import results, roles
from bot.store.results import OPEN
from bot.store.seasons import Season

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


class Effect(NamedTuple):
    before: Table
    after: Table


class Stale(Exception):
    """The league has changed since the preview. `request` is kept to preview it again."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request


def effect_of(snapshot: Snapshot, seasons: Sequence[Season], now: int) -> Effect:
    """The tables before and after. It is slow: run it through `within_budget`."""
    check_new_seasons(snapshot, seasons)
    changed = Snapshot(replace(snapshot.facts, seasons=seasons), snapshot)
    return Effect(build_table(snapshot, now), build_table(changed, now))


async def save_plan(
    context: LeagueContext,
    snapshot: Snapshot,
    kind: str,
    request: "DataclassInstance | None",
    plan: object,
) -> int:
    """Stores a previewed plan as a draft, and gives the draft's id."""
    asked = asdict(request) if request else {}
    draft = await context.save_draft(kind, [snapshot.league.revision, asked, plan])
    await context.services.drop_oldest_previews(context.league.guild_id)
    return draft


async def take_plan(change: Change, kind: str, draft: int) -> Any:
    """Gives the plan that was previewed, or raises `Stale` if the league has changed since."""
    revision, request, plan = await change.take_draft(kind, draft)
    if revision != change.snapshot.league.revision:
        raise Stale(request)
    return plan


async def open_reports(context: LeagueContext, snapshot: Snapshot) -> list[Game]:
    """The unconfirmed reports of the open season."""
    async with context.store.read() as db:
        found = await results.unconfirmed(db, context.league.id, *OPEN)
    return [each.game for each in found if each.game.moment > snapshot.season.opens]


def unratable(rules: Rulebook, games: list[Game]) -> Game | None:
    """The first game that the rating system can't take, because it is not one against one."""
    if not rules.rating.duels_only:
        return None
    return next((game for game in games if len(game.players) > 2), None)


def require_titles_kept(snapshot: Snapshot, rules: Rulebook) -> None:
    """Without its title, an edition would pay points that nothing explains or replaces."""
    lost = {title.key for title in snapshot.rules.titles} - {title.key for title in rules.titles}
    for edition in snapshot.facts.editions.values():
        if edition.title in lost and edition.status is not Status.CANCELLED:
            raise Refusal(
                f'titles: the rules would have no title with the key "{edition.title}", but '
                f"{edition.name} is an edition of it. Keep the title and its key, or cancel its "
                "editions first."
            )


async def drop_roles_of_lost_titles(change: Change, rules: Rulebook) -> None:
    kept = {title.key for title in rules.titles}
    for key in (await roles.of_titles(change.db, change.league_id)).keys() - kept:
        await roles.set_for_title(change.db, change.league_id, key, None)
