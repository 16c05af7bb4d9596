"""/league log."""

from contextlib import suppress

import discord

from bot.league.call import Call
from bot.league.log import LogPage, read_log
from bot.store.audit import ANONYMOUS, Filter
from bot.store.results import State
from bot.views.log import log_message
from bot.views.message import Message
from cogs.buttons import button
from cogs.common import Interaction, begin, reply
from cogs.groups import league_group
from cogs.options import MatchNumber, league_option, match_option, player_option
from cogs.players import player_for_organizer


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
    call = await begin(interaction, league)
    named = (await player_for_organizer(interaction, call, player)).id if player else None
    page = await read_log(call, Filter(match, named, with_reports=match is not None))
    await reply(interaction, await _show(interaction, call, page))


@button("log")
async def _page(
    interaction: Interaction, call: Call, match: str, player: str, with_reports: str, number: str
) -> Message:
    wanted = Filter(int(match) or None, int(player) or None, with_reports == "1")
    page = await read_log(call, wanted, int(number))
    return await _show(interaction, call, page)


async def _show(interaction: Interaction, call: Call, page: LogPage) -> Message:
    assert interaction.guild is not None
    snapshot, authors = await call.snapshot(), {}
    for user_id in {line.user_id for line in page.lines if line.user_id not in (None, ANONYMOUS)}:
        assert user_id is not None
        if player := snapshot.by_user.get(user_id):
            authors[user_id] = player.name
        else:  # the name of an organizer who doesn't play is not stored
            with suppress(discord.NotFound):
                authors[user_id] = (await interaction.guild.fetch_member(user_id)).display_name
    return log_message(snapshot, page, authors)
