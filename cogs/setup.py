"""/league create and /league settings."""

from typing import Annotated

import discord
from discord.app_commands import Choice, Range

from bot.delivery.setup import findings
from bot.files.presets import PRESETS
from bot.league.base.choosing import channel_mates
from bot.league.setup import configuration
from bot.league.setup.configuration import NewLeague, NewSettings
from bot.queries.setup import settings_page
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.setup.presets import preset_question, typed_options
from bot.views.setup.settings import created_message, settings_message
from cogs.base.buttons import server_button
from cogs.base.commands import bare_command, command
from cogs.base.common import Context, Interaction, actor_of
from cogs.base.groups import league_group
from cogs.base.options import Option, Short, Zone, choices, complete_league

Hours = Range[int, 1, 24 * 60]

PRESET_CHOICES = [Choice(name=f"{key} ({use})", value=key) for key, use in PRESETS.items()]
CLEAR_CHOICES = choices(["organizer_role", "posts_channel", "organizers_channel"])
STARTS_HELP = "First day or moment: today, saturday 18:00, 2026-03-01"
ENDS_HELP = "Last day or moment: sunday, today 23:00, 2026-03-31"


@bare_command("Start a league in this channel", league_group)
async def create(
    interaction: Interaction,
    name: Annotated[Short, "What it is called"],
    preset: Annotated[
        str | None, Option("Its rules; leave out to be asked", choices=PRESET_CHOICES)
    ] = None,
    timezone: Zone = None,
    starts: Annotated[Short | None, STARTS_HELP] = None,
    ends: Annotated[Short | None, ENDS_HELP] = None,
    copy_from: Annotated[
        str | None,
        Option(
            "Take another league's rules, settings and teams; an event's length and walk-ins too",
            complete_league,
        ),
    ] = None,
) -> Message:
    await interaction.response.defer(ephemeral=True, thinking=True)
    new = NewLeague(*_place(interaction), name, preset, timezone, starts, ends, copy_from)
    if preset is None and copy_from is None:
        await configuration.check(interaction.client.services, actor_of(interaction), new)
        return preset_question(new)
    return await _create(interaction, new)


@server_button("create")
async def _create_with(interaction: Interaction, preset: str) -> Message:
    typed = {"name": ""} | typed_options(interaction.message)
    guild_id, channel_id = _place(interaction)
    return await _create(interaction, NewLeague(guild_id, channel_id, preset=preset, **typed))


def _place(interaction: Interaction) -> tuple[int, int]:
    if interaction.channel_id is None or interaction.guild is None:
        raise Refusal("Create the league in the server channel where results will be reported.")
    return interaction.guild.id, interaction.channel_id


async def _create(interaction: Interaction, new: NewLeague) -> Message:
    assert interaction.guild is not None
    context = await configuration.create(interaction.client.services, actor_of(interaction), new)
    sharing = [each.name for each in await channel_mates(context.services, context.league)]
    found = await findings(context.services, interaction.guild, context.league)
    return created_message(settings_page(await context.snapshot()), found, sharing)


@command("See or change the time zone, channels, role, dates and timing", league_group)
async def settings(
    context: Context,
    name: Annotated[Short | None, "A new name"] = None,
    timezone: Zone = None,
    channel: Annotated[
        discord.TextChannel | None, "Where results are reported and confirmed"
    ] = None,
    posts_channel: Annotated[
        discord.TextChannel | None, "Where tables and announcements go"
    ] = None,
    organizers_channel: Annotated[
        discord.TextChannel | None, "Where disputes and expired reports go"
    ] = None,
    organizer_role: Annotated[
        discord.Role | None, "Members with this role can run the league"
    ] = None,
    starts: Annotated[Short | None, f"{STARTS_HELP}, or none"] = None,
    ends: Annotated[Short | None, f"{ENDS_HELP}, or none"] = None,
    remind_hours: Annotated[Hours | None, "Hours until the opponent is reminded"] = None,
    expire_hours: Annotated[Hours | None, "Hours until an unanswered report expires"] = None,
    auto_confirm: Annotated[
        bool | None, "Confirm an unanswered report instead of letting it expire"
    ] = None,
    fixture_threads: Annotated[bool | None, "Open a thread for each fixture"] = None,
    clear: Annotated[
        str | None,
        Option(
            "Go back to no organizer role, or to using the league's own channel",
            choices=CLEAR_CHOICES,
        ),
    ] = None,
) -> Message:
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
        fixture_threads=fixture_threads,
        starts=starts,
        ends=ends,
        clear=f"{clear}_id" if clear else None,
    )
    await configuration.change_settings(context, new)
    snapshot = await context.snapshot()
    found = await findings(context.services, context.guild, snapshot.league)
    return settings_message(settings_page(snapshot), found)
