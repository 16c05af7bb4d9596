"""Posts a challenge's card, keeps it up to date, and tells the players what has happened."""

from bot.delivery.context import JobContext, edit, nonce_of, send, shows
from bot.delivery.meetings import with_case
from bot.delivery.permissions import missing_permissions
from bot.league.base.workers import compute
from bot.league.posts.announcements import Announcement
from bot.queries.challenges.card import ChallengeCard, ladder_card, read_card
from bot.rules.challenges import ChallengeId, Status
from bot.rules.game import FixtureId
from bot.store import challenges, outbox
from bot.views.challenges.card import challenge_card, news_of, overdue_notice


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
    elif news in (Status.WAITING, Status.OPEN):
        await _post(context, card)
    if news == card.status:
        await context.say(context.league.channel_id, news_of(card))
    if news == card.status == Status.OVERDUE:
        notice = await with_case(context, overdue_notice(card), FixtureId(edition, 0, number, 0))
        await context.say(context.league.organizers_channel, notice, "-organizers")


async def queue_ladder_cards(context: JobContext, news: Announcement) -> None:
    """The values have the status of a ladder's live and latest challenges, by number."""
    old, new, snapshot = news.old or {}, news.new or {}, await context.snapshot()
    subjects = []
    for number in (each for each in old | new if old.get(each) != new.get(each)):
        which = ChallengeId(int(news.key), int(number))
        was_over = number in old and not Status(old[number]).is_live
        if number in new or not was_over:
            status = new.get(number) or (await compute(ladder_card, snapshot, which)).status
            # After a correction the card is enough, unless organizers have to act.
            subjects.append([*which, None if was_over and status != Status.OVERDUE else status])
    async with context.services.write(context.league.id) as db:
        for subject in subjects:
            await outbox.put_once(db, context.league.id, "challenge", subject, context.now())


async def _post(context: JobContext, card: ChallengeCard) -> None:
    channel, message = await context.channel(context.league.channel_id), challenge_card(card)
    sent = await send(channel, message, nonce_of(context.league.id, card.id, card.made_at))
    async with context.store.write() as db:
        await challenges.save_card(db, context.league.id, card.id, channel.id, sent.id)
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)
