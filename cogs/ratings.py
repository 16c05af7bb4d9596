"""/rating, /history and /versus."""

from typing import Annotated

from bot.league.base.enrolment import Who
from bot.league.base.workers import compute
from bot.league.site.access import site_link
from bot.queries.ratings.league_wide import day_by_day, set_ratings
from bot.queries.ratings.matches import opponents_of, read_matches
from bot.queries.ratings.movement import movement
from bot.queries.ratings.player import player_id, profile_of
from bot.queries.ratings.summary import summary_of
from bot.queries.ratings.versus import read_versus
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.ratings.league_wide import (
    DAYS_PER_PAGE,
    SET_RATINGS_PER_PAGE,
    days_tab,
    timeline_tab,
)
from bot.views.ratings.matches import MATCHES_PER_PAGE, matches_tab, opponents_tab
from bot.views.ratings.summary import summary_tab
from bot.views.ratings.versus import versus_message
from bot.views.ratings.why import why_tab
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, can_draw, maybe_who, who
from cogs.base.options import player_option
from cogs.results.entries import read_side

Whose = Annotated[str | None, player_option("Whose, if not yours")]


@command("A player's card and chart, and why their rating moved")
async def rating(context: Context, player: Whose = None) -> Message:
    found = await player_id(context, await maybe_who(context, player))
    return await _rating_page(context, str(found), "card")


@command("A player's matches, and what each did")
async def history(context: Context, player: Whose = None) -> Message:
    found = await player_id(context, await maybe_who(context, player))
    return await _rating_page(context, str(found), "matches")


@command("Head-to-head, the win chance and what is at stake")
async def versus(
    context: Context,
    opponent: Annotated[str, player_option("Against whom: a player, or a side like Cy + Di")],
    player: Annotated[
        str | None, player_option("Who, if not you alone: a player, or Ann + Bo")
    ] = None,
) -> Message:
    own = await _side(context, player) if player else []
    return versus_message(await read_versus(context, own, await _side(context, opponent)))


async def _side(context: Context, typed: str) -> list[Who]:
    is_side = (await context.snapshot()).rules.results.side_size > 1 or " + " in typed
    return (is_side and await read_side(context, typed)) or [await who(context, typed)]


@button("rating")
async def _rating_page(context: Context, whose: str, tab: str, page: str = "1") -> Message:
    message = await _tab(context, int(whose), tab, int(page))
    return message.linked_to(site_link(context.services, context.league, f"players/{whose}"))


async def _tab(context: Context, player: int, tab: str, number: int) -> Message:
    snapshot = await context.snapshot()
    if player not in snapshot.players:
        raise Refusal("That player is no longer in this league. Run /rating again.")
    profile = profile_of(snapshot, player)
    match tab:
        case "matches":
            matches = await read_matches(context, snapshot, player, number, MATCHES_PER_PAGE)
            return matches_tab(profile, matches)
        case "opponents":
            opponents = await compute(opponents_of, snapshot, player, context.now())
            return opponents_tab(profile, opponents, number)
        case "why":
            is_own = context.actor.user_id in snapshot.accounts_of(player)
            return why_tab(profile, await movement(context, snapshot, player), is_own)
        case "days":
            return days_tab(profile, await compute(day_by_day, snapshot, number, DAYS_PER_PAGE))
        case "timeline":
            changes = await compute(set_ratings, snapshot, player, number, SET_RATINGS_PER_PAGE)
            return timeline_tab(profile, changes)
    summary = await compute(summary_of, snapshot, player, context.now())
    return await compute(summary_tab, profile, summary, can_draw(context))


@button("versus")
async def _versus(context: Context, *sides: str) -> Message:
    own, other = [[await _by_id(context, int(each)) for each in side.split("+")] for side in sides]
    return versus_message(await read_versus(context, own, other))


async def _by_id(context: Context, player: int) -> Who:
    if player < 0:  # a member who had yet to play goes by their user id, negated
        return await who(context, f"<@{-player}>")
    players = (await context.snapshot()).players
    if player not in players:
        raise Refusal("That player is no longer in this league. Run /versus again.")
    return players[player].name
