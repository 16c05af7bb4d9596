"""Tells a league of a new season, or of new rules."""

from bot.delivery.errand import Errand
from bot.league.workers import compute
from bot.views.own_rules import rules_news
from bot.views.seasons import closed_news, reopened_news


async def tell_of_closing(errand: Errand) -> None:
    call, (number, with_table) = errand.call, errand.job.subject
    snapshot = await call.snapshot()
    message = await compute(closed_news, snapshot, number, with_table, call.core.now())
    await errand.say(call.league.posts_channel, message)


async def tell_of_reopening(errand: Errand) -> None:
    message = reopened_news(await errand.call.snapshot(), errand.job.subject)
    await errand.say(errand.call.league.posts_channel, message)


async def tell_of_rules(errand: Errand) -> None:
    _revision, changes, is_recomputed = errand.job.subject
    message = rules_news(await errand.call.snapshot(), changes, is_recomputed)
    await errand.say(errand.call.league.posts_channel, message)
