"""/booster."""

from typing import Annotated

from discord.app_commands import Range

from bot.league.boosters import deliveries
from bot.queries.base import league_info
from bot.queries.boosters import owed_packs
from bot.views.boosters import delivered_message, owed_message
from bot.views.message import Message
from bot.views.text import with_pointer
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, who
from cogs.base.groups import booster_group
from cogs.base.options import player_option


@command("Record packs handed over", booster_group)
async def deliver(
    context: Context,
    player: Annotated[str, player_option("Who got them")],
    count: Annotated[
        Range[int, -1000, 1000], "How many (1 if not given); -1 takes a delivery back"
    ] = 1,
) -> Message:
    packs = await deliveries.deliver(context, await who(context, player), count)
    return delivered_message(await league_info(context), packs, count)


@command("Who is still owed packs", booster_group)
async def owed(context: Context) -> Message:
    return await _owed(context)


@button("owed")
async def _owed(context: Context, page: str = "1", note: str = "") -> Message:
    unsettled = await owed_packs(context)
    note = with_pointer(note, "There are packs to settle", await context.elsewhere(owed_packs))
    return owed_message(await league_info(context), unsettled, int(page), note)


@button("deliver")
async def _deliver(context: Context, player: str, season: str, seen: str, page: str) -> Message:
    packs = await deliveries.deliver(context, int(player), 1, int(season), int(seen))
    note = delivered_message(await league_info(context), packs, 1).content
    return await _owed(context, page, note)
