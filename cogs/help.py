"""/rules and /help."""

from bot.league.base.choosing import leagues_of
from bot.queries.help import read_help
from bot.queries.rulebook import read_rules
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.rulebook.explanation import rules_message
from bot.views.setup.help import first_help, general_help, help_message
from cogs.base.buttons import button
from cogs.base.commands import bare_command, command
from cogs.base.common import Context, Interaction, actor_of, begin
from cogs.base.options import LeagueName


@command("How this league counts")
async def rules(context: Context) -> Message:
    return await _rules(context)


@bare_command("How to play, and the commands that you can use here")
async def help(interaction: Interaction, league: LeagueName = None) -> Message:
    try:
        context = await begin(interaction, league)
    except Refusal as no_league:
        server = interaction.guild_id
        if server and not await leagues_of(interaction.client.services, server):
            return first_help(actor_of(interaction).manages_server)
        return general_help(str(no_league))
    return await _help(context)


@button("how-it-counts")
async def _rules(context: Context) -> Message:
    return rules_message(await read_rules(context))


@button("help")
async def _help(context: Context) -> Message:
    return help_message(await read_help(context))
