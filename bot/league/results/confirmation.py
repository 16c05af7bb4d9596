"""Confirming, rejecting, cancelling and expiring a report."""

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.games import place_again, replay_ahead
from bot.league.results.disputes import dispute, store_answer, store_statements
from bot.league.results.lifecycle import (
    amend,
    expires_at,
    fetch,
    move,
    require_answerable,
    require_state,
)
from bot.league.results.parties import acts_for, answers_for, not_theirs, reporter_of
from bot.league.results.quorum import agreers, objectors, sides_missing
from bot.league.teams.playing import explain_if_barred
from bot.rules.errors import Refusal
from bot.store import results
from bot.store.answers import Answer
from bot.store.results import OPEN, Result, State


async def confirm(context: LeagueContext, number: int) -> Result:
    """A member's ✅. It confirms the report if it is the last that is needed."""
    await replay_ahead(context, number)
    async with context.change("confirm") as change:
        result = await fetch(change.db, change.snapshot, number)
        players = _agrees_for(context, change.snapshot, result)
        if not players:
            explain_if_barred(change.snapshot, result, change.actor.user_id)
            raise not_theirs(change.snapshot, result.game.players[1:], "confirm")
        require_answerable(change, result)
        return await agree(change, result, players)


async def agree(change: Change, result: Result, players: list[int]) -> Result:
    """Stores that these players agree, which takes back any ❌ of theirs."""
    require_state(result, *OPEN, advice="There is nothing to confirm.")
    if len(result.game.players) == 2:
        return await accept(change, result)
    new = [player for player in players if player not in agreers(result)]
    for player in new:
        result = await store_answer(change, result, Answer(player, True))
    if _has_quorum(change, result):
        return await accept(change, result)
    if not new:
        raise Refusal(f"You have already agreed to match #{result.game.id}. It waits for others.")
    if result.state is State.DISPUTED and not objectors(result):
        result = await move(change, result, State.PENDING)
    else:
        if result.state is State.DISPUTED:
            said = [each for each in result.statements if each.player_id not in new]
            result = await store_statements(change, result, said)
        result = await amend(change, result, result.game)  # so that its card and notices follow
    change.params["state"] = "agreed"
    return result


async def accept(change: Change, result: Result) -> Result:
    """Confirms an open report, whoever has decided that it counts."""
    require_state(result, *OPEN, advice="There is nothing to confirm.")
    game = await compute(place_again, change.snapshot, result.game)
    return await move(change, result, State.CONFIRMED, game)


async def reject(context: LeagueContext, number: int) -> Result:
    """❌ cancels a report if it is the reporter's, and disputes it if it is anyone else's."""
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        result = await fetch(db, snapshot, number)
    if _is_reporter(snapshot, result, context.actor.user_id):
        return await cancel(context, number)
    return await dispute(context, number, None)


async def cancel(context: LeagueContext, number: int | None) -> Result:
    """Without a number, cancels the player's one open report."""
    async with context.change("cancel") as change:
        if number is None:
            number = await _only_report(change)
        result = await fetch(change.db, change.snapshot, number)
        if not _is_reporter(change.snapshot, result, change.actor.user_id):
            explain_if_barred(change.snapshot, result, change.actor.user_id)
            raise not_theirs(change.snapshot, [reporter_of(result.game)], "cancel")
        advice = (
            "If it is wrong, use /dispute."
            if result.state is State.CONFIRMED
            else "It doesn't count."
        )
        require_state(result, *OPEN, advice=advice)
        return await move(change, result, State.CANCELLED)


async def expire(context: LeagueContext, number: int) -> None:
    async with context.change("no answer") as change:
        result, league = await fetch(change.db, change.snapshot, number), change.snapshot.league
        require_state(result, State.PENDING)
        if change.now < expires_at(league, result):
            raise Refusal(f"Match #{number} has been given more time.")
        if _has_quorum(change, result):  # the rules now ask for fewer sides
            await accept(change, result)
        # Without a card the others were never asked, so it is not confirmed for them.
        elif league.auto_confirm and result.card_message_id:
            await accept(change, result)
            await change.send("auto-confirmed", number)
        else:
            await move(change, result, State.EXPIRED)
            await change.send("tell-organizers", number)


async def is_theirs(context: LeagueContext, number: int, to_confirm: bool) -> bool:
    """Whether an open report is this member's to confirm, or else to cancel."""
    async with context.store.read() as db:
        result = await results.get(db, context.league.id, number)
    if result is None or result.state not in OPEN:
        return False
    snapshot = await context.snapshot()
    if to_confirm:
        return bool(_agrees_for(context, snapshot, result))
    return _is_reporter(snapshot, result, context.actor.user_id)


def _agrees_for(context: LeagueContext, snapshot: Snapshot, result: Result) -> list[int]:
    players = answers_for(context, snapshot, result)
    return [player for player in players if player != reporter_of(result.game)]


def _is_reporter(snapshot: Snapshot, result: Result, user_id: int) -> bool:
    return acts_for(snapshot, result, user_id) == reporter_of(result.game)


def _has_quorum(change: Change, result: Result) -> bool:
    return not (objectors(result) or sides_missing(change.snapshot.rules.results, result))


async def _only_report(change: Change) -> int:
    found = await results.unconfirmed(change.db, change.league_id, *OPEN)
    own = [
        result for result in found if _is_reporter(change.snapshot, result, change.actor.user_id)
    ]
    # An old report that has expired should not get in the way of taking back today's.
    numbers = [r.game.id for r in [r for r in own if r.state is not State.EXPIRED] or own]
    if not numbers:
        raise Refusal("You have no report to cancel. If a confirmed one is wrong, use /dispute.")
    if len(numbers) > 1:
        listed = ", ".join(f"#{number}" for number in numbers[-10:])
        raise Refusal(f"You have several reports waiting ({listed}). Pick one in the match option.")
    return numbers[0]
