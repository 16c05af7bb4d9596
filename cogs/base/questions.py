"""A command that stops to ask a question is kept as a draft, and run again with the answer."""

from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.league.base.choosing import leagues_of
from bot.league.base.context import NeedsConsent
from bot.league.base.loading import NoSuchLeague
from bot.queries.base import league_info
from bot.queries.results.match import find_result
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.questions import consent_question, league_question
from cogs.base import evidence
from cogs.base.common import Context, Interaction, reply
from cogs.base.invocation import Invocation, invocation_of
from cogs.base.which_league import WhichLeague


async def ask(interaction: Interaction, question: WhichLeague | NeedsConsent) -> None:
    typed = invocation_of(interaction)
    if isinstance(question, NeedsConsent):
        draft_id = await question.context.save_draft("command", typed._asdict())
        message = consent_question(question.context.league, str(question), draft_id)
    else:
        draft_id = await question.contexts[0].save_draft("command", typed._asdict())
        if proof := interaction.namespace.proof:
            with suppress(Refusal):  # the command says what is wrong when it is run again
                await evidence.keep(question.contexts[0], proof)
        number = typed.options.get("match")
        choices = [
            (await league_info(context), await find_result(context, number) if number else None)
            for context in question.contexts
        ]
        message = league_question(choices, draft_id)
    await reply(interaction, message)


async def answer(context: Context, draft: str, league_id: str, is_sure: str) -> None:
    """League 0 calls the command off."""
    stored = await context.take_draft("command", int(draft))
    if league_id == "0":
        await reply(context.interaction, Message("Nothing was changed."))
        return
    known = {each.id: each for each in await leagues_of(context.services, context.league.guild_id)}
    if int(league_id) not in known:
        raise NoSuchLeague
    typed = Invocation(**stored)._replace(is_sure=is_sure == "1")
    context.interaction.extras["invocation"] = typed
    # discord.py has no public way to run a command from stored data.
    data: Any = typed.data
    command, options = context.interaction.client.tree._get_app_command_options(data)
    namespace = app_commands.Namespace(context.interaction, data.get("resolved", {}), options)
    vars(namespace)["league"] = known[int(league_id)].name
    await command._invoke_with_namespace(context.interaction, namespace)


def can_ask(interaction: Interaction) -> bool:
    """Only a command can be run again; a button's own work can't."""
    is_command = interaction.type is discord.InteractionType.application_command
    return is_command or "invocation" in interaction.extras
