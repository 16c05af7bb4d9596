"""A member says which of the players without an account they are."""

from contextlib import suppress

from bot.league.call import Call
from bot.league.players import claiming
from bot.store.database import StoreFault
from bot.store.links import Link
from bot.views.claims import claimed_message, name_browser, with_offer
from bot.views.links import link_question, linked_message
from bot.views.message import Message
from bot.views.text import one_line
from cogs.buttons import button
from cogs.common import Interaction


async def with_claim_offer(call: Call, message: Message) -> Message:
    """Takes the answer to a /report that was stored."""
    with suppress(StoreFault):  # the report is saved, and its answer must say so
        if offer := await claiming.offer(call):
            return with_offer(message, call.league.id, offer)
    return message


@button("claim-browse")
async def _browse(interaction: Interaction, call: Call, start: str, end: str) -> Message:
    offer = await claiming.candidates(call)
    return name_browser(call.league.id, offer.everyone, int(start), int(end))


@button("claim-none")
async def _none(interaction: Interaction, call: Call) -> Message:
    await claiming.withdraw(call)
    return Message("Your report stands. If a name does turn out to be yours, tell an organizer.")


@button("claim")
async def _claim(interaction: Interaction, call: Call, player: str) -> Message:
    claim = await claiming.claim(call, int(player))
    return claimed_message(await call.snapshot(), claim)


@button("claim-approve")
async def _approve(interaction: Interaction, call: Call, claim: str) -> Message:
    answer = await claiming.approve(call, int(claim))
    if isinstance(answer, Link):
        return linked_message(await call.snapshot(), answer)
    return link_question(answer)


@button("claim-decline")
async def _decline(interaction: Interaction, call: Call, claim: str) -> Message:
    declined = await claiming.decline(call, int(claim))
    return Message(f"Declined. {one_line(declined.user_name, 40)} will be told.")
