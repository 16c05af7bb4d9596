"""Every kind of outbox job, and what does it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.delivery import announcements, calls, cards, claims, roles, seasons, tables
from bot.delivery.errand import Blocked, Errand
from bot.league import answers, lookups
from bot.league.archives import deleting
from bot.league.follow_up import follow_up
from bot.league.importing import publishing
from bot.rules.errors import Refusal
from bot.views import notices
from bot.views.help import welcome_message


async def _remind(errand: Errand) -> None:
    await cards.read_reactions(errand)
    card = await lookups.card(errand.call, errand.job.subject)
    await errand.say(errand.call.league.channel_id, notices.reminder(card))


async def _expire(errand: Errand) -> None:
    # An answer that the bot missed must count before the silence does.
    await cards.read_reactions(errand)
    with suppress(Refusal):
        await answers.expire(errand.call, errand.job.subject)


async def _tell_reporter(errand: Errand) -> None:
    card = await lookups.card(errand.call, errand.job.subject)
    await errand.say(errand.call.league.channel_id, notices.expiry_for_reporter(card))


async def _tell_organizers(errand: Errand) -> None:
    card = await lookups.card(errand.call, errand.job.subject)
    await errand.say(errand.call.league.organizers_channel, notices.for_organizers(card))


async def _tell_of_ratings(errand: Errand) -> None:
    message = notices.ratings_set(await errand.call.snapshot(), errand.job.subject)
    await errand.say(errand.call.league.posts_channel, message)


async def _welcome(errand: Errand) -> None:
    # The organizer is told of missing permissions, and a late welcome would only confuse.
    with suppress(Blocked):
        message = welcome_message(await errand.call.snapshot())
        await errand.say(errand.call.league.channel_id, message)


async def _tidy_imports(errand: Errand) -> None:
    await publishing.tidy(errand.call)


async def _purge(errand: Errand) -> None:
    await deleting.purge(errand.call.core, errand.job.league_id)


async def _follow_up(errand: Errand) -> None:
    await follow_up(errand.call.core, errand.job.league_id)


JOBS: dict[str, Callable[[Errand], Awaitable[None]]] = {
    "welcome": _welcome,
    "card": cards.sync_card,
    "reactions": cards.read_reactions,
    "reminder": _remind,
    "expiry": _expire,
    "tell-reporter": _tell_reporter,
    "tell-organizers": _tell_organizers,
    "set-ratings": _tell_of_ratings,
    "table": tables.post_table,
    "live-table": tables.sync_live_table,
    "retire-live-table": tables.unpin_live_table,
    "announcement": announcements.announce,
    "call-for-entries": calls.edit_call,
    "claim": claims.ask_organizers,
    "season-closed": seasons.tell_of_closing,
    "season-reopened": seasons.tell_of_reopening,
    "rules-changed": seasons.tell_of_rules,
    "roles": roles.sync_roles,
    "tidy-imports": _tidy_imports,
    "purge": _purge,
    "follow-up": _follow_up,
}
