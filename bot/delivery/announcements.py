"""Sends a piece of news to the channel that it is for."""

from bot.delivery.calls import post_call
from bot.delivery.errand import Errand, can_draw
from bot.league.announcements import Announcement
from bot.league.workers import compute
from bot.store import results
from bot.views.announcements import announcement_message
from bot.views.competitions.news import FOR_ORGANIZERS, WRITERS, Story
from bot.views.last_reports import last_reports_message
from bot.views.message import Message


async def announce(errand: Errand) -> None:
    call, news = errand.call, Announcement(*errand.job.subject)
    if news.kind == "entries":
        if news.new:
            await post_call(errand, int(news.key))
        return
    league, snapshot = call.league, await call.snapshot()
    async with call.core.store.read() as db:
        reports = await results.unconfirmed(db, league.id, *results.OPEN)
    if news.kind == "last-reports":
        await errand.say(league.organizers_channel, last_reports_message(snapshot, reports))
        return
    channel_id = league.organizers_channel if news.kind in FOR_ORGANIZERS else league.posts_channel
    messages: list[Message | None]
    if news.kind in WRITERS:
        reported = {each.game.slot for each in reports if each.game.slot}
        story = Story(snapshot, news, can_draw(await errand.channel(channel_id)), reported)
        messages = [*await compute(WRITERS[news.kind], story)]
    else:
        messages = [await compute(announcement_message, snapshot, news, call.core.now())]
    for part, message in enumerate(messages):
        await errand.say(channel_id, message, f"-{part}")
