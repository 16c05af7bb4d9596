"""Bringing a competition to its end: deadlines, finishing and cancelling."""

from datetime import timedelta
from typing import NamedTuple

from bot.league.base.budget import within_budget
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.times import parse_end
from bot.league.base.timestamps import end_timestamp
from bot.league.base.workers import compute
from bot.league.competitions.finding import (
    edition_numbered,
    find_edition,
    find_running,
    is_cancelled,
    is_current,
)
from bot.league.competitions.integrity import require_no_report, save_edition, saving, with_edition
from bot.league.competitions.naming import free_name
from bot.league.posts.announcements import tell
from bot.rules.audit import Params
from bot.rules.calendar import instant, local
from bot.rules.competitions import rulings
from bot.rules.competitions.challenge_ladder.state import is_ladder
from bot.rules.competitions.edition import Deadline, Edition, Forfeit, Status
from bot.rules.competitions.engine import play
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.store import drafts


class Finishing(NamedTuple):
    """What finishing would do. Nothing is stored yet."""

    forfeits: list[Forfeit]
    finished: EditionState
    draft_id: int


async def set_deadlines(
    context: LeagueContext,
    competition: str | int | None,
    due: str,
    number: int | None,
    every_days: int | None,
) -> int:
    """Sets one for a round of the stage under way, and with `every_days` for later rounds."""
    context.require_organizer()
    async with context.locked() as snapshot:
        state, zone, now = (
            find_running(snapshot, competition),
            snapshot.zone,
            context.now(),
        )
        rulings.require_running(state)
        edition, stage = state.edition, state.stages[-1]
        if is_ladder(edition):
            raise Refusal("Each challenge has its own deadline. /competition ladder sets the days.")
        first = number or stage.current_round
        if first > stage.round_count:
            raise Refusal(f"This stage of {edition.name} ends with round {stage.round_count}.")
        rounds = range(first, stage.round_count + 1 if every_days else first + 1)
        deadlines = [
            d for d in edition.deadlines if d.stage != stage.index or d.round not in rounds
        ]
        logged = Params()
        if due.strip().lower() != "none":
            at = parse_end(due, now, zone)
            if at <= now:
                raise Refusal(
                    f"The deadline, {end_timestamp(at, zone)}, has passed. Give a later one."
                )
            ends = local(at, zone)
            for each in rounds:
                day = ends.date() + timedelta(days=(each - first) * (every_days or 0))
                due_at = instant(day, zone, ends.time())
                deadlines += [Deadline(stage=stage.index, round=each, at=due_at, set_at=now)]
            logged = Params(round=first, due=at)
        changed = edition.changed(deadlines=deadlines)
        async with saving(context, snapshot, changed, "competition deadline", None) as change:
            change.log_edition(edition, **logged)
            if changed != edition:
                await tell(change, "deadlines", f"{edition.id}:{stage.index}", list(rounds))
        return edition.id


async def set_weekly_deadlines(context: LeagueContext, edition: int) -> int:
    """Makes the round under way due in a week, and each later round a week after that."""
    due = local(context.now(), context.league.zone).date() + timedelta(weeks=1)
    return await set_deadlines(context, edition, due.isoformat(), None, 7)


async def plan_finish(context: LeagueContext, competition: str | None, notice: bool) -> Finishing:
    context.require_organizer()
    snapshot = await context.snapshot()
    state = find_running(snapshot, competition)
    async with context.store.read() as db:
        await require_no_report(db, context.league.id, state)
    ending = await within_budget(_ending, snapshot, state, context.now(), notice)
    draft = {"edition": state.edition.id, "notice": notice, "shown": ending.summary}
    return Finishing(ending.forfeits, ending.state, await context.save_draft("finish", draft))


async def finish(context: LeagueContext, draft_id: int) -> int:
    context.require_organizer()
    async with context.store.read() as db:
        draft = await drafts.peek(db, draft_id, context.league.id, context.actor.user_id, "finish")
    if draft is None:
        raise Refusal(drafts.LAPSED)
    before = await context.snapshot()
    state = edition_numbered(before, draft["edition"])
    # The work comes before the transaction, which every other server would wait for.
    ending = await within_budget(_ending, before, state, context.now(), draft["notice"])
    async with context.ruling("competition finish") as change:
        await change.take_draft("finish", draft_id)
        latest = edition_numbered(change.snapshot, draft["edition"])
        is_same = (latest.edition, latest.games) == (state.edition, state.games)
        if ending.summary != draft["shown"] or not is_same:
            raise Refusal(
                f"{state.edition.name} has moved on since. Run /competition finish again."
            )
        await require_no_report(change.db, change.league_id, state)
        await save_edition(change, ending.edition)
        change.log_edition(state.edition, count=len(ending.forfeits))
        await tell(change, "finished", state.edition.id, len(ending.forfeits))
        return state.edition.id


async def plan_cancel(
    context: LeagueContext, competition: str | None, reason: str | None
) -> tuple[EditionState, int]:
    context.require_organizer()
    state = find_edition(
        await context.snapshot(), competition, is_current, "that is open or running"
    )
    rulings.cancel(state.edition)
    return state, await context.save_draft(
        "cancel", {"edition": state.edition.id, "reason": reason}
    )


async def cancel(context: LeagueContext, draft_id: int) -> int:
    async with context.ruling("competition cancel") as change:
        draft = await change.take_draft("cancel", draft_id)
        edition = edition_numbered(change.snapshot, draft["edition"]).edition
        await save_edition(change, rulings.cancel(edition))
        change.log_edition(edition)
        change.reason = draft["reason"]
        return edition.id


async def undo_cancel(context: LeagueContext, competition: str | None, reason: str | None) -> int:
    context.require_organizer()
    async with context.locked() as snapshot:
        history = snapshot.competitions
        state = find_edition(snapshot, competition, is_cancelled, "that is cancelled")
        if not is_cancelled(state):
            raise Refusal(f"{state.edition.name} is not cancelled.")
        edition = state.edition.changed(status=_status_before(state.edition))
        edition = edition.changed(name=free_name(history, edition.name))
        back, key = await compute(play, edition, state.games), edition.title or ""
        later = [
            s for s in history.played.get(key, ()) if (s.edition.dated or 0) >= (edition.dated or 0)
        ]
        rival = history.taking_entries(key) if edition.status is Status.OPEN else None
        if back.is_running:
            rival = history.running(key) or next(iter(later), None)
        if rival:
            raise Refusal(f"{rival.edition.name} has taken its place. Cancel that one first.")
        async with saving(context, snapshot, edition, "undo cancel", reason) as change:
            change.log_edition(edition)
        return edition.id


class _Ending(NamedTuple):
    forfeits: list[Forfeit]
    summary: list[list[int]]  # the forfeits without their time, as JSON
    edition: Edition
    state: EditionState


def _ending(snapshot: Snapshot, state: EditionState, at: int, notice: bool) -> _Ending:
    forfeits = rulings.forfeits_to_finish(state, at, notice)
    summary = [[*each.fixture_id, *each.missed, each.goes_on or 0] for each in forfeits]
    edition = rulings.with_forfeits(rulings.without_more_rounds(state, at), forfeits)
    return _Ending(forfeits, summary, edition, with_edition(snapshot, edition).states[edition.id])


def _status_before(edition: Edition) -> Status:
    if edition.placings:
        return Status.RECORDED
    return Status.OPEN if edition.started_at is None else Status.STARTED
