"""Tables, the rating page, head-to-head, rules and help."""

from typing import cast

from discord import app_commands
from discord.ext import commands

from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.tables.building import By
from bot.queries import lookups
from bot.queries.movement import movement
from bot.queries.rulebook import read_rules
from bot.queries.tables.table import TablePage, read_table
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.ratings import league_wide, matches, summary, why
from bot.views.ratings.versus import versus_message
from bot.views.rulebook.explanation import rules_message
from bot.views.setup.help import general_help, help_message
from bot.views.tables.table import table_message
from cogs.base.buttons import button
from cogs.base.common import Interaction, begin, can_draw, maybe_who, reply, who
from cogs.base.options import league_option, player_option


class Lookups(commands.Cog):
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

    @app_commands.command(description="A player's card and chart, and why their rating moved")
    @player_option("player", "Whose, if not yours")
    @league_option
    async def rating(
        self, interaction: Interaction, player: str | None = None, league: str | None = None
    ) -> None:
        context = await begin(interaction, league)
        found = await lookups.player_id(context, await maybe_who(interaction, context, player))
        await reply(interaction, await _rating_page(interaction, context, str(found), "card"))

    @app_commands.command(description="A player's matches, and what each did")
    @player_option("player", "Whose, if not yours")
    @league_option
    async def history(
        self, interaction: Interaction, player: str | None = None, league: str | None = None
    ) -> None:
        context = await begin(interaction, league)
        found = await lookups.player_id(context, await maybe_who(interaction, context, player))
        await reply(interaction, await _rating_page(interaction, context, str(found), "matches"))

    @app_commands.command(description="Head-to-head, the win chance and what is at stake")
    @player_option("opponent", "Against whom")
    @player_option("player", "Who, if not you")
    @league_option
    async def versus(
        self,
        interaction: Interaction,
        opponent: str,
        player: str | None = None,
        league: str | None = None,
    ) -> None:
        context = await begin(interaction, league)
        pair = (
            await maybe_who(interaction, context, player),
            await who(interaction, context, opponent),
        )
        await reply(
            interaction, await compute(versus_message, await lookups.versus(context, *pair))
        )

    @app_commands.command(description="How this league counts")
    @league_option
    async def rules(self, interaction: Interaction, league: str | None = None) -> None:
        context = await begin(interaction, league)
        await reply(interaction, await _rules(interaction, context))

    @app_commands.command(description="How to play, in three lines")
    @league_option
    async def help(self, interaction: Interaction, league: str | None = None) -> None:
        try:
            context = await begin(interaction, league)
        except Refusal as no_league:
            await reply(interaction, general_help(str(no_league)))
        else:
            await reply(interaction, await _help(interaction, context))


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


@button("rating")
async def _rating_page(
    interaction: Interaction, context: LeagueContext, player_id: str, tab: str, page: str = "1"
) -> Message:
    snapshot, player, number = await context.snapshot(), int(player_id), int(page)
    if player not in snapshot.players:
        raise Refusal("That player is no longer in this league. Run /rating again.")
    match tab:
        case "matches":
            history = await lookups.history(context, snapshot, player)
            return await compute(matches.matches, snapshot, player, history, number)
        case "opponents":
            return await compute(matches.opponents, snapshot, player, number)
        case "why":
            is_own = snapshot.players[player].user_id == context.actor.user_id
            return why.why(snapshot, player, await movement(context, snapshot, player), is_own)
        case "days":
            return await compute(league_wide.days, snapshot, player, number)
        case "timeline":
            return await compute(league_wide.timeline, snapshot, player, number)
    return await compute(
        summary.summary, snapshot, player, context.services.now(), can_draw(interaction)
    )


@button("versus")
async def _versus(interaction: Interaction, context: LeagueContext, *ids: str) -> Message:
    players, pair = (await context.snapshot()).players, []
    for each in map(int, ids):
        if each > 0 and each not in players:
            raise Refusal("That player is no longer in this league. Run /versus again.")
        # A member who had yet to play goes by their user id, negated.
        pair.append(
            players[each].name if each > 0 else await who(interaction, context, f"<@{-each}>")
        )
    return await compute(versus_message, await lookups.versus(context, *pair))


@button("how-it-counts")
async def _rules(interaction: Interaction, context: LeagueContext) -> Message:
    return rules_message(await read_rules(context))


@button("help")
async def _help(interaction: Interaction, context: LeagueContext) -> Message:
    return help_message(await read_rules(context), context.is_organizer)
