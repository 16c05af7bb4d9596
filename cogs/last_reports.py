"""The button that confirms what an event has left unanswered."""

from bot.league.call import Call
from bot.league.last_reports import confirm_all
from bot.views.last_reports import confirmed_all_message
from bot.views.message import Message
from cogs.buttons import button
from cogs.common import Interaction


@button("confirm-all")
async def _confirm_all(interaction: Interaction, call: Call, newest: str) -> Message:
    return confirmed_all_message(*await confirm_all(call, int(newest)))
