"""/league log."""

from contextlib import suppress

import discord

from bot.league.base.context import LeagueContext
from bot.queries.log import LogPage, read_log
from bot.store.audit import ANONYMOUS, Filter
from bot.store.results import State
from bot.views.log import log_message
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.common import Interaction, begin, reply
from cogs.base.groups import league_group
from cogs.base.options import MatchNumber, league_option, match_option, player_option
from cogs.players.roster import player_for_organizer


@league_group.command(description="Who changed what, and why")
@match_option(*State)
@player_option("player", "Only what concerns this player")
@league_option
async def log(
    interaction: Interaction,
    match: MatchNumber | None = None,
    player: str | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    named = (await player_for_organizer(interaction, context, player)).id if player else None
    page = await read_log(context, Filter(match, named, with_reports=match is not None))
    await reply(interaction, await _show(interaction, context, page))


@button("log")
async def _page(
    interaction: Interaction,
    context: LeagueContext,
    match: str,
    player: str,
    with_reports: str,
    number: str,
) -> Message:
    wanted = Filter(int(match) or None, int(player) or None, with_reports == "1")
    page = await read_log(context, wanted, int(number))
    return await _show(interaction, context, page)


async def _show(interaction: Interaction, context: LeagueContext, page: LogPage) -> Message:
    assert interaction.guild is not None
    snapshot, authors = await context.snapshot(), {}
    for user_id in {line.user_id for line in page.lines if line.user_id not in (None, ANONYMOUS)}:
        assert user_id is not None
        if player := snapshot.by_user.get(user_id):
            authors[user_id] = player.name
        else:  # the name of an organizer who doesn't play is not stored
            with suppress(discord.NotFound):
                authors[user_id] = (await interaction.guild.fetch_member(user_id)).display_name
    return log_message(page, authors)
