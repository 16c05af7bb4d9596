"""What players do with competitions: look them up."""

from typing import Annotated

from bot.league.base.workers import compute
from bot.league.competitions.finding import (
    edition_to_show,
    find_title,
    is_any,
    is_current,
    is_open,
)
from bot.league.site.access import site_link
from bot.queries.base import LeagueInfo
from bot.queries.competitions.fixtures import fixtures_of
from bot.queries.competitions.points import points_page
from bot.queries.competitions.seeds import seeded_entries
from bot.queries.competitions.titles import title_summaries, title_summary
from bot.queries.ratings.player import player_id
from bot.queries.tables.points import season_points_page
from bot.views.competitions.fixtures import fixtures_message
from bot.views.competitions.points import points_message
from bot.views.competitions.seeds import seeds_message
from bot.views.competitions.titles import title_message, titles_message
from bot.views.message import Message
from bot.views.tables.points import season_points_message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, can_draw, maybe_who
from cogs.base.options import player_option
from cogs.competitions.options import competition_option


@command("Your next games, and the bracket, cross-table or ladder")
async def fixtures(
    context: Context, competition: Annotated[str | None, competition_option(is_any)] = None
) -> Message:
    snapshot = await context.snapshot()
    asker = snapshot.by_user.get(context.actor.user_id)
    state = edition_to_show(
        snapshot, competition, lambda s: bool(asker and s.open_fixtures(asker.id))
    )
    return await fixtures_page(context, str(state.edition.id))


@command("A competition's seeds, and when they lock")
async def seeds(
    context: Context, competition: Annotated[str | None, competition_option(is_current)] = None
) -> Message:
    snapshot = await context.snapshot()
    nonstop = {title.key for title in snapshot.rules.titles if title.rolling}
    state = edition_to_show(
        snapshot, competition, lambda s: is_current(s) and s.edition.title in nonstop, is_open
    )
    return await seeds_page(context, str(state.edition.id))


@command("Who holds each title, and who has won it")
async def titles(context: Context) -> Message:
    return await _titles(context)


@command("Where each of your points came from")
async def points(
    context: Context,
    player: Annotated[str | None, player_option("Whose, if not yours")] = None,
    season: Annotated[int | None, "A past season of a points table"] = None,
) -> Message:
    found = await player_id(context, await maybe_who(context, player))
    snapshot = await context.snapshot()
    if season is not None or snapshot.rules.scoring:
        return await _season_points(context, str(found), str(snapshot.season_number(season)))
    return await _points(context, str(found))


@button("fixtures")
async def fixtures_page(
    context: Context,
    edition: str,
    picture: str = "",
    page: str = "",
) -> Message:
    snapshot, user_id = await context.snapshot(), context.actor.user_id
    shown = await compute(fixtures_of, snapshot, int(edition), user_id, context.now())
    number = int(page) if page else None
    as_picture = picture == "1" if picture else None
    message = await compute(fixtures_message, shown, number, as_picture, can_draw(context))
    return _linked(context, message, f"competitions/{edition}")


@button("seeds")
async def seeds_page(context: Context, edition: str, page: str = "1") -> Message:
    snapshot = await context.snapshot()
    seeds = await compute(seeded_entries, snapshot, int(edition), context.now())
    message = seeds_message(seeds, int(page))
    return _linked(context, message, f"competitions/{edition}")


@button("titles")
async def _titles(context: Context, page: str = "1") -> Message:
    snapshot = await context.snapshot()
    message = titles_message(LeagueInfo.of(snapshot), title_summaries(snapshot), int(page))
    return _linked(context, message, "titles")


@button("title")
async def _title(context: Context, key: str, page: str) -> Message:
    snapshot = await context.snapshot()
    summary = title_summary(snapshot, find_title(snapshot, key))
    message = title_message(LeagueInfo.of(snapshot), summary, int(page))
    return _linked(context, message, f"titles#{summary.title.key}")


@button("points")
async def _points(context: Context, player: str, page: str = "1") -> Message:
    snapshot = await context.snapshot()
    points = await compute(points_page, snapshot, int(player), context.now())
    message = points_message(points, int(page))
    return _linked(context, message, f"players/{player}?show=points")


@button("season-points")
async def _season_points(context: Context, player: str, season: str, page: str = "1") -> Message:
    snapshot = await context.snapshot()
    points = await compute(season_points_page, snapshot, int(player), int(season), context.now())
    message = season_points_message(points, int(page))
    return _linked(context, message, f"players/{player}?show=points&season={season}")


def _linked(context: Context, message: Message, page: str) -> Message:
    return message.linked_to(site_link(context.services, context.league, page))
