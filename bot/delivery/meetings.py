"""Posts a meeting's messages, and keeps them up to date."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery import threads
from bot.delivery.context import Blocked, JobContext, edit, nonce_of, send
from bot.delivery.permissions import Channel, missing_permissions
from bot.delivery.pings import with_working_ping
from bot.league.base.workers import compute
from bot.league.meetings.matchups import Ending, matchup_of
from bot.league.meetings.offers import meeting_for
from bot.league.meetings.steps import FOR_ORGANIZERS, FOR_PLAYERS
from bot.queries.competitions.news import News
from bot.queries.meetings import MeetingPage, among, meeting_page, overdue
from bot.rules.game import FixtureId
from bot.store import meetings, outbox
from bot.store.meetings import Post
from bot.views import meetings as views
from bot.views.message import Message
from bot.views.results.notices import to_organizers

# When a deadline passes, so many fixtures get a message each. With more, there is only a button.
MOST_CASES_POSTED = 3


async def tell_players(context: JobContext) -> None:
    """What is news gets a new message, as an edit pings nobody."""
    page = await meeting_page(context, context.job.subject)
    found, old = page.arrangement, await _post_of(context, page, FOR_PLAYERS)
    ending, is_ahead = found.matchup.ending, (found.meeting.agreed_for or 0) > page.now
    if old and is_ahead and bool(old.ending) != bool(ending) and ending is not Ending.PLAYED:
        await _post_anew(context, page, old, views.off_or_on_message(page))
    elif not ending and (old is None or old.step_count < len(found.steps)):
        await _post_anew(context, page, old, views.news_message(page))
    elif old:
        await _bring_up_to_date(context, page, old, views.meeting_message(page))


async def remind(context: JobContext) -> None:
    number, time = context.job.subject
    page = await meeting_page(context, number)
    found = page.arrangement
    if found.meeting.agreed_for == time > page.now and not (found.matchup.ending or found.played):
        old = await _post_of(context, page, FOR_PLAYERS)
        await _post_anew(context, page, old, views.reminder_message(page))


async def tell_organizers(context: JobContext) -> None:
    """A new claim pings them. All else changes the message that they have."""
    page = await meeting_page(context, context.job.subject)
    found, old = page.arrangement, await _post_of(context, page, FOR_ORGANIZERS)
    message = views.case_message(page)
    is_new_claim = found.claim in found.steps[old.step_count if old else 0 :]
    if old and not is_new_claim and await _bring_up_to_date(context, page, old, message):
        return
    if message.buttons:
        channel = await context.channel(context.league.organizers_channel)
        if found.claim:
            ping = to_organizers(context.league, "a no-show has been claimed.")
            ping = await with_working_ping(channel, context.league, ping)
            message = replace(ping, embed=message.embed, buttons=message.buttons)
        await _post(context, page, FOR_ORGANIZERS, channel, old, message)


async def queue_cases(context: JobContext, news: News) -> None:
    """Queues a message to the organizers for each overdue fixture, if they are few."""
    snapshot, edition = await context.snapshot(), news.competition.edition.id
    late = await compute(overdue, snapshot, edition, context.now())
    late = among(late, {each.id for each in news.open_in_round()} - news.reported)
    for matchup in late if len(late) <= MOST_CASES_POSTED else ():
        number = await meeting_for(context, matchup)
        async with context.store.write() as db:
            await outbox.put(db, context.league.id, FOR_ORGANIZERS, number, context.now())


async def with_case(context: JobContext, notice: Message, fixture_id: FixtureId) -> Message:
    """Adds who offered what and when to a notice that has its own buttons."""
    late = await compute(overdue, await context.snapshot(), fixture_id.edition, context.now())
    for matchup in among(late, [fixture_id]):
        page = await meeting_page(context, await meeting_for(context, matchup))
        return replace(notice, embed=views.case_message(page).embed)
    return notice


async def look_for_outdated(context: JobContext) -> None:
    """Queues the messages whose game has ended or come back, and any threads that are due."""
    league_id, now = context.league.id, context.now()
    async with context.store.read() as db:
        shown = await meetings.on_show(db, league_id, now)
    jobs: list[tuple[str, int | None]] = [(threads.JOB, None)] * context.league.fixture_threads
    if shown:
        snapshot = await context.snapshot()
        outdated = (
            (kind, meeting.id)
            for meeting, kind, ending in shown
            if matchup_of(snapshot, meeting).ending != ending
        )
        jobs += await compute(lambda: list(outdated))
    if jobs:
        async with context.store.write() as db:
            for kind, subject in jobs:
                await outbox.put_once(db, league_id, kind, subject, now)


async def _post_anew(
    context: JobContext, page: MeetingPage, old: Post | None, message: Message
) -> None:
    thread_id = page.thread_id
    if not thread_id and context.league.fixture_threads and not page.arrangement.matchup.ending:
        with suppress(Blocked, discord.HTTPException):  # the message matters more than its place
            thread_id = await threads.open_thread(context, page)
    channel = await threads.thread_or_channel(context, thread_id)
    await _post(context, page, FOR_PLAYERS, channel, old, message)


async def _post(
    context: JobContext,
    page: MeetingPage,
    kind: str,
    channel: Channel,
    old: Post | None,
    message: Message,
) -> None:
    nonce = nonce_of(context.job.nonce, len(page.arrangement.steps))
    sent = await send(channel, message, nonce)
    await _save(context, page, Post(kind, channel.id, sent.id, 0, None))
    if old and old.message_id != sent.id:
        await _edit(context, old, views.overtaken_message(page))


async def _bring_up_to_date(
    context: JobContext, page: MeetingPage, old: Post, message: Message
) -> bool:
    """Edits a meeting's post, and says whether it is still there."""
    is_there = await _edit(context, old, message)
    await _save(context, page, old)
    return is_there


async def _edit(context: JobContext, old: Post, message: Message) -> bool:
    channel = await context.find_channel(old.channel_id)
    if not channel or missing_permissions(channel, "view_channel"):
        return False
    return await edit(channel, old.message_id, message)


async def _post_of(context: JobContext, page: MeetingPage, kind: str) -> Post | None:
    async with context.store.read() as db:
        return await meetings.post(db, context.league.id, page.arrangement.meeting.id, kind)


async def _save(context: JobContext, page: MeetingPage, post: Post) -> None:
    found = page.arrangement
    post = post._replace(step_count=len(found.steps), ending=found.matchup.ending)
    async with context.store.write() as db:
        await meetings.save_post(db, context.league.id, found.meeting.id, post)
