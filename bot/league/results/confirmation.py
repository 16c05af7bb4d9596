"""What players, and time, do to a report: confirm, reject, cancel, expire."""

from collections.abc import Collection

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.games import place_again, replay_ahead
from bot.league.results.disputes import dispute
from bot.league.results.lifecycle import (
    fetch,
    is_left_to_organizers,
    move,
    require_answerable,
    require_state,
)
from bot.rules.errors import Refusal
from bot.rules.game import HOUR
from bot.store import players, results
from bot.store.results import OPEN, Result, State


async def react(services: Services, message_id: int, member: Member, is_yes: bool) -> None:
    """Most reactions are not on a card at all."""
    async with services.store.read() as db:
        result = await results.of_card(db, message_id)
    if result and result.state in OPEN:
        context = await LeagueContext.on(services, result.league_id, member)
        await (confirm if is_yes else reject)(context, result.game.id)


async def confirm(context: LeagueContext, number: int) -> Result:
    await replay_ahead(context, number)
    async with context.change("confirm") as change:
        result = await fetch(change.db, change.snapshot, number)
        _require_player(change, result.game.second, "confirm")
        require_answerable(change, result)
        return await accept(change, result)


async def accept(change: Change, result: Result) -> Result:
    """The one way from an open report to a confirmed result."""
    require_state(result, *OPEN, advice="There is nothing to confirm.")
    game = await compute(place_again, change.snapshot, result.game)
    return await move(change, result, State.CONFIRMED, game)


async def reject(context: LeagueContext, number: int) -> Result:
    """❌ cancels a report if it is the reporter's, and disputes it if it is the opponent's."""
    snapshot = await context.snapshot()
    async with context.services.store.read() as db:
        result = await fetch(db, snapshot, number)
    if _player_id(snapshot, context) == result.game.first:
        return await cancel(context, number)
    return await dispute(context, number, None)


async def cancel(context: LeagueContext, number: int | None) -> Result:
    """Without a number, cancels the player's one open report."""
    async with context.change("cancel") as change:
        if number is None:
            number = await _only_report(change, _player_id(change.snapshot, context))
        result = await fetch(change.db, change.snapshot, number)
        _require_player(change, result.game.first, "cancel")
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
        if change.now - result.reported_at < league.expire_hours * HOUR:
            raise Refusal(f"Match #{number} has been given more time.")
        # Silence is consent only from someone who was asked.
        if league.auto_confirm and result.card_message_id:
            await accept(change, result)
            await change.send("auto-confirmed", number)
        else:
            await move(change, result, State.EXPIRED)
            await change.send("tell-organizers", number)


async def is_theirs(context: LeagueContext, number: int, to_confirm: bool) -> bool:
    """Whether an open report is this member's to confirm, or else to cancel."""
    async with context.services.store.read() as db:
        result = await results.get(db, context.league.id, number)
    if result is None or result.state not in OPEN:
        return False
    reporter, opponent = await users_of(context, result)
    return context.actor.user_id == (opponent if to_confirm else reporter)


async def users_of(context: LeagueContext, result: Result) -> tuple[int | None, int | None]:
    """The accounts of the reporter and the opponent, without loading the league."""
    async with context.services.store.read() as db:
        first = await players.get(db, result.league_id, result.game.first)
        second = await players.get(db, result.league_id, result.game.second)
    return first.user_id if first else None, second.user_id if second else None


def missed_answer(
    state: State,
    users: tuple[int | None, int | None],
    ticks: Collection[int],
    crosses: Collection[int],
) -> tuple[int, bool] | None:
    """Who answered, and whether with a yes, from reactions whose order is unknown.

    Where they contradict each other the report is disputed, so that an organizer decides.
    """
    reporter, opponent = users
    withdrawn = reporter in crosses
    agreed = opponent in ticks and opponent not in crosses
    if reporter and withdrawn and not agreed:
        return reporter, False
    if opponent and agreed and not withdrawn:
        return opponent, True
    if opponent and state is not State.DISPUTED and (opponent in crosses or agreed):
        return opponent, False
    return None


async def open_reports(context: LeagueContext) -> list[Result]:
    """The reports that wait for this player, then those from them; newest first."""
    player = _player_id(await context.snapshot(), context)
    async with context.services.store.read() as db:
        found = await results.unconfirmed(db, context.league.id, *OPEN)
    mine = [result for result in reversed(found) if player and result.game.involves(player)]
    now = context.services.now()
    mine = [
        r
        for r in mine
        if r.game.first == player or not is_left_to_organizers(context.league, r, now)
    ]
    return sorted(mine, key=lambda r: (r.state is not State.PENDING, r.game.second != player))


def _player_id(snapshot: Snapshot, context: LeagueContext) -> int | None:
    player = snapshot.by_user.get(context.actor.user_id)
    return player.id if player else None


def _require_player(change: Change, player: int, verb: str) -> None:
    if change.snapshot.players[player].user_id != change.actor.user_id:
        raise Refusal(f"Only {change.snapshot.name(player)} can {verb} this report.")


async def _only_report(change: Change, player: int | None) -> int:
    found = await results.unconfirmed(change.db, change.league_id, *OPEN)
    own = [result for result in found if result.game.first == player]
    # An old report that has expired should not get in the way of taking back today's.
    numbers = [r.game.id for r in [r for r in own if r.state is not State.EXPIRED] or own]
    if not numbers:
        raise Refusal("You have no report to cancel. If a confirmed one is wrong, use /dispute.")
    if len(numbers) > 1:
        listed = ", ".join(f"#{number}" for number in numbers[-10:])
        raise Refusal(f"You have several reports waiting ({listed}). Pick one in the match option.")
    return numbers[0]
