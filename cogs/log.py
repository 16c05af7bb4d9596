"""/league log."""

from contextlib import suppress
from typing import Annotated

import discord

from bot.queries.log import read_log
from bot.store.audit import ANONYMOUS, Filter
from bot.store.results import State
from bot.views.log import log_message
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context
from cogs.base.groups import league_group
from cogs.base.options import MatchNumber, match_option, player_option
from cogs.players.managing import player_for_organizer


@command("Who changed what, and why", league_group)
async def log(
    context: Context,
    match: Annotated[MatchNumber | None, match_option(*State)] = None,
    player: Annotated[str | None, player_option("Only what concerns this player")] = None,
) -> Message:
    named = (await player_for_organizer(context, player)).id if player else None
    return await _show(context, Filter(match, named, with_reports=match is not None))


@button("log")
async def _page(
    context: Context, match: str, player: str, with_reports: str, number: str
) -> Message:
    wanted = Filter(int(match) or None, int(player) or None, with_reports == "1")
    return await _show(context, wanted, int(number))


async def _show(context: Context, wanted: Filter, number: int = 1) -> Message:
    page = await read_log(context, wanted, number)
    snapshot, authors = await context.snapshot(), {}
    for user_id in {line.user_id for line in page.lines if line.user_id not in (None, ANONYMOUS)}:
        assert user_id is not None
        if spells := snapshot.rosters.of_user(user_id):
            authors[user_id] = spells[-1].seen_name
        elif player := snapshot.by_user.get(user_id):
            authors[user_id] = player.name
        else:  # the name of an organizer who doesn't play is not stored
            with suppress(discord.NotFound):
                authors[user_id] = (await context.guild.fetch_member(user_id)).display_name
    return log_message(page, authors)
