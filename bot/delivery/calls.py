"""Posts a competition's call for entries, and keeps it up to date."""

from bot.delivery.errand import Errand, edit, send, shows
from bot.delivery.permissions import missing_permissions
from bot.rules.competitions.edition import Status
from bot.store import posts
from bot.views.competitions.calls import call_message

# The kind under which a call's channel and message are kept, among what has been announced.
MESSAGE = "call message"


async def post_call(errand: Errand, number: int) -> None:
    call, snapshot = errand.call, await errand.call.snapshot()
    edition = snapshot.facts.editions[number]
    if edition.status is not Status.OPEN:
        return
    channel = await errand.channel(call.league.posts_channel)
    message = call_message(snapshot, edition)
    sent = await send(channel, message, errand.job.nonce)
    async with call.core.store.write() as db:
        where = [channel.id, sent.id]
        await posts.set_announced(db, call.league.id, {(MESSAGE, str(number)): where})
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)


async def edit_call(errand: Errand) -> None:
    """A call that was deleted stays deleted."""
    call, number = errand.call, errand.job.subject
    async with call.core.store.read() as db:
        where = (await posts.announced(db, call.league.id)).get((MESSAGE, str(number)))
    channel = await errand.find_channel(where[0]) if where else None
    if where and channel and not missing_permissions(channel, "view_channel"):
        snapshot = await call.snapshot()
        await edit(channel, where[1], call_message(snapshot, snapshot.facts.editions[number]))
