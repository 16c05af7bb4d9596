"""/rules and /help."""

from discord import app_commands
from discord.ext import commands

from bot.league.base.context import LeagueContext
from bot.queries.rulebook import read_rules
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.rulebook.explanation import rules_message
from bot.views.setup.help import general_help, help_message
from cogs.base.buttons import button
from cogs.base.common import Interaction, begin, reply
from cogs.base.options import league_option


class Help(commands.Cog):
    @app_commands.command(description="How this league counts")
    @league_option
    async def rules(self, interaction: Interaction, league: str | None = None) -> None:
        context = await begin(interaction, league)
        await reply(interaction, await _rules(interaction, context))

    @app_commands.command(description="How to play, in three lines")
    @league_option
    async def help(self, interaction: Interaction, league: str | None = None) -> None:
        try:
            context = await begin(interaction, league)
        except Refusal as no_league:
            await reply(interaction, general_help(str(no_league)))
        else:
            await reply(interaction, await _help(interaction, context))


@button("how-it-counts")
async def _rules(interaction: Interaction, context: LeagueContext) -> Message:
    return rules_message(await read_rules(context))


@button("help")
async def _help(interaction: Interaction, context: LeagueContext) -> Message:
    return help_message(await read_rules(context), context.is_organizer)
