"""Asks organizers to approve a member's claim to a player, and tells the member their answer."""

from bot.delivery.context import JobContext
from bot.delivery.results.notices import post
from bot.league.players import claiming
from bot.queries.base import LeagueInfo
from bot.queries.players import PlayerSummary
from bot.store.notices import Notice
from bot.views.players.claims import claim_for_organizers, verdict_message


async def ask_organizers(context: JobContext) -> None:
    claim_id, state = context.job.subject
    async with context.store.read() as db:
        claim = await claiming.fetch(db, context.league.id, claim_id)
    if claim.state != state:  # settled before the question went out
        return
    snapshot = await context.snapshot()
    info = LeagueInfo.of(snapshot)
    if state != "waiting":
        await context.say(context.league.channel_id, verdict_message(info, claim))
    elif player := info.players.get(claim.player_id or 0):
        notice = Notice("claim", claim.id, context.league.organizers_channel, 0)
        claimed = PlayerSummary.of(snapshot, player)
        await post(context, notice, claim_for_organizers(info, claim, claimed))
