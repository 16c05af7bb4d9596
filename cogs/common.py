"""How every handler starts and ends."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands

from bot.delivery.permissions import why_command_cannot_post
from bot.league import roster
from bot.league.call import Call
from bot.league.choosing import choose_league
from bot.league.core import Core
from bot.league.member import Member
from bot.league.roster import Who
from bot.rules.errors import Refusal
from bot.store.database import StoreFault
from bot.views.message import Message, with_share_button
from bot.views.questions import naming_league
from cogs.invocation import invocation_of, note_league
from cogs.members import find_people
from cogs.which_league import league_meant


class Host(commands.AutoShardedBot):
    """What the cogs need from the bot."""

    core: Core


Interaction = discord.Interaction[Host]


def actor_of(interaction: Interaction) -> Member:
    user = interaction.user
    roles = (
        frozenset(role.id for role in user.roles)
        if isinstance(user, discord.Member)
        else frozenset()
    )
    allowed = interaction.permissions
    return Member(
        user.id, user.display_name, user.bot, roles, allowed.manage_guild or allowed.administrator
    )


def guild_id_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("Leagues live in servers. Use this command in yours.")
    return interaction.guild_id


async def call_of(interaction: Interaction, league: str | None) -> Call:
    channels = [interaction.channel_id, getattr(interaction.channel, "parent_id", None)]
    core = interaction.client.core
    chosen = await choose_league(
        core, guild_id_of(interaction), list(filter(None, channels)), league
    )
    return Call(core, chosen, actor_of(interaction))


async def begin(interaction: Interaction, league: str | None) -> Call:
    """Private or public is fixed here, and errors must be private: so every answer is."""
    if not interaction.response.is_done():  # it is, when a button runs the command again
        await interaction.response.defer(ephemeral=True, thinking=True)
    typed = invocation_of(interaction)
    call = replace(await call_of(interaction, league), typed_at=typed.at, is_sure=typed.is_sure)
    if league is None:
        call = await league_meant(call, interaction.command, typed.options)
    await note_league(interaction, call)
    with suppress(StoreFault):  # a full disk need not stop a lookup
        await roster.notice_name(call)
    return call


async def reply(interaction: Interaction, message: Message) -> None:
    """Fills in, or replaces, the answer. It can also be used to show progress."""
    footer = message.embed.footer.text if message.embed else None
    shown = f"{message.as_text()}\n{footer or ''}"
    await interaction.edit_original_response(
        content=naming_league(message.content, interaction.extras.get("league"), shown) or None,
        embed=message.embed,
        attachments=message.files(),
        view=with_share_button(message).view(),
        allowed_mentions=discord.AllowedMentions.none(),
    )


def can_draw(interaction: Interaction) -> bool:
    return interaction.app_permissions.attach_files


def posting_warning(interaction: Interaction, channel_id: int) -> str:
    """Commands work even in a channel where the bot can't post, which would hide the fault."""
    problem = why_command_cannot_post(interaction, channel_id)
    return f"\n⚠️ {problem}" if problem else ""


async def who(interaction: Interaction, call: Call, typed: str) -> Who:
    """Reads a player option: a mention, a player's name, or else a member's."""
    return (await find_people(interaction.guild, await call.snapshot(), [typed]))[typed]


async def maybe_who(interaction: Interaction, call: Call, typed: str | None) -> Who | None:
    return await who(interaction, call, typed) if typed else None
