"""Sends a piece of news to the channel that it is for."""

from bot.delivery.challenges import queue_ladder_cards
from bot.delivery.competitions import post_call
from bot.delivery.context import JobContext, can_draw
from bot.delivery.meetings import queue_cases
from bot.league.base.workers import compute
from bot.league.posts.announcements import Announcement
from bot.league.site.access import site_link
from bot.queries.base import LeagueInfo
from bot.queries.competitions.news import News
from bot.queries.posts import league_news
from bot.store import results
from bot.views.competitions.news import FOR_ORGANIZERS, WRITERS, news_messages, title_due_message
from bot.views.meetings import with_overdue_button
from bot.views.message import Message
from bot.views.posts.announcements import announcement_message
from bot.views.results.last_reports import last_reports_message


async def announce(context: JobContext) -> None:
    news = Announcement(*context.job.subject)
    if news.kind == "entries":
        if news.new:
            await post_call(context, int(news.key))
        return
    if news.kind == "challenges":
        await queue_ladder_cards(context, news)
        return
    league, snapshot = context.league, await context.snapshot()
    info = LeagueInfo.of(snapshot)
    async with context.store.read() as db:
        reports = await results.unconfirmed(db, league.id, *results.OPEN)
    if news.kind == "last-reports":
        await context.say(league.organizers_channel, last_reports_message(info, reports))
        return
    channel_id = league.organizers_channel if news.kind in FOR_ORGANIZERS else league.posts_channel
    messages: list[Message | None]
    if news.kind in WRITERS:
        may_draw = can_draw(await context.channel(channel_id))
        about = await compute(News.of, snapshot, news, reports)
        link = site_link(context.services, league, f"competitions/{about.competition.edition.id}")
        messages = [each.linked_to(link) for each in await compute(news_messages, about, may_draw)]
        if news.kind == "overdue":
            edition = about.competition.edition.id
            messages = [with_overdue_button(each, league.id, edition) for each in messages if each]
            await queue_cases(context, about)
    elif news.kind == "due":
        messages = [title_due_message(info, news)]
    else:
        found = await compute(league_news, snapshot, news, context.now())
        messages = [announcement_message(info, found)] if found else []
    for part, message in enumerate(messages):
        await context.say(channel_id, message, f"-{part}")
