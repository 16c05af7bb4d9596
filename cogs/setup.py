"""/league create and /league settings."""

import discord
from discord import app_commands

from bot.delivery.setup import findings
from bot.files.presets import PRESETS
from bot.league.base.choosing import channel_mates
from bot.league.setup import configuration
from bot.league.setup.configuration import NewLeague, NewSettings
from bot.rules.errors import Refusal
from bot.store.leagues import League
from bot.views.setup.settings import created_message, settings_message
from cogs.base.common import Interaction, actor_of, begin, guild_id_of, reply
from cogs.base.groups import league_group
from cogs.base.options import Short, complete_league, league_option, option, zone_option

Hours = app_commands.Range[int, 1, 24 * 60]

CLEARABLE = "organizer_role", "posts_channel", "organizers_channel"
STARTS_HELP = "First day or moment: today, saturday 18:00, 2026-03-01"
ENDS_HELP = "Last day or moment: sunday, today 23:00, 2026-03-31"


@league_group.command(description="Start a league in this channel")
@app_commands.describe(
    name="What it is called", preset="Its rules", starts=STARTS_HELP, ends=ENDS_HELP
)
@app_commands.choices(
    preset=[app_commands.Choice(name=f"{key} ({use})", value=key) for key, use in PRESETS.items()]
)
@zone_option
@option(
    "copy_from",
    "Take another league's rules and settings; an event's length and walk-ins too",
    complete_league,
)
async def create(
    interaction: Interaction,
    name: Short,
    preset: str | None = None,
    timezone: Short | None = None,
    starts: Short | None = None,
    ends: Short | None = None,
    copy_from: str | None = None,
) -> None:
    await interaction.response.defer(ephemeral=True, thinking=True)
    if interaction.channel_id is None or interaction.guild is None:
        raise Refusal("Create the league in the server channel where results will be reported.")
    place = guild_id_of(interaction), interaction.channel_id
    new = NewLeague(*place, name, preset, timezone, starts, ends, copy_from)
    context = await configuration.create(interaction.client.services, actor_of(interaction), new)
    sharing = [each.name for each in await channel_mates(context.services, context.league)]
    found = await _findings(interaction, context.league)
    await reply(interaction, created_message(await context.snapshot(), found, sharing))


@league_group.command(description="See or change the time zone, channels, role, dates and timing")
@app_commands.describe(
    name="A new name",
    channel="Where results are reported and confirmed",
    posts_channel="Where tables and announcements go",
    organizers_channel="Where disputes and expired reports go",
    organizer_role="Members with this role can run the league",
    starts=f"{STARTS_HELP}, or none",
    ends=f"{ENDS_HELP}, or none",
    remind_hours="Hours until the opponent is reminded",
    expire_hours="Hours until an unanswered report expires",
    auto_confirm="Confirm an unanswered report instead of letting it expire",
    clear="Go back to no organizer role, or to using the league's own channel",
)
@app_commands.choices(clear=[app_commands.Choice(name=name, value=name) for name in CLEARABLE])
@zone_option
@league_option
async def settings(
    interaction: Interaction,
    name: Short | None = None,
    timezone: Short | None = None,
    channel: discord.TextChannel | None = None,
    posts_channel: discord.TextChannel | None = None,
    organizers_channel: discord.TextChannel | None = None,
    organizer_role: discord.Role | None = None,
    starts: Short | None = None,
    ends: Short | None = None,
    remind_hours: Hours | None = None,
    expire_hours: Hours | None = None,
    auto_confirm: bool | None = None,
    clear: str | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    new = NewSettings(
        name=name,
        timezone=timezone,
        channel_id=channel.id if channel else None,
        posts_channel_id=posts_channel.id if posts_channel else None,
        organizers_channel_id=organizers_channel.id if organizers_channel else None,
        organizer_role_id=organizer_role.id if organizer_role else None,
        remind_hours=remind_hours,
        expire_hours=expire_hours,
        auto_confirm=auto_confirm,
        starts=starts,
        ends=ends,
        clear=f"{clear}_id" if clear else None,
    )
    await configuration.change_settings(context, new)
    snapshot = await context.snapshot()
    found = await _findings(interaction, snapshot.league)
    await reply(interaction, settings_message(snapshot, found))


async def _findings(interaction: Interaction, league: League) -> list[str]:
    assert interaction.guild is not None
    return await findings(interaction.client.services, interaction.guild, league)
