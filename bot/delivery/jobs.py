"""Every kind of outbox job, and what does it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.delivery import challenges, competitions, meetings, players, queue, seasons, teams, threads
from bot.delivery.context import Blocked, JobContext
from bot.delivery.posts import announcements, tables
from bot.delivery.results import cards, notices
from bot.delivery.results.old_cards import queue_stale_cards
from bot.delivery.roles import grants
from bot.league.exports import deleting
from bot.league.imports import publishing
from bot.league.posts.follow_up import follow_up
from bot.league.results import confirmation
from bot.league.site.access import site_link
from bot.queries.base import LeagueInfo, league_info
from bot.queries.results import match
from bot.rules.errors import Refusal
from bot.store.results import State
from bot.views.players.answers import ratings_set
from bot.views.setup.help import welcome_message
from bot.views.site import site_news


async def _remind(context: JobContext) -> None:
    await cards.read_reactions(context)
    result = await match.find_result(context, context.job.subject)
    if result and result.state is State.PENDING:
        await notices.tell(context)


async def _expire(context: JobContext) -> None:
    # An answer that the bot missed must count before the silence does.
    await cards.read_reactions(context)
    with suppress(Refusal):
        await confirmation.expire(context, context.job.subject)


async def _tell_of_ratings(context: JobContext) -> None:
    snapshot, revision = await context.snapshot(), context.job.subject
    if made := [each for each in snapshot.facts.set_ratings if each.revision == revision]:
        await context.say(context.league.posts_channel, ratings_set(LeagueInfo.of(snapshot), made))


async def _welcome(context: JobContext) -> None:
    # The organizer is told of missing permissions, and a late welcome would only confuse.
    with suppress(Blocked):
        message = welcome_message(await league_info(context))
        await context.say(context.league.channel_id, message)


async def _tell_of_site(context: JobContext) -> None:
    league = (await context.snapshot()).league
    await context.say(league.channel_id, site_news(league, site_link(context.services, league)))


async def _purge(context: JobContext) -> None:
    await deleting.purge(context.services, context.job.league_id)


async def _follow_up(context: JobContext) -> None:
    await follow_up(context.services, context.job.league_id)
    await notices.look_for_outdated(context)
    await meetings.look_for_outdated(context)
    await queue_stale_cards(context)


JOBS: dict[str, Callable[[JobContext], Awaitable[None]]] = {
    "welcome": _welcome,
    "card": cards.sync_card,
    "old-card": cards.refresh_card,
    "reactions": cards.read_reactions,
    "reminder": _remind,
    "expiry": _expire,
    "tell-reporter": notices.tell,  # may still be in the outbox of an older database
    "tell-organizers": notices.tell,
    "auto-confirmed": notices.tell,
    "ruling": notices.tell_of_ruling,
    "settle-notices": notices.settle,
    "set-ratings": _tell_of_ratings,
    "table": tables.post_table,
    "standings": tables.post_standings,
    "live-table": tables.sync_live_table,
    "retire-live-table": tables.unpin_live_table,
    "announcement": announcements.announce,
    "call-for-entries": competitions.edit_call,
    "check-in": competitions.sync_check_in,
    "challenge": challenges.sync_challenge,
    "queue": queue.sync_queue,
    "queue-game": queue.sync_game,
    "queue-due": queue.do_what_is_due,
    "meeting": meetings.tell_players,
    "meeting-reminder": meetings.remind,
    "meeting-case": meetings.tell_organizers,
    "fixture-threads": threads.open_due_threads,
    "claim": players.ask_organizers,
    "invitation": teams.invite,
    "team-joined": teams.tell_of_joining,
    "season-closed": seasons.tell_of_closing,
    "season-reopened": seasons.tell_of_reopening,
    "rules-changed": seasons.tell_of_rules,
    "site": _tell_of_site,
    "roles": grants.sync_roles,
    "check-roles": grants.check_holders,
    "tidy-imports": publishing.tidy,
    "purge": _purge,
    "follow-up": _follow_up,
}
