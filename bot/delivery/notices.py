"""Posts the notices about a report, and edits them as the matter moves on."""

from bot.delivery.errand import Errand, edit, nonce_of, send
from bot.delivery.permissions import missing_permissions
from bot.delivery.pings import with_working_ping
from bot.league import lookups
from bot.store import audit, claims, notices, outbox
from bot.store.notices import Notice
from bot.views.claims import settled_claim
from bot.views.message import Message
from bot.views.notices import notices_of, ruling_for_players, settled


async def tell(errand: Errand) -> None:
    await _sync(errand, errand.job.subject, may_post=True)


async def tell_of_ruling(errand: Errand) -> None:
    number, verb, revision, players = errand.job.subject
    async with errand.call.core.store.read() as db:
        (line,) = await audit.between(db, errand.job.league_id, revision, revision)
    message = ruling_for_players(
        await lookups.card(errand.call, number), verb, line.reason, players
    )
    await errand.say(errand.call.league.channel_id, message)


async def post(errand: Errand, notice: Notice, message: Message | None) -> None:
    """Sends a notice. It is remembered if it has buttons, which will have to go."""
    if message is None:
        return
    channel = await errand.channel(notice.channel_id)
    message = await with_working_ping(channel, errand.call.league, message)
    sent = await send(channel, message, nonce_of(errand.job.nonce, notice.kind))
    if message.buttons:
        async with errand.call.core.store.write() as db:
            await notices.save(db, errand.job.league_id, notice._replace(message_id=sent.id))


async def look_for_outdated(errand: Errand) -> None:
    core, league_id = errand.call.core, errand.job.league_id
    async with core.store.read() as db:
        found = await notices.outdated(db, league_id)
    if found:
        async with core.write(league_id) as db:
            await outbox.put_once(db, league_id, "settle-notices", None, core.now())


async def settle(errand: Errand) -> None:
    core, league_id = errand.call.core, errand.job.league_id
    async with core.store.read() as db:
        found = await notices.outdated(db, league_id)
    for number in {each.subject for each in found if each.kind != "claim"}:
        await _sync(errand, number, may_post=False)
    for notice in (each for each in found if each.kind == "claim"):
        async with core.store.read() as db:
            claim = await claims.get(db, league_id, notice.subject)
        await _rewrite(errand, notice, settled_claim(await errand.call.snapshot(), claim))


async def _sync(errand: Errand, number: int, may_post: bool) -> None:
    card = await lookups.card(errand.call, number)
    wanted, revision = (
        notices_of(card, errand.job.kind == "auto-confirmed"),
        card.snapshot.league.revision,
    )
    async with errand.call.core.store.read() as db:
        posted = await notices.of_match(db, errand.job.league_id, number)
    for notice in posted:
        message = wanted[notice.kind][1] if notice.kind in wanted else settled(card)
        if await _rewrite(errand, notice._replace(revision=revision), message):
            wanted.pop(notice.kind, None)
    for kind, (channel_id, message) in wanted.items() if may_post else ():
        await post(errand, Notice(kind, number, channel_id, 0, revision), message)


async def _rewrite(errand: Errand, notice: Notice, message: Message) -> bool:
    """Says whether the message is still there."""
    channel = await errand.find_channel(notice.channel_id)
    is_there = False
    if channel and not missing_permissions(channel, "view_channel"):
        is_there = await edit(channel, notice.message_id, message)
    async with errand.call.core.store.write() as db:
        keep = notices.save if is_there and message.buttons else notices.forget
        await keep(db, errand.job.league_id, notice)
    return is_there
