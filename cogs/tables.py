"""/table."""

from typing import Annotated, cast

from discord.app_commands import Range

from bot.league.base.workers import compute
from bot.league.site.access import site_link
from bot.league.tables.building import By
from bot.queries.tables.table import TablePage, read_table
from bot.views.message import Message
from bot.views.site import table_address
from bot.views.tables.table import table_message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, can_draw


@command("The league table")
async def table(
    context: Context,
    by: Annotated[By | None, "What to rank by"] = None,
    year: Annotated[Range[int, 1000, 2999] | None, "A past year's merit"] = None,
    season: Annotated[int | None, "A past season"] = None,
) -> Message:
    return await _show_table(context, await read_table(context, by, year, season))


async def _show_table(
    context: Context, table: TablePage, number: int = 1, as_picture: bool = True
) -> Message:
    asker = (await context.snapshot()).by_user.get(context.actor.user_id)
    message = await compute(
        table_message,
        table,
        asker=asker.id if asker else None,
        number=number,
        as_picture=as_picture,
        can_draw=can_draw(context),
    )
    return message.linked_to(site_link(context.services, table.info.league, table_address(table)))


@button("table")
async def _table_page(
    context: Context, by: str, year: str, season: str, since: str, picture: str, page: str
) -> Message:
    post = int(since) if since else None
    table = await read_table(context, cast(By, by), int(year) or None, int(season), post)
    return await _show_table(context, table, int(page), picture == "1")
