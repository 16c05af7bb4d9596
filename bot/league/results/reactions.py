"""✅ and ❌ on a card, whether they arrive now or were missed while the bot was away."""

from contextlib import suppress
from dataclasses import replace

from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.results.confirmation import confirm, reject
from bot.league.results.parties import awaited, reporter_of
from bot.rules.errors import Refusal
from bot.store import players, results
from bot.store.results import OPEN, Result, State


async def react(services: Services, message_id: int, member: Member, is_yes: bool) -> None:
    """Answers the report on a card. A reaction on any other message does nothing."""
    async with services.store.read() as db:
        result = await results.of_card(db, message_id)
    if result and result.state in OPEN:
        context = await LeagueContext.on(services, result.league_id, member)
        await (confirm if is_yes else reject)(context, result.game.id)


async def count_missed(
    context: LeagueContext, result: Result, ticks: set[int], crosses: set[int]
) -> None:
    """Answers a report from the accounts that have reacted to its card."""
    # From the store, so that checking every card after a restart loads no league.
    async with context.store.read() as db:
        found = [await players.get(db, result.league_id, each) for each in result.game.players]
    users = {player.id: player.user_id for player in found if player and player.user_id}
    yes, no = ({p for p, user in users.items() if user in reacted} for reacted in (ticks, crosses))
    if answer := _missed_answer(result, yes, no):
        player, is_yes = answer
        context = replace(context, actor=Member(users[player], ""))
        with suppress(Refusal):  # someone else got there first
            await (confirm if is_yes else reject)(context, result.game.id)


def _missed_answer(result: Result, yes: set[int], no: set[int]) -> tuple[int, bool] | None:
    """Which player answered, and whether with a yes, from reactions whose order is unknown.

    Where they contradict each other the report is disputed, so that an organizer decides.
    """
    reporter = reporter_of(result.game)
    agreed = [player for player in awaited(result) if player in yes - no]
    objected = [player for player in awaited(result) if player in no]
    if reporter in no and not agreed:
        return reporter, False
    if agreed and not no:
        return agreed[0], True
    if (objected or agreed) and result.state is not State.DISPUTED:
        return (objected or agreed)[0], False
    return None
