"""/standings and /competition post."""

from typing import Annotated

from bot.delivery.permissions import Channel, missing_permissions
from bot.league.base.workers import compute
from bot.league.competitions.finding import edition_to_show
from bot.league.competitions.series import series_meant
from bot.league.posts.standings import Subject, post_standings
from bot.league.site.access import site_link
from bot.queries.competitions.series import series_of
from bot.queries.competitions.standings import standings_of
from bot.views.competitions.series import series_message
from bot.views.competitions.standings import standings_message
from bot.views.message import Message
from bot.views.posts.standings import posted_message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, can_draw, posting_warning
from cogs.base.groups import competition_group
from cogs.competitions.options import standings_option


@command("The table of a competition, with its tiebreaks, or of a series")
async def standings(
    context: Context,
    competition: Annotated[str | None, standings_option("Which competition or series")] = None,
) -> Message:
    snapshot, asker = await context.snapshot(), await _asker(context)
    if series := series_meant(snapshot, competition):
        return await series_page(context, str(series.id))
    state = edition_to_show(
        snapshot,
        competition,
        lambda state: state.is_running and asker in state.edition.players,
        lambda state: state.is_running or state.is_finished,
    )
    return await standings_page(context, str(state.edition.id))


@command("Post the standings, or keep them pinned and live", competition_group)
async def post(
    context: Context,
    competition: Annotated[str | None, standings_option("Which competition or series")] = None,
    live: Annotated[bool | None, "Keep one pinned message up to date; False stops it"] = None,
) -> Message:
    return await _post(context, competition, live)


@button("live-standings")
async def _switch_live(context: Context, subject: str, live: str) -> Message:
    return await _post(context, Subject.of(subject), live == "1")


async def _post(context: Context, which: Subject | str | None, live: bool | None) -> Message:
    message = posted_message(context.league, await post_standings(context, which, live), live)
    message.content += posting_warning(context, context.league.posts_channel)
    if live and not _may_pin(context):
        message.content += " To have it pinned, give me Pin Messages there."
    return message


def _may_pin(context: Context) -> bool:
    channel = context.guild.get_channel_or_thread(context.league.posts_channel)
    return not (isinstance(channel, Channel) and missing_permissions(channel, "pin_messages"))


@button("series")
async def series_page(context: Context, series: str, page: str = "1") -> Message:
    shown = await compute(series_of, await context.snapshot(), int(series))
    message = await compute(series_message, shown, await _asker(context), int(page))
    return message.linked_to(site_link(context.services, context.league, f"series/{series}"))


@button("standings")
async def standings_page(
    context: Context, edition: str, picture: str = "1", page: str = "1"
) -> Message:
    shown = await compute(standings_of, await context.snapshot(), int(edition))
    asker = await _asker(context)
    message = await compute(
        standings_message, shown, asker, int(page), picture == "1", can_draw(context)
    )
    return message.linked_to(site_link(context.services, context.league, f"competitions/{edition}"))


async def _asker(context: Context) -> int | None:
    player = (await context.snapshot()).by_user.get(context.actor.user_id)
    return player.id if player else None
