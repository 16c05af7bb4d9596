"""/player add, rename, link, unlink, remove and restore."""

from discord import app_commands

from bot.league.players import naming
from bot.views.players import added_message, renamed_message
from cogs.common import Interaction, begin, reply, who
from cogs.groups import player_group
from cogs.options import Name, league_option, player_option


@player_group.command(description="Add players who have no Discord account, such as walk-ins")
@app_commands.describe(name="A name, or several with commas between them: Ann, Bo, Cy")
@league_option
async def add(interaction: Interaction, name: str, league: str | None = None) -> None:
    call = await begin(interaction, league)
    call.require_organizer()
    people = [await who(interaction, call, each) for each in naming.split_names(name)]
    added = await naming.add(call, people)
    await reply(interaction, added_message(await call.snapshot(), added))


@player_group.command(description="Change the name that a player has in the league")
@app_commands.describe(name="The new name")
@player_option("player", "Who")
@league_option
async def rename(
    interaction: Interaction, player: str, name: Name, league: str | None = None
) -> None:
    call = await begin(interaction, league)
    call.require_organizer()
    old, new = await naming.rename(call, await who(interaction, call, player), name)
    await reply(interaction, renamed_message(old, new))
