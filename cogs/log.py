"""/league log."""

from bot.league.call import Call
from bot.league.log import read_log
from bot.store.audit import Filter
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
    await reply(interaction, log_message(await call.snapshot(), page))


@button("log")
async def _page(
    interaction: Interaction, call: Call, match: str, player: str, with_reports: str, number: str
) -> Message:
    wanted = Filter(int(match) or None, int(player) or None, with_reports == "1")
    page = await read_log(call, wanted, int(number))
    return log_message(await call.snapshot(), page)
