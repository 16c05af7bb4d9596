"""Confirming, rejecting, cancelling and expiring a report."""

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.competitions.games import place_again, replay_ahead
from bot.league.results.disputes import dispute
from bot.league.results.lifecycle import expires_at, fetch, move, require_answerable, require_state
from bot.league.results.parties import awaited, not_theirs, player_of, reporter_of
from bot.rules.errors import Refusal
from bot.store import results
from bot.store.results import OPEN, Result, State


async def confirm(context: LeagueContext, number: int) -> Result:
    await replay_ahead(context, number)
    async with context.change("confirm") as change:
        result = await fetch(change.db, change.snapshot, number)
        _require_one_of(change, awaited(result), "confirm")
        require_answerable(change, result)
        return await accept(change, result)


async def accept(change: Change, result: Result) -> Result:
    """Confirms an open report, whoever has decided that it counts."""
    require_state(result, *OPEN, advice="There is nothing to confirm.")
    game = await compute(place_again, change.snapshot, result.game)
    return await move(change, result, State.CONFIRMED, game)


async def reject(context: LeagueContext, number: int) -> Result:
    """❌ cancels a report if it is the reporter's, and disputes it if it is the opponent's."""
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        result = await fetch(db, snapshot, number)
    if player_of(snapshot, context.actor.user_id) == reporter_of(result.game):
        return await cancel(context, number)
    return await dispute(context, number, None)


async def cancel(context: LeagueContext, number: int | None) -> Result:
    """Without a number, cancels the player's one open report."""
    async with context.change("cancel") as change:
        if number is None:
            number = await _only_report(change)
        result = await fetch(change.db, change.snapshot, number)
        _require_one_of(change, [reporter_of(result.game)], "cancel")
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
        # Without a card the opponent was never asked, so it is not confirmed for them.
        if league.auto_confirm and result.card_message_id:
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
    player = player_of(await context.snapshot(), context.actor.user_id)
    return player in awaited(result) if to_confirm else player == reporter_of(result.game)


def _require_one_of(change: Change, players: list[int], verb: str) -> None:
    if player_of(change.snapshot, change.actor.user_id) not in players:
        raise not_theirs(change.snapshot, players, verb)


async def _only_report(change: Change) -> int:
    player = player_of(change.snapshot, change.actor.user_id)
    found = await results.unconfirmed(change.db, change.league_id, *OPEN)
    own = [result for result in found if reporter_of(result.game) == player]
    # An old report that has expired should not get in the way of taking back today's.
    numbers = [r.game.id for r in [r for r in own if r.state is not State.EXPIRED] or own]
    if not numbers:
        raise Refusal("You have no report to cancel. If a confirmed one is wrong, use /dispute.")
    if len(numbers) > 1:
        listed = ", ".join(f"#{number}" for number in numbers[-10:])
        raise Refusal(f"You have several reports waiting ({listed}). Pick one in the match option.")
    return numbers[0]
