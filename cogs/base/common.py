"""How every handler starts and ends."""

from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from discord.ext import commands

from bot.delivery.permissions import why_command_cannot_post
from bot.league.base import enrolment
from bot.league.base.choosing import choose_league
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.rules.errors import Refusal
from bot.store.database import StoreFault
from bot.views.message import Message, with_share_button
from bot.views.questions import naming_league
from cogs.base.invocation import invocation_of, note_league
from cogs.base.members import find_people
from cogs.base.which_league import league_meant


class Host(commands.AutoShardedBot):
    """What the cogs need from the bot."""

    services: Services

    def is_behind(self, guild_id: int) -> bool:
        """Whether a server's events may have been missed, and no check is queued yet."""
        raise NotImplementedError


Interaction = discord.Interaction[Host]


@dataclass(frozen=True, kw_only=True)
class Context(LeagueContext):
    """A league and a member, with the command or button press that is being answered."""

    interaction: Interaction

    @property
    def guild(self) -> discord.Guild:
        assert self.interaction.guild is not None
        return self.interaction.guild


def actor_of(interaction: Interaction) -> Member:
    user = interaction.user
    roles = user.roles if isinstance(user, discord.Member) else []
    manages = interaction.permissions.manage_guild or interaction.permissions.administrator
    return Member(user.id, user.display_name, user.bot, frozenset(r.id for r in roles), manages)


def guild_id_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("Leagues live in servers. Use this command in yours.")
    return interaction.guild_id


async def context_of(interaction: Interaction, league: str | None) -> Context:
    channels = [interaction.channel_id, getattr(interaction.channel, "parent_id", None)]
    services = interaction.client.services
    chosen = await choose_league(
        services, guild_id_of(interaction), list(filter(None, channels)), league
    )
    return Context(services, chosen, actor_of(interaction), interaction=interaction)


async def begin(interaction: Interaction, league: str | None) -> Context:
    """Defers the answer and finds the league. Answers are private, because errors must be."""
    if not interaction.response.is_done():  # it is, when a button runs the command again
        await interaction.response.defer(ephemeral=True, thinking=True)
    typed = invocation_of(interaction)
    context = replace(
        await context_of(interaction, league), typed_at=typed.at, is_sure=typed.is_sure
    )
    if league is None:
        meant = await league_meant(context, interaction.command, typed.options)
        context = replace(context, league=meant.league)
    await note_league(interaction, context)
    with suppress(StoreFault):  # a full disk need not stop a lookup
        await enrolment.notice_name(context)
    return context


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


def can_draw(context: Context) -> bool:
    return context.interaction.app_permissions.attach_files


def posting_warning(context: Context, channel_id: int) -> str:
    """Commands work even in a channel where the bot can't post, which would hide the fault."""
    problem = why_command_cannot_post(context.interaction, channel_id)
    return f"\n⚠️ {problem}" if problem else ""


async def who(context: Context, typed: str) -> Who:
    """Reads a player option: a mention, a player's name, or else a member's."""
    return (await find_people(context.guild, await context.snapshot(), [typed]))[typed]


async def maybe_who(context: Context, typed: str | None) -> Who | None:
    return await who(context, typed) if typed else None
