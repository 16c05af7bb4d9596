"""Bringing a competition to its end: deadlines, finishing and cancelling."""

from datetime import timedelta
from typing import NamedTuple

from bot.league.call import Call
from bot.league.competitions.finding import (
    edition_numbered,
    find_edition,
    find_running,
    is_current,
)
from bot.league.competitions.forfeits import require_no_report
from bot.league.competitions.integrity import save_edition
from bot.league.times import parse_end, show_end
from bot.league.timestamps import end_timestamp
from bot.rules.calendar import instant, local
from bot.rules.competitions import rulings
from bot.rules.competitions.edition import Deadline, Edition, Forfeit, Status
from bot.rules.competitions.engine import play
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal


class Finishing(NamedTuple):
    """What finishing would do. Nothing is stored yet."""

    forfeits: list[Forfeit]
    finished: EditionState
    draft_id: int


async def set_deadlines(
    call: Call, competition: str | None, due: str, number: int | None, every_days: int | None
) -> int:
    """For a round of the stage under way, and with `every_days` for those after it."""
    async with call.ruling("competition deadline") as change:
        state, zone = (
            find_running(change.snapshot, competition),
            change.snapshot.zone,
        )
        rulings.require_running(state)
        edition, stage = state.edition, state.stages[-1]
        first = number or next(f.slot.round for f in stage.fixtures if not f.is_settled)
        if first > len(stage.rounds):
            raise Refusal(f"This stage of {edition.name} ends with round {len(stage.rounds)}.")
        rounds = range(first, len(stage.rounds) + 1 if every_days else first + 1)
        if due.strip().lower() == "none":
            kept = [d for d in edition.deadlines if d.stage != stage.index or d.round not in rounds]
            edition, change.detail = edition.changed(deadlines=kept), f"{edition.name}: none"
        else:
            at = parse_end(due, change.now, zone)
            if at <= change.now:
                raise Refusal(
                    f"The deadline, {end_timestamp(at, zone)}, has passed. Give a later one."
                )
            ends = local(at, zone)
            for each in rounds:
                day = ends.date() + timedelta(days=(each - first) * (every_days or 0))
                deadline = Deadline(
                    stage=stage.index, round=each, at=instant(day, zone, ends.time())
                )
                edition = rulings.set_deadline(edition, deadline)
            change.detail = f"{edition.name}, round {first}: {show_end(at, zone)}"
        await save_edition(change, edition)
        return edition.id


async def plan_finish(call: Call, competition: str | None, notice: bool) -> Finishing:
    call.require_organizer()
    state = find_running(await call.snapshot(), competition)
    forfeits = rulings.forfeits_to_finish(state, call.core.now(), notice)
    draft = {"edition": state.edition.id, "notice": notice, "shown": _gist(forfeits)}
    finished = play(rulings.with_forfeits(state.edition, forfeits), state.games)
    return Finishing(forfeits, finished, await call.save_draft("finish", draft))


async def finish(call: Call, draft_id: int) -> int:
    async with call.ruling("competition finish") as change:
        draft = await change.take_draft("finish", draft_id)
        state = edition_numbered(change.snapshot, draft["edition"])
        forfeits = rulings.forfeits_to_finish(state, change.now, draft["notice"])
        if _gist(forfeits) != draft["shown"]:
            raise Refusal(
                f"{state.edition.name} has moved on since. Run /competition finish again."
            )
        await require_no_report(change, {each.slot for each in forfeits})
        await save_edition(change, rulings.with_forfeits(state.edition, forfeits))
        change.detail = f"{state.edition.name}: {len(forfeits)} forfeited"
        return state.edition.id


async def plan_cancel(
    call: Call, competition: str | None, reason: str | None
) -> tuple[EditionState, int]:
    call.require_organizer()
    state = find_edition(await call.snapshot(), competition, is_current, "that is open or running")
    rulings.cancel(state.edition)
    return state, await call.save_draft("cancel", {"edition": state.edition.id, "reason": reason})


async def cancel(call: Call, draft_id: int) -> int:
    async with call.ruling("competition cancel") as change:
        draft = await change.take_draft("cancel", draft_id)
        edition = edition_numbered(change.snapshot, draft["edition"]).edition
        await save_edition(change, rulings.cancel(edition))
        change.detail, change.reason = edition.name, draft["reason"]
        return edition.id


async def undo_cancel(call: Call, competition: str | None, reason: str | None) -> int:
    async with call.ruling("undo cancel", reason) as change:
        history = change.snapshot.history
        state = find_edition(change.snapshot, competition, _is_cancelled, "that is cancelled")
        if not _is_cancelled(state):
            raise Refusal(f"{state.edition.name} is not cancelled.")
        edition = state.edition.changed(status=_status_before(state.edition))
        back, key = play(edition, state.games), edition.title or ""
        later = [
            s for s in history.played.get(key, ()) if (s.edition.dated or 0) >= (edition.dated or 0)
        ]
        rival = history.taking_entries(key) if edition.status is Status.OPEN else None
        if back.is_running:
            rival = history.running(key) or next(iter(later), None)
        if rival:
            raise Refusal(f"{rival.edition.name} has taken its place. Cancel that one first.")
        await save_edition(change, edition)
        change.detail = edition.name
        return edition.id


def _gist(forfeits: list[Forfeit]) -> list[list[int]]:
    return [[*each.slot, *each.missed, each.goes_on or 0] for each in forfeits]


def _is_cancelled(state: EditionState) -> bool:
    return state.edition.status is Status.CANCELLED


def _status_before(edition: Edition) -> Status:
    if edition.placings:
        return Status.RECORDED
    return Status.OPEN if edition.started_at is None else Status.STARTED
