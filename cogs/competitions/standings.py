"""/standings."""

from typing import Annotated

from bot.league.base.workers import compute
from bot.league.competitions.finding import edition_to_show, is_any
from bot.queries.competitions.standings import standings_of
from bot.views.competitions.standings import standings_message
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, can_draw
from cogs.competitions.options import competition_option


@command("A competition's table, with its tiebreaks")
async def standings(
    context: Context, competition: Annotated[str | None, competition_option(is_any)] = None
) -> Message:
    snapshot, asker = await context.snapshot(), await _asker(context)
    state = edition_to_show(
        snapshot,
        competition,
        lambda state: state.is_running and asker in state.edition.players,
        lambda state: state.is_running or state.is_finished,
    )
    return await standings_page(context, str(state.edition.id))


@button("standings")
async def standings_page(
    context: Context, edition: str, picture: str = "1", page: str = "1"
) -> Message:
    shown = await compute(standings_of, await context.snapshot(), int(edition))
    asker = await _asker(context)
    return await compute(
        standings_message, shown, asker, int(page), picture == "1", can_draw(context)
    )


async def _asker(context: Context) -> int | None:
    player = (await context.snapshot()).by_user.get(context.actor.user_id)
    return player.id if player else None
