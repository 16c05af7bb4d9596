"""/booster."""

from discord import app_commands

from bot.league.base.context import LeagueContext
from bot.league.boosters import deliveries
from bot.queries.base import league_info
from bot.queries.boosters import owed_packs
from bot.views.boosters import delivered_message, owed_message
from bot.views.message import Message
from bot.views.text import with_pointer
from cogs.base.buttons import button
from cogs.base.common import Interaction, begin, reply, who
from cogs.base.groups import booster_group
from cogs.base.options import league_option, player_option


@booster_group.command(description="Record packs handed over")
@app_commands.describe(count="How many (1 if not given); -1 takes a delivery back")
@player_option("player", "Who got them")
@league_option
async def deliver(
    interaction: Interaction,
    player: str,
    count: app_commands.Range[int, -1000, 1000] = 1,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    packs = await deliveries.deliver(context, await who(interaction, context, player), count)
    await reply(interaction, delivered_message(await league_info(context), packs, count))


@booster_group.command(description="Who is still owed packs")
@league_option
async def owed(interaction: Interaction, league: str | None = None) -> None:
    context = await begin(interaction, league)
    await reply(interaction, await _owed(interaction, context))


@button("owed")
async def _owed(
    interaction: Interaction, context: LeagueContext, page: str = "1", note: str = ""
) -> Message:
    unsettled = await owed_packs(context)
    note = with_pointer(note, "There are packs to settle", await context.elsewhere(owed_packs))
    return owed_message(await league_info(context), unsettled, int(page), note)


@button("deliver")
async def _deliver(
    interaction: Interaction, context: LeagueContext, player: str, season: str, seen: str, page: str
) -> Message:
    packs = await deliveries.deliver(context, int(player), 1, int(season), int(seen))
    note = delivered_message(await league_info(context), packs, 1).content
    return await _owed(interaction, context, page, note)
