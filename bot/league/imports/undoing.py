"""Takes a whole import out again. Its rows stay, unseen, to explain the ratings that moved."""

from dataclasses import dataclass, replace
from functools import partial

from bot.league.base import enrolment
from bot.league.base.change import transaction
from bot.league.base.context import LeagueContext
from bot.league.base.read_only import run_on_snapshot
from bot.league.base.snapshot import Snapshot
from bot.league.imports.fixtures import require_fixtures_kept
from bot.league.imports.plan import Top, digest_of, top_ten
from bot.league.imports.publishing import locked_snapshot
from bot.rules.errors import Refusal
from bot.store import audit, imports, links, players
from bot.store.database import Store
from bot.store.imports import Import
from bot.store.links import Link
from bot.store.players import Player


@dataclass(frozen=True)
class Undoing:
    made: Import
    results: int
    ratings: int
    corrected: list[int]  # the numbers of its results that organizers have changed since
    leaving: int  # players
    new_imports: dict[int, int | None]  # by player who stays: the later import that has them
    staying: list[str]
    renamed: list[tuple[Player, Player]]  # linked players: who they are, and who they were
    has_later_imports: bool
    top: Top
    is_done: bool = False

    @property
    def digest(self) -> str:
        return digest_of(self.results, self.ratings, self.corrected, self.leaving, self.new_imports)


async def past_imports(context: LeagueContext) -> list[Import]:
    context.require_organizer()
    async with context.store.read() as db:
        return list((await imports.published(db, context.league.id)).values())


async def preview_undo(context: LeagueContext, import_id: int) -> Undoing:
    context.require_organizer()
    return await run_on_snapshot(context, partial(plan_undo, import_id, context.now()))


async def undo(context: LeagueContext, import_id: int, digest: str) -> Undoing:
    """Does nothing, and gives a new preview, if the old one no longer holds."""
    context.require_organizer()
    async with locked_snapshot(context) as snapshot:
        plan = await preview_undo(context, import_id)
        if plan.digest != digest:
            return plan
        async with transaction(
            context.services, snapshot, context.actor, "undo import", None, True
        ) as change:
            await imports.undo(change.db, import_id, change.revision, plan.new_imports)
            for player, own in plan.renamed:
                await players.rename(change.db, player, own.name, own.seen_name)
            await change.changed_many_results()
            change.log(
                name=plan.made.filename,
                count=plan.ratings or plan.results,
                imported="ratings" if plan.ratings else "results",
            )
        return replace(plan, is_done=True)


async def plan_undo(import_id: int, now: int, store: Store, snapshot: Snapshot) -> Undoing:
    async with store.read() as db:
        published = await imports.published(db, snapshot.league.id)
        if import_id not in published:
            raise Refusal(f"{snapshot.league.name} has no such import, or it is undone already.")
        numbers = set(await imports.result_numbers(db, import_id))
        brought = await imports.players_of(db, import_id)
        uses = await imports.players_elsewhere(db, import_id)
        ruled = await audit.rulings(db, snapshot.league.id, list(numbers))
        all_links = await links.of_player(db, snapshot.league.id, None)
    ratings = [each for each in snapshot.facts.set_ratings if each.import_id != import_id]
    uses += [(each.player_id, each.import_id) for each in ratings]
    uses += [(player, None) for player in _with_other_facts(snapshot)]
    # Any use outside an import comes last, and so wins: that player stays for good.
    next_use = dict(sorted(uses, key=lambda use: -(use[1] or 0)))
    new_imports = {player: next_use[player] for player in brought if player in next_use}
    games = [game for game in snapshot.games if game.id not in numbers]
    linked = [link for link in all_links if import_id in link.imports.values()]
    leaving = set(brought) - new_imports.keys()
    staying = (
        {link.player for link in linked} & snapshot.players.keys() | new_imports.keys()
    ) - leaving
    renamed = [
        (snapshot.players[link.player], own)
        for link in linked
        if link.player in staying and (own := _own_name(snapshot, link, import_id))
    ]
    named = {**snapshot.players, **{p.id: p._replace(name=own.name) for p, own in renamed}}
    facts = replace(snapshot.facts, players=named, games=games, set_ratings=ratings)
    after = Snapshot(facts, snapshot)
    require_fixtures_kept(snapshot, after, "This import can't be undone")
    return Undoing(
        published[import_id],
        results=len(numbers),
        ratings=len(snapshot.facts.set_ratings) - len(ratings),
        corrected=sorted(ruled),
        leaving=len(leaving),
        new_imports=new_imports,
        staying=[after.name(player) for player in sorted(staying)],
        renamed=renamed,
        has_later_imports=max(published) > import_id,
        top=top_ten(after, now),
    )


def _own_name(snapshot: Snapshot, link: Link, import_id: int) -> Player | None:
    """Who a linked player was before the link gave them the name in this import's file."""
    for imported, own in (link.joiner, link.heir), (link.heir, link.joiner):
        came_with_import = link.imports.get(imported.id) == import_id != link.imports.get(own.id)
        if came_with_import and snapshot.name(link.player) == imported.name:
            return own._replace(name=enrolment.free_name(own.name, snapshot.by_name))
    return None


def _with_other_facts(snapshot: Snapshot) -> set[int]:
    """The players who have more in the league than results and ratings."""
    facts = snapshot.facts
    return {
        *(player.id for player in snapshot.by_user.values()),
        *(each.player_id for each in facts.memberships),
        *(player for _, player in facts.delivered),
        *(each.player for each in facts.deductions),
        *(player for edition in facts.editions.values() for player in edition.players),
    }
