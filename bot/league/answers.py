"""What players, and time, do to a report: confirm, reject, cancel, expire."""

from collections.abc import Collection

from bot.league.call import Call
from bot.league.change import Change
from bot.league.competitions.games import place_again, replay_ahead
from bot.league.core import Core
from bot.league.disputes import dispute
from bot.league.member import Member
from bot.league.results import fetch, is_left_to_organizers, move, require_answerable, require_state
from bot.league.snapshot import Snapshot
from bot.league.workers import compute
from bot.rules.errors import Refusal
from bot.rules.game import HOUR
from bot.store import players, results
from bot.store.results import OPEN, Result, State


async def react(core: Core, message_id: int, member: Member, is_yes: bool) -> None:
    """Most reactions are not on a card at all."""
    async with core.store.read() as db:
        result = await results.of_card(db, message_id)
    if result and result.state in OPEN:
        call = await Call.on(core, result.league_id, member)
        await (confirm if is_yes else reject)(call, result.game.id)


async def confirm(call: Call, number: int) -> Result:
    await replay_ahead(call, number)
    async with call.change("confirm") as change:
        result = await fetch(change.db, change.snapshot, number)
        _require_player(change, result.game.second, "confirm")
        require_answerable(change, result)
        return await accept(change, result)


async def accept(change: Change, result: Result) -> Result:
    """The one way from an open report to a confirmed result."""
    require_state(result, *OPEN, advice="There is nothing to confirm.")
    game = await compute(place_again, change.snapshot, result.game)
    return await move(change, result, State.CONFIRMED, game)


async def reject(call: Call, number: int) -> Result:
    """❌ cancels a report if it is the reporter's, and disputes it if it is the opponent's."""
    snapshot = await call.snapshot()
    async with call.core.store.read() as db:
        result = await fetch(db, snapshot, number)
    if _player_id(snapshot, call) == result.game.first:
        return await cancel(call, number)
    return await dispute(call, number, None)


async def cancel(call: Call, number: int | None) -> Result:
    """Without a number, cancels the player's one open report."""
    async with call.change("cancel") as change:
        if number is None:
            number = await _only_report(change, _player_id(change.snapshot, call))
        result = await fetch(change.db, change.snapshot, number)
        _require_player(change, result.game.first, "cancel")
        advice = (
            "If it is wrong, use /dispute."
            if result.state is State.CONFIRMED
            else "It doesn't count."
        )
        require_state(result, *OPEN, advice=advice)
        return await move(change, result, State.CANCELLED)


async def expire(call: Call, number: int) -> None:
    async with call.change("no answer") as change:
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


async def is_theirs(call: Call, number: int, to_confirm: bool) -> bool:
    """Whether an open report is this member's to confirm, or else to cancel."""
    async with call.core.store.read() as db:
        result = await results.get(db, call.league.id, number)
    if result is None or result.state not in OPEN:
        return False
    reporter, opponent = await users_of(call, result)
    return call.actor.user_id == (opponent if to_confirm else reporter)


async def users_of(call: Call, result: Result) -> tuple[int | None, int | None]:
    """The accounts of the reporter and the opponent, without loading the league."""
    async with call.core.store.read() as db:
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


async def open_reports(call: Call) -> list[Result]:
    """The reports that wait for this player, then those from them; newest first."""
    player = _player_id(await call.snapshot(), call)
    async with call.core.store.read() as db:
        found = await results.unconfirmed(db, call.league.id, *OPEN)
    mine = [result for result in reversed(found) if player and result.game.involves(player)]
    now = call.core.now()
    mine = [
        r for r in mine if r.game.first == player or not is_left_to_organizers(call.league, r, now)
    ]
    return sorted(mine, key=lambda r: (r.state is not State.PENDING, r.game.second != player))


def _player_id(snapshot: Snapshot, call: Call) -> int | None:
    player = snapshot.by_user.get(call.actor.user_id)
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
