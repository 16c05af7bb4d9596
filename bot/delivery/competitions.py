"""Posts a competition's call for entries and its check-in, and keeps them up to date."""

from bot.delivery.context import JobContext, edit, send, shows
from bot.delivery.permissions import missing_permissions
from bot.queries.competitions.seeds import entries, get_entries
from bot.rules.competitions.edition import Status
from bot.store import posts
from bot.views.competitions.calls import call_message, check_in_message
from bot.views.message import Message

# The kinds under which a message's channel and id are kept, among what has been announced.
MESSAGE, CHECK_IN = "call message", "check-in message"


async def post_call(context: JobContext, number: int) -> None:
    snapshot = await context.snapshot()
    if snapshot.facts.editions[number].status is Status.OPEN:
        await _post(context, MESSAGE, number, call_message(entries(snapshot, number)))


async def edit_call(context: JobContext) -> None:
    """Updates the call for entries and the check-in. One that was deleted stays deleted."""
    number = context.job.subject
    found = await get_entries(context, number)
    await _edit(context, MESSAGE, number, call_message(found))
    await _edit(context, CHECK_IN, number, check_in_message(found))


async def sync_check_in(context: JobContext) -> None:
    """Posts the check-in if it is not there: nobody can check in without it."""
    number = context.job.subject
    found = await get_entries(context, number)
    message = check_in_message(found)
    is_there = await _edit(context, CHECK_IN, number, message)
    if not message.buttons:  # it is closed, and one that is opened later must ping again
        await _remember(context, CHECK_IN, number, None)
    elif not is_there:
        await _post(context, CHECK_IN, number, message)


async def _post(context: JobContext, kind: str, number: int, message: Message) -> None:
    channel = await context.channel(context.league.posts_channel)
    sent = await send(channel, message, context.job.nonce)
    await _remember(context, kind, number, [channel.id, sent.id])
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)


async def _edit(context: JobContext, kind: str, number: int, message: Message) -> bool:
    """Edits a competition's posted message, and says whether it is still there."""
    async with context.store.read() as db:
        where = (await posts.announced(db, context.league.id)).get((kind, str(number)))
    channel = await context.find_channel(where[0]) if where else None
    if not where or not channel or missing_permissions(channel, "view_channel"):
        return False
    return await edit(channel, where[1], message)


async def _remember(context: JobContext, kind: str, number: int, where: list[int] | None) -> None:
    async with context.store.write() as db:
        await posts.set_announced(db, context.league.id, {(kind, str(number)): where})
