"""/league tiers and /competition role."""

from contextlib import suppress
from typing import Annotated

import discord
from discord.app_commands import Range
from discord.ext import commands

from bot.delivery.roles.checks import require_givable
from bot.delivery.roles.grants import role_problems
from bot.league.competitions.finding import find_title
from bot.league.roles import earning
from bot.queries.base import LeagueInfo
from bot.rules.ratings.definitions import MAX_RATING
from bot.store.database import StoreFault
from bot.turns import Asker, work_for
from bot.views.message import Message
from bot.views.roles import tiers_message, title_role_message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, Host, Interaction
from cogs.base.groups import competition_group, league_group
from cogs.base.options import Name
from cogs.competitions.options import title_option

TAKEN_BACK = "Removed. I am taking the role back from those I gave it to."


@command("Give roles by rating or by rank; list and remove them", league_group)
async def tiers(
    context: Context,
    role: Annotated[discord.Role | None, "The role to give"] = None,
    rating: Annotated[Range[float, 0, MAX_RATING] | None, "Give it from this rating up"] = None,
    rank: Annotated[
        Range[int, 1, 100_000] | None, "Or give it down to this place on the table"
    ] = None,
) -> Message:
    context.require_organizer()
    note = ""
    if (role, rating, rank) != (None, None, None):
        tier = earning.new_tier(role.id if role else None, rating, rank)
        assert role and isinstance(context.interaction.user, discord.Member)
        await require_givable(context.services, role, context.interaction.user)
        await earning.set_tier(context, tier, role.name)
        note = "Saved. Roles follow the table from now on."
    return await _tiers(context, note)


@command("Have a role follow a title's holder", competition_group, name="role")
async def title_role(
    context: Context,
    title: Annotated[Name, title_option("Which title")],
    role: Annotated[
        discord.Role | None, "The role; leave it out to see or remove the current one"
    ] = None,
) -> Message:
    context.require_organizer()
    if role:
        assert isinstance(context.interaction.user, discord.Member)
        await require_givable(context.services, role, context.interaction.user)
        await earning.set_title_role(context, title, role.id, role.name)
    return await _title_role(context, title, "Saved." if role else "")


@button("remove-tier")
async def _remove_tier(context: Context, role_id: str) -> Message:
    await earning.remove_tier(context, int(role_id))
    return await _tiers(context, TAKEN_BACK)


@button("remove-title-role")
async def _remove_title_role(context: Context, title: str) -> Message:
    await earning.set_title_role(context, title, None, "no role")
    return await _title_role(context, title, TAKEN_BACK)


async def _tiers(context: Context, note: str) -> Message:
    awards = await earning.awards(context)
    problems = await role_problems(context.services, context.guild, awards)
    return tiers_message(LeagueInfo.of(awards.snapshot), awards.tiers, problems, note)


async def _title_role(context: Context, typed: str, note: str) -> Message:
    awards = await earning.awards(context)
    problems = await role_problems(context.services, context.guild, awards)
    title = find_title(awards.snapshot, typed)
    return title_role_message(LeagueInfo.of(awards.snapshot), awards.titles, title, problems, note)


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
