"""Tells a league of a new season, or of new rules."""

from bot.delivery.context import JobContext
from bot.league.base.workers import compute
from bot.queries.base import league_info
from bot.queries.seasons import find_closed_season
from bot.views.rulebook.changes import rules_news
from bot.views.seasons import closed_news, reopened_news


async def tell_of_closing(context: JobContext) -> None:
    number, with_table = context.job.subject
    snapshot = await context.snapshot()
    if closed := await compute(find_closed_season, snapshot, number, context.now()):
        await context.say(context.league.posts_channel, closed_news(closed, with_table))


async def tell_of_reopening(context: JobContext) -> None:
    message = reopened_news(await league_info(context), context.job.subject)
    await context.say(context.league.posts_channel, message)


async def tell_of_rules(context: JobContext) -> None:
    _revision, changes, is_recomputed = context.job.subject
    message = rules_news(await league_info(context), changes, is_recomputed)
    await context.say(context.league.posts_channel, message)
