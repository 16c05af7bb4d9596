"""/player rating."""

from typing import Annotated

from bot.league.base.name_lists import split_ratings
from bot.league.players.set_ratings import set_ratings
from bot.queries.base import league_info
from bot.views.message import Message
from bot.views.players.answers import ratings_set
from cogs.base.commands import command
from cogs.base.common import Context
from cogs.base.groups import player_group
from cogs.base.members import find_people
from cogs.base.options import Why, player_option


@command("Set a start or provisional rating, before a player's second game", player_group)
async def rating(
    context: Context,
    player: Annotated[
        str,
        player_option("Who; or several with their ratings: Ann 1500, @Bo 1400", may_be_new=True),
    ],
    rating: Annotated[float | None, "The rating, if you named one player"] = None,
    reason: Why = None,
    deviation: Annotated[float | None, "Glicko only: how unsure the rating is, like 100"] = None,
) -> Message:
    context.require_organizer()
    snapshot = await context.snapshot()
    typed = split_ratings(player, snapshot.by_name) if rating is None else [(player, rating)]
    people = await find_people(context.guild, snapshot, (name for name, _ in typed))
    wanted = [(people[name], value) for name, value in typed]
    made = await set_ratings(context, wanted, reason, deviation)
    return ratings_set(await league_info(context), made)
