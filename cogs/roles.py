"""/league tiers and /competition role."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.roles.checks import require_givable
from bot.delivery.roles.grants import role_problems
from bot.league.base.context import LeagueContext
from bot.league.competitions.finding import find_title
from bot.league.roles import earning
from bot.rules.ratings.definitions import MAX_RATING
from bot.store.database import StoreFault
from bot.turns import Asker, work_for
from bot.views.message import Message
from bot.views.roles import tiers_message, title_role_message
from cogs.base.buttons import button
from cogs.base.common import Host, Interaction, begin, reply
from cogs.base.groups import competition_group, league_group
from cogs.base.options import Name, league_option
from cogs.competitions.options import title_option

TAKEN_BACK = "Removed. I am taking the role back from those I gave it to."


@league_group.command(description="Give roles by rating or by rank; list and remove them")
@app_commands.describe(
    role="The role to give",
    rating="Give it from this rating up",
    rank="Or give it down to this place on the table",
)
@league_option
async def tiers(
    interaction: Interaction,
    role: discord.Role | None = None,
    rating: app_commands.Range[float, 0, MAX_RATING] | None = None,
    rank: app_commands.Range[int, 1, 100_000] | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    context.require_organizer()
    note = ""
    if (role, rating, rank) != (None, None, None):
        tier = earning.new_tier(role.id if role else None, rating, rank)
        assert role and isinstance(interaction.user, discord.Member)
        await require_givable(context.services, role, interaction.user)
        await earning.set_tier(context, tier, role.name)
        note = "Saved. Roles follow the table from now on."
    await reply(interaction, await _tiers(interaction, context, note))


@competition_group.command(name="role", description="Have a role follow a title's holder")
@app_commands.describe(role="The role; leave it out to see or remove the current one")
@title_option("Which title")
@league_option
async def title_role(
    interaction: Interaction,
    title: Name,
    role: discord.Role | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    context.require_organizer()
    if role:
        assert isinstance(interaction.user, discord.Member)
        await require_givable(context.services, role, interaction.user)
        await earning.set_title_role(context, title, role.id, role.name)
    await reply(
        interaction, await _title_role(interaction, context, title, "Saved." if role else "")
    )


@button("remove-tier")
async def _remove_tier(interaction: Interaction, context: LeagueContext, role_id: str) -> Message:
    await earning.remove_tier(context, int(role_id))
    return await _tiers(interaction, context, TAKEN_BACK)


@button("remove-title-role")
async def _remove_title_role(
    interaction: Interaction, context: LeagueContext, title: str
) -> Message:
    await earning.set_title_role(context, title, None, "no role")
    return await _title_role(interaction, context, title, TAKEN_BACK)


async def _tiers(interaction: Interaction, context: LeagueContext, note: str) -> Message:
    assert interaction.guild is not None
    awards = await earning.awards(context)
    return tiers_message(
        awards, await role_problems(context.services, interaction.guild, awards), note
    )


async def _title_role(
    interaction: Interaction, context: LeagueContext, typed: str, note: str
) -> Message:
    assert interaction.guild is not None
    awards = await earning.awards(context)
    problems = await role_problems(context.services, interaction.guild, awards)
    return title_role_message(awards, find_title(awards.snapshot, typed), problems, note)


class RoleWatch(commands.Cog):
    """Commands and reactions are the only times that the bot sees a member's roles."""

    def __init__(self, bot: Host) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await self._notice(interaction.user)

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._notice(event.member)

    async def _notice(self, member: discord.User | discord.Member | None) -> None:
        if isinstance(member, discord.Member) and not member.bot:
            work_for(Asker(member.guild.id))
            with suppress(StoreFault):  # it is noticed again next time
                held = {role.id for role in member.roles}
                await earning.notice_roles(self.bot.services, member.guild.id, member.id, held)
