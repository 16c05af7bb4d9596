"""Tells a league of a new season, or of new rules."""

from bot.delivery.context import JobContext
from bot.league.base.workers import compute
from bot.views.rulebook.changes import rules_news
from bot.views.seasons import closed_news, reopened_news


async def tell_of_closing(context: JobContext) -> None:
    context, (number, with_table) = context, context.job.subject
    snapshot = await context.snapshot()
    message = await compute(closed_news, snapshot, number, with_table, context.services.now())
    await context.say(context.league.posts_channel, message)


async def tell_of_reopening(context: JobContext) -> None:
    message = reopened_news(await context.snapshot(), context.job.subject)
    await context.say(context.league.posts_channel, message)


async def tell_of_rules(context: JobContext) -> None:
    _revision, changes, is_recomputed = context.job.subject
    message = rules_news(await context.snapshot(), changes, is_recomputed)
    await context.say(context.league.posts_channel, message)
