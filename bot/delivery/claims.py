"""Asks organizers to approve a member's claim to a player, and tells the member their answer."""

from bot.delivery.errand import Errand
from bot.delivery.notices import post
from bot.league.players import claiming
from bot.store.notices import Notice
from bot.views.claims import claim_for_organizers, verdict_message


async def ask_organizers(errand: Errand) -> None:
    call, (claim_id, state) = errand.call, errand.job.subject
    async with call.core.store.read() as db:
        claim = await claiming.fetch(db, call.league.id, claim_id)
    if claim.state != state:  # settled before the question went out
        return
    snapshot = await call.snapshot()
    if state == "waiting":
        notice = Notice("claim", claim.id, call.league.organizers_channel, 0)
        await post(errand, notice, claim_for_organizers(snapshot, claim))
    else:
        await errand.say(call.league.channel_id, verdict_message(snapshot, claim))
