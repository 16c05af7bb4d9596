"""/rules and /help."""

from bot.queries.rulebook import read_rules
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.rulebook.explanation import rules_message
from bot.views.setup.help import general_help, help_message
from cogs.base.buttons import button
from cogs.base.commands import bare_command, command
from cogs.base.common import Context, Interaction, begin
from cogs.base.options import LeagueName


@command("How this league counts")
async def rules(context: Context) -> Message:
    return await _rules(context)


@bare_command("How to play, in three lines")
async def help(interaction: Interaction, league: LeagueName = None) -> Message:
    try:
        context = await begin(interaction, league)
    except Refusal as no_league:
        return general_help(str(no_league))
    return await _help(context)


@button("how-it-counts")
async def _rules(context: Context) -> Message:
    return rules_message(await read_rules(context))


@button("help")
async def _help(context: Context) -> Message:
    return help_message(await read_rules(context), context.is_organizer)
