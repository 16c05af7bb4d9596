"""Posts a competition's call for entries, and keeps it up to date."""

from bot.delivery.context import JobContext, edit, send, shows
from bot.delivery.permissions import missing_permissions
from bot.queries.competitions.seeds import entries
from bot.rules.competitions.edition import Status
from bot.store import posts
from bot.views.competitions.calls import call_message

# The kind under which a call's channel and message are kept, among what has been announced.
MESSAGE = "call message"


async def post_call(context: JobContext, number: int) -> None:
    snapshot = await context.snapshot()
    if snapshot.facts.editions[number].status is not Status.OPEN:
        return
    channel = await context.channel(context.league.posts_channel)
    message = call_message(entries(snapshot, number))
    sent = await send(channel, message, context.job.nonce)
    async with context.store.write() as db:
        where = [channel.id, sent.id]
        await posts.set_announced(db, context.league.id, {(MESSAGE, str(number)): where})
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)


async def edit_call(context: JobContext) -> None:
    """A call that was deleted stays deleted."""
    number = context.job.subject
    async with context.store.read() as db:
        where = (await posts.announced(db, context.league.id)).get((MESSAGE, str(number)))
    channel = await context.find_channel(where[0]) if where else None
    if where and channel and not missing_permissions(channel, "view_channel"):
        snapshot = await context.snapshot()
        await edit(channel, where[1], call_message(entries(snapshot, number)))
