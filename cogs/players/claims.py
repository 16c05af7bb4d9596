"""A member says which of the players without an account they are."""

from contextlib import suppress

from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.players import claiming
from bot.queries.base import league_info
from bot.queries.players import link_page
from bot.store.database import StoreFault
from bot.store.links import Link
from bot.views.message import Message
from bot.views.players.claims import claimed_message, name_browser, with_offer
from bot.views.players.links import link_question
from bot.views.text import one_line
from cogs.base.buttons import button
from cogs.base.common import Context
from cogs.players.managing import linked_answer


async def with_claim_offer(context: LeagueContext, message: Message) -> Message:
    """Takes the answer to a /report that was stored."""
    with suppress(StoreFault):  # the report is saved, and its answer must say so
        if offer := await claiming.offer(context):
            return with_offer(message, context.league.id, offer)
    return message


@button("claim-browse")
async def _browse(context: Context, start: str, end: str) -> Message:
    offer = await claiming.candidates(context)
    return name_browser(context.league.id, offer.everyone, int(start), int(end))


@button("claim-none")
async def _none(context: Context) -> Message:
    await claiming.withdraw(context)
    return Message("Your report stands. If a name does turn out to be yours, tell an organizer.")


@button("claim")
async def _claim(context: Context, player: str) -> Message:
    claim = await claiming.claim(context, int(player))
    return claimed_message(await league_info(context), claim)


@button("claim-approve")
async def _approve(context: Context, claim: str) -> Message:
    answer = await claiming.approve(context, int(claim))
    if isinstance(answer, Link):
        return await linked_answer(context, answer)
    return link_question(await compute(link_page, answer))


@button("claim-decline")
async def _decline(context: Context, claim: str) -> Message:
    declined = await claiming.decline(context, int(claim))
    return Message(f"Declined. {one_line(declined.user_name, 40)} will be told.")
