"""The button that confirms what an event has left unanswered."""

from bot.league.results.last_reports import confirm_all
from bot.views.message import Message
from bot.views.results.last_reports import confirmed_all_message
from cogs.base.buttons import button
from cogs.base.common import Context


@button("confirm-all")
async def _confirm_all(context: Context, newest: str) -> Message:
    return confirmed_all_message(*await confirm_all(context, int(newest)))
