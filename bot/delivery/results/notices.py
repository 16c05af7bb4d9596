"""Posts the notices about a report, and edits them when the report changes."""

from bot.delivery.context import JobContext, edit, nonce_of, send
from bot.delivery.permissions import missing_permissions
from bot.delivery.pings import with_working_ping
from bot.queries.base import league_info
from bot.queries.results.match import read_match, read_proofs
from bot.store import audit, claims, notices, outbox
from bot.store.notices import Notice
from bot.store.results import State
from bot.views.message import Message
from bot.views.players.claims import settled_claim
from bot.views.results.notices import notices_of, ruling_for_players, settled


async def tell(context: JobContext) -> None:
    await _sync(context, context.job.subject, may_post=True)


async def tell_of_ruling(context: JobContext) -> None:
    number, verb, revision, players = context.job.subject
    async with context.store.read() as db:
        (line,) = await audit.between(db, context.job.league_id, revision, revision)
    message = ruling_for_players(await read_match(context, number), verb, line.reason, players)
    await context.say(context.league.channel_id, message)


async def post(context: JobContext, notice: Notice, message: Message | None) -> None:
    """Sends a notice. One with buttons is stored, so that they can be removed later."""
    if message is None:
        return
    channel = await context.channel(notice.channel_id)
    message = await with_working_ping(channel, context.league, message)
    sent = await send(channel, message, nonce_of(context.job.nonce, notice.kind))
    if message.buttons:
        async with context.store.write() as db:
            await notices.save(db, context.job.league_id, notice._replace(message_id=sent.id))


async def look_for_outdated(context: JobContext) -> None:
    services, league_id = context.services, context.job.league_id
    async with services.store.read() as db:
        found = await notices.outdated(db, league_id)
    if found:
        async with services.write(league_id) as db:
            await outbox.put_once(db, league_id, "settle-notices", None, services.now())


async def settle(context: JobContext) -> None:
    services, league_id = context.services, context.job.league_id
    async with services.store.read() as db:
        found = await notices.outdated(db, league_id)
    for number in {each.subject for each in found if each.kind != "claim"}:
        await _sync(context, number, may_post=False)
    for notice in (each for each in found if each.kind == "claim"):
        async with services.store.read() as db:
            claim = await claims.get(db, league_id, notice.subject)
        info = await league_info(context)
        await _rewrite(context, notice, settled_claim(info, claim))


async def _sync(context: JobContext, number: int, may_post: bool) -> None:
    match = await read_match(context, number)
    is_unsettled = match.result.complaint or match.result.state in (State.DISPUTED, State.EXPIRED)
    proofs = await read_proofs(context, match.result) if is_unsettled else {}
    wanted = notices_of(match, proofs, context.job.kind == "auto-confirmed")
    revision = match.info.league.revision
    async with context.store.read() as db:
        posted = await notices.of_match(db, context.job.league_id, number)
    for notice in posted:
        message = wanted[notice.kind][1] if notice.kind in wanted else settled(match)
        if await _rewrite(context, notice._replace(revision=revision), message):
            wanted.pop(notice.kind, None)
    for kind, (channel_id, message) in wanted.items() if may_post else ():
        await post(context, Notice(kind, number, channel_id, 0, revision), message)


async def _rewrite(context: JobContext, notice: Notice, message: Message) -> bool:
    """Edits a notice, and says whether its message is still there."""
    channel = await context.find_channel(notice.channel_id)
    is_there = False
    if channel and not missing_permissions(channel, "view_channel"):
        is_there = await edit(channel, notice.message_id, message)
    async with context.store.write() as db:
        keep = notices.save if is_there and message.buttons else notices.forget
        await keep(db, context.job.league_id, notice)
    return is_there
