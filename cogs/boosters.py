"""/booster."""

from discord import app_commands

from bot.league import boosters
from bot.league.call import Call
from bot.views.message import Message
from bot.views.review import delivered_message, owed_message
from bot.views.text import with_pointer
from cogs.buttons import button
from cogs.common import Interaction, begin, reply, who
from cogs.groups import booster_group
from cogs.options import league_option, player_option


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
    call = await begin(interaction, league)
    packs = await boosters.deliver(call, await who(interaction, call, player), count)
    await reply(interaction, delivered_message(await call.snapshot(), packs, count))


@booster_group.command(description="Who is still owed packs")
@league_option
async def owed(interaction: Interaction, league: str | None = None) -> None:
    call = await begin(interaction, league)
    await reply(interaction, await _owed(interaction, call))


@button("owed")
async def _owed(interaction: Interaction, call: Call, page: str = "1", note: str = "") -> Message:
    unsettled = await boosters.owed(call)
    note = with_pointer(note, "There are packs to settle", await call.elsewhere(boosters.owed))
    return owed_message(await call.snapshot(), unsettled, int(page), note)


@button("deliver")
async def _deliver(
    interaction: Interaction, call: Call, player: str, season: str, seen: str, page: str
) -> Message:
    packs = await boosters.deliver(call, int(player), 1, int(season), int(seen))
    note = delivered_message(await call.snapshot(), packs, 1).content
    return await _owed(interaction, call, page, note)
