"""The Rematch button of a confirmed card."""

from bot.league.results import rematches
from bot.queries.base import league_info
from bot.views.message import Message
from bot.views.results.rematches import rematch_question
from cogs.base.buttons import button
from cogs.base.common import Context
from cogs.results.reports import reported


@button("rematch")
async def _rematch(
    context: Context, number: str, places: str = "", page: str = "1", score: str = ""
) -> Message:
    rematch = await rematches.begin(context, int(number), places)
    if rematch.unplaced:
        return rematch_question(await league_info(context), rematch, int(page))
    return await reported(context, await rematches.report(context, rematch, score or None))
