"""/player rating."""

from discord import app_commands

from bot.league.base.name_lists import split_ratings
from bot.league.players.set_ratings import set_ratings
from bot.queries.base import league_info
from bot.views.players.set_ratings import ratings_set
from cogs.base.common import Interaction, begin, reply
from cogs.base.groups import player_group
from cogs.base.members import find_people
from cogs.base.options import Reason, league_option, player_option


@player_group.command(
    description="Set a start or provisional rating, before a player's second game"
)
@app_commands.describe(
    rating="The rating, if you named one player", reason="Why: it goes in the log"
)
@player_option("player", "Who; or several with their ratings: Ann 1500, @Bo 1400", may_be_new=True)
@league_option
async def rating(
    interaction: Interaction,
    player: str,
    rating: float | None = None,
    reason: Reason | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    context.require_organizer()
    snapshot = await context.snapshot()
    typed = split_ratings(player, snapshot.by_name) if rating is None else [(player, rating)]
    people = await find_people(interaction.guild, snapshot, (name for name, _ in typed))
    wanted = [(people[name], value) for name, value in typed]
    made = await set_ratings(context, wanted, reason)
    await reply(interaction, ratings_set(await league_info(context), made))
