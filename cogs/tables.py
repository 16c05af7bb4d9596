"""/table."""

from typing import cast

from discord import app_commands
from discord.ext import commands

from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.tables.building import By
from bot.queries.tables.table import TablePage, read_table
from bot.views.message import Message
from bot.views.tables.table import table_message
from cogs.base.buttons import button
from cogs.base.common import Interaction, begin, can_draw, reply
from cogs.base.options import league_option


class Tables(commands.Cog):
    @app_commands.command(description="The league table")
    @app_commands.describe(by="What to rank by", year="A past year's merit", season="A past season")
    @league_option
    async def table(
        self,
        interaction: Interaction,
        by: By | None = None,
        year: app_commands.Range[int, 1000, 2999] | None = None,
        season: int | None = None,
        league: str | None = None,
    ) -> None:
        context = await begin(interaction, league)
        table = await read_table(context, by, year, season)
        await reply(interaction, await _show_table(interaction, context, table))


async def _show_table(
    interaction: Interaction,
    context: LeagueContext,
    table: TablePage,
    number: int = 1,
    as_picture: bool = True,
) -> Message:
    asker = (await context.snapshot()).by_user.get(context.actor.user_id)
    return await compute(
        table_message,
        table,
        asker=asker.id if asker else None,
        number=number,
        as_picture=as_picture,
        can_draw=can_draw(interaction),
    )


@button("table")
async def _table_page(
    interaction: Interaction,
    context: LeagueContext,
    by: str,
    year: str,
    season: str,
    since: str,
    picture: str,
    page: str,
) -> Message:
    post = int(since) if since else None
    table = await read_table(context, cast(By, by), int(year) or None, int(season), post)
    return await _show_table(interaction, context, table, int(page), picture == "1")
