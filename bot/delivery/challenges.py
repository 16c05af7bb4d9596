"""Posts a challenge's card, keeps it up to date, and tells the players what has happened."""

from bot.delivery.context import JobContext, edit, nonce_of, send, shows
from bot.delivery.permissions import missing_permissions
from bot.queries.challenges.card import ChallengeCard, read_card
from bot.rules.challenges import ChallengeId, Status
from bot.store import challenges
from bot.views.challenges.card import challenge_card, news_of


async def sync_challenge(context: JobContext) -> None:
    """The job names a challenge and the status that is news, if any."""
    edition, number, news = context.job.subject
    card = await read_card(context, ChallengeId(edition, number))
    if card is None:
        return
    async with context.store.read() as db:
        where = await challenges.find_card(db, context.league.id, card.id)
    if where:  # a card that was deleted stays deleted: /challenge has the same buttons
        channel = await context.find_channel(where[0])
        if channel and not missing_permissions(channel, "view_channel"):
            await edit(channel, where[1], challenge_card(card))
    elif news == Status.OPEN:
        await _post(context, card)
    if news == card.status:
        await context.say(context.league.channel_id, news_of(card))


async def _post(context: JobContext, card: ChallengeCard) -> None:
    channel, message = await context.channel(context.league.channel_id), challenge_card(card)
    sent = await send(channel, message, nonce_of(context.league.id, card.id, card.made_at))
    async with context.store.write() as db:
        await challenges.save_card(db, context.league.id, card.id, channel.id, sent.id)
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)
