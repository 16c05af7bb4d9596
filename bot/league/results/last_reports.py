"""Confirms, in one go, the reports that an event has left unanswered."""

from bot.league.base.context import LeagueContext
from bot.league.results.confirmation import accept
from bot.league.results.lifecycle import fetch, require_state
from bot.rules.errors import Refusal
from bot.store import results
from bot.store.results import State

UNANSWERED = State.PENDING, State.EXPIRED


async def confirm_all(context: LeagueContext, newest: int) -> tuple[list[int], dict[int, str]]:
    """Gives the matches confirmed, and why others were not.

    Reports after `newest` are left, as the organizer has not seen them. So are disputed ones.
    """
    context.require_organizer()
    async with context.store.read() as db:
        found = await results.unconfirmed(db, context.league.id, *UNANSWERED)
    confirmed, refused = [], {}
    for number in sorted(each.game.id for each in found if each.game.id <= newest):
        try:
            async with context.ruling("result resolve", "unanswered at the end") as change:
                result = await fetch(change.db, change.snapshot, number)
                require_state(result, *UNANSWERED)
                await accept(change, result)
                change.params["state"] = "confirmed"
            confirmed.append(number)
        except Refusal as refusal:
            refused[number] = str(refusal)
    return confirmed, refused
