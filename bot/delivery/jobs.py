"""Every kind of outbox job, and what does it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.delivery import announcements, calls, cards, claims, notices, roles, seasons, tables
from bot.delivery.errand import Blocked, Errand
from bot.delivery.old_cards import queue_stale_cards
from bot.league import answers, lookups
from bot.league.archives import deleting
from bot.league.follow_up import follow_up
from bot.league.importing import publishing
from bot.rules.errors import Refusal
from bot.store.results import State
from bot.views.help import welcome_message
from bot.views.notices import ratings_set


async def _remind(errand: Errand) -> None:
    await cards.read_reactions(errand)
    card = await lookups.card(errand.call, errand.job.subject)
    if card.result.state is State.PENDING:
        await notices.tell(errand)


async def _expire(errand: Errand) -> None:
    # An answer that the bot missed must count before the silence does.
    await cards.read_reactions(errand)
    with suppress(Refusal):
        await answers.expire(errand.call, errand.job.subject)


async def _tell_of_ratings(errand: Errand) -> None:
    message = ratings_set(await errand.call.snapshot(), errand.job.subject)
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
    await notices.look_for_outdated(errand)
    await queue_stale_cards(errand)


JOBS: dict[str, Callable[[Errand], Awaitable[None]]] = {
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
    "live-table": tables.sync_live_table,
    "retire-live-table": tables.unpin_live_table,
    "announcement": announcements.announce,
    "call-for-entries": calls.edit_call,
    "claim": claims.ask_organizers,
    "season-closed": seasons.tell_of_closing,
    "season-reopened": seasons.tell_of_reopening,
    "rules-changed": seasons.tell_of_rules,
    "roles": roles.sync_roles,
    "check-roles": roles.check_holders,
    "tidy-imports": _tidy_imports,
    "purge": _purge,
    "follow-up": _follow_up,
}
