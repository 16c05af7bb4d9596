"""Opens a thread for each fixture, a few at a time."""

from contextlib import suppress

import discord

from bot.delivery.context import Blocked, JobContext
from bot.delivery.permissions import Channel, why_no_threads
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.meetings.matchups import Matchup, matchup_of, next_fixtures
from bot.league.meetings.offers import meeting_for
from bot.league.meetings.steps import FOR_PLAYERS
from bot.queries.meetings import MeetingPage, meeting_page
from bot.rules.meetings import Meeting
from bot.store import meetings, outbox
from bot.views.meetings import thread_name

JOB = "fixture-threads"
THREADS_A_MINUTE = 5
# Of games still to be played. Discord limits a server's active threads.
MOST_OPEN = 100


async def open_due_threads(context: JobContext) -> None:
    league = context.league
    if not league.fixture_threads:
        return
    async with context.store.read() as db:
        opened = await meetings.with_threads(db, league.id)
    due = await compute(_due, await context.snapshot(), opened)
    if due:
        await _parent(context)  # before any meeting is stored
    for matchup in due[:THREADS_A_MINUTE]:
        number = await meeting_for(context, matchup)
        await open_thread(context, await meeting_page(context, number))
    if due[THREADS_A_MINUTE:]:
        async with context.store.write() as db:
            await outbox.put(db, league.id, JOB, None, context.now(), context.now() + 60)


async def open_thread(context: JobContext, page: MeetingPage) -> int:
    parent, name = await _parent(context), thread_name(page)
    thread = await _left_over(context, parent, name) or await parent.create_thread(
        name=name,
        type=discord.ChannelType.public_thread,
        auto_archive_duration=10080,  # the longest, as buttons may not work in an archived thread
    )
    league_id, number = context.league.id, page.arrangement.meeting.id
    async with context.store.write() as db:
        await meetings.set_thread(db, league_id, number, thread.id)
        await outbox.put_once(db, league_id, FOR_PLAYERS, number, context.now())
    return thread.id


async def thread_or_channel(context: JobContext, thread_id: int | None) -> Channel:
    """The league's channel stands in for a thread that is deleted or locked."""
    if thread_id:
        with suppress(Blocked):
            return await context.channel(thread_id)
    return await context.channel(context.league.channel_id)


async def _left_over(
    context: JobContext, parent: discord.TextChannel, name: str
) -> discord.Thread | None:
    """A thread that was opened but not stored, because of a crash or a lost answer."""
    for thread in parent.threads:
        if (thread.name, thread.owner_id) == (
            name,
            parent.guild.me.id,
        ) and not thread.message_count:
            async with context.store.read() as db:
                if not await meetings.of_thread(db, thread.id):
                    return thread
    return None


def _due(snapshot: Snapshot, opened: list[Meeting]) -> list[Matchup]:
    """A fixture's turn comes when it is both players' next, and one of them has an account."""
    live = {each.subject for each in opened if not matchup_of(snapshot, each).ending}
    due = [
        each
        for each in next_fixtures(snapshot)
        if each.subject not in live and any(map(snapshot.accounts_of, each.players))
    ]
    return due[: max(0, MOST_OPEN - len(live))]


async def _parent(context: JobContext) -> discord.TextChannel:
    channel = await context.channel(context.league.channel_id)
    if problem := why_no_threads(channel):
        raise Blocked(problem)
    assert isinstance(channel, discord.TextChannel)
    return channel
