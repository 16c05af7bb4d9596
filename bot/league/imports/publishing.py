"""Previews a file, and then brings it in: hidden, in short batches, and shown all at once."""

import pickle
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.files.options import MIB
from bot.files.sheets import ZIP
from bot.league.base.change import transaction
from bot.league.base.context import LeagueContext
from bot.league.base.read_only import run_on_snapshot
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.rolling_titles import lock_due_seeds, open_next_runs
from bot.league.imports.plan import BATCH, Plan, Request, in_batches
from bot.league.imports.planning import MAX_BYTES, plan_import
from bot.league.posts.announcements import announce
from bot.rules.competitions.holders import Competitions
from bot.rules.errors import Refusal
from bot.store import drafts, imports, leagues, outbox, staging
from bot.store.imports import Import

SMALL_FILE = 32 * 1024

# Told how many rows are saved, and of how many.
Progress = Callable[[int, int], Awaitable[None]]


class Preview(NamedTuple):
    request: Request
    plan: Plan
    draft_id: int | None  # None if there is nothing to add
    is_renewed: bool = False  # the league changed after an earlier preview


class Imported(NamedTuple):
    made: Import
    plan: Plan


# A league's latest preview. Its plan holds until the league changes, and is dropped with it.
_previews: WeakKeyDictionary[Snapshot, Preview] = WeakKeyDictionary()


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"The file is over the limit of {MAX_BYTES // MIB} MiB. Split it.")


def is_heavy(data: bytes) -> bool:
    return len(data) > SMALL_FILE or data.startswith(ZIP)


async def preview(context: LeagueContext, request: Request, data: bytes) -> Preview:
    context.require_organizer()
    snapshot = await context.snapshot()
    offered = await _offer(context, request, data, await _plan(context, request, data))
    _previews[snapshot] = offered
    return offered


async def confirm(context: LeagueContext, draft_id: int, progress: Progress) -> Imported | Preview:
    """Gives a new preview, and imports nothing, if the old one no longer holds."""
    context.require_organizer()
    services = context.services
    async with locked_snapshot(context) as snapshot:
        async with services.store.read() as db:
            draft = await imports.file_of(db, draft_id, context.league.id, context.actor.user_id)
        if draft is None:
            raise Refusal(
                "That preview has been answered, is over a day old, or made room for newer ones. "
                "Run /league import again: it adds nothing twice."
            )
        (asked, count, digest), data = draft
        request = Request(*asked)
        await progress(0, count)
        shown = _previews.pop(snapshot, None)
        is_known = shown and (shown.draft_id, shown.plan.digest) == (draft_id, digest)
        plan = shown.plan if shown and is_known else await _plan(context, request, data)
        if plan.digest != digest:
            await cancel(context, draft_id)
            return (await _offer(context, request, data, plan))._replace(is_renewed=True)
        await _discard_hidden(context)
        made = await _stage(context, snapshot, request, plan, progress)
        competitions = await compute(_competitions_after, snapshot, plan)
        async with transaction(
            services, snapshot, context.actor, "league import", silent=True
        ) as change:
            await change.take_draft("import", draft_id)
            await imports.publish(change.db, made.id, change.revision)
            await change.changed_many_results()
            await open_next_runs(change, competitions)
            change.log(name=request.filename, count=plan.count, imported=plan.kind)
        return Imported(made, plan)


async def cancel(context: LeagueContext, draft_id: int) -> None:
    context.require_organizer()
    await context.take_draft("import", draft_id)


async def tidy(context: LeagueContext) -> None:
    """Deletes what an import left hidden when it was cut short."""
    async with context.services.change_locks[context.league.id]:
        await _discard_hidden(context)


@asynccontextmanager
async def locked_snapshot(context: LeagueContext) -> AsyncIterator[Snapshot]:
    """Holds the league's change lock with no transaction, so that only this league waits."""
    async with context.services.change_locks[context.league.id]:
        snapshot = await lock_due_seeds(context.services, await context.snapshot())
        await announce(context.services, snapshot)
        yield snapshot


async def _plan(context: LeagueContext, request: Request, data: bytes) -> Plan:
    return await run_on_snapshot(
        context, partial(plan_import, request, data), is_heavy=is_heavy(data)
    )


async def _offer(context: LeagueContext, request: Request, data: bytes, plan: Plan) -> Preview:
    if not plan.count:
        return Preview(request, plan, None)
    async with context.store.write() as db:
        if plan.kind == "results":
            await context.services.caps.require_room_for_results(
                db, context.league.guild_id, plan.count
            )
        payload, now = (request, plan.count, plan.digest), context.now()
        draft_id = await drafts.add(
            db, context.league.id, context.actor.user_id, "import", now, payload
        )
        await imports.keep_file(db, draft_id, data)
    await context.services.drop_oldest_previews(context.league.guild_id)
    return Preview(request, plan, draft_id)


def _competitions_after(snapshot: Snapshot, plan: Plan) -> Competitions:
    placed = [game for game in snapshot.games if game.fixture_id] + plan.fixtures_filled
    return Competitions(snapshot.facts.editions.values(), sorted(placed))


async def _stage(
    context: LeagueContext, snapshot: Snapshot, request: Request, plan: Plan, progress: Progress
) -> Import:
    league, write, now = snapshot.league, context.store.write, context.now()
    timezone = league.timezone if plan.span else None
    async with write() as db:
        import_id = await staging.begin(db, league.id, request.filename, now, timezone)
        games = plan.count if plan.kind == "results" else 0
        first_number = await leagues.take_match_numbers(db, league.id, games)
        await outbox.put(db, league.id, "tidy-imports", None, now)
    ids = {player: player for player in snapshot.players}
    for new in in_batches(list(plan.new_players)):
        async with write() as db:
            names = [plan.new_players[player] for player in new]
            made = await staging.add_players(db, league.id, import_id, names)
        ids.update(zip(new, made, strict=True))
    done = 0
    for batch in map(pickle.loads, plan.batches):
        async with write() as db:
            if plan.kind == "results":
                notes = [plan.game_notes.get(game.id) for game in batch]
                numbered = dict(enumerate(batch, first_number + done))
                await staging.add_games(
                    db, league.id, import_id, numbered, ids, notes, now, league.revision + 1
                )
            else:
                batch = [r._replace(player_id=ids[r.player_id], import_id=import_id) for r in batch]
                await staging.add_ratings(db, league.id, batch)
        done += len(batch)
        await progress(done, plan.count)
    return Import(import_id, request.filename, now, timezone)


async def _discard_hidden(context: LeagueContext) -> None:
    """The caller holds the league's change lock, so none of them is under way."""
    async with context.store.read() as db:
        left_over = await staging.hidden(db, context.league.id)
    while left_over:
        async with context.store.write() as db:
            if not await staging.discard_some(db, context.league.id, left_over[-1], BATCH):
                left_over.pop()
