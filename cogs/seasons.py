"""/league season."""

from typing import Annotated

from discord.app_commands import Range

from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.seasons import closing
from bot.league.seasons.closing import Closing, Ratings
from bot.league.seasons.previews import Stale
from bot.queries.base import league_info
from bot.queries.seasons import closed_season
from bot.queries.tables.table import table_page
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.rulebook.changes import STALE_NOTE
from bot.views.seasons import closed_answer, closing_question, reopened_news, reopening_question
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context
from cogs.base.groups import league_group
from cogs.base.options import Short


@command("Close the season and start the next; it asks first", league_group)
async def season(
    context: Context,
    ratings: Annotated[
        Ratings | None, "What the next season does with ratings; keep, unless it is an event"
    ] = None,
    percent: Annotated[
        Range[int, 0, 100] | None,
        "To soften: how much of the distance from the starting rating is kept (50)",
    ] = None,
    starts: Annotated[
        Short | None, "The next season's first day or moment: today, saturday 18:00"
    ] = None,
    ends: Annotated[Short | None, "Its last day or moment: sunday, 2026-03-31"] = None,
    reopen: Annotated[bool, "Undo the last closing instead"] = False,
) -> Message:
    context.require_organizer()
    request = Closing(ratings, percent, starts, ends)
    if reopen and request != Closing():
        raise Refusal("A reopened season has the ratings and dates it had. Give reopen alone.")
    return await (_ask_to_reopen(context) if reopen else _ask_to_close(context, request))


@button("close-season")
async def _close(context: Context, draft: str) -> Message:
    try:
        await closing.close(context, int(draft))
    except Stale as stale:
        return await _ask_to_close(context, Closing(**stale.request), STALE_NOTE)
    return closed_answer(await league_info(context))


@button("reopen-season")
async def _reopen(context: Context, draft: str) -> Message:
    try:
        await closing.reopen(context, int(draft))
    except Stale:
        return await _ask_to_reopen(context, STALE_NOTE)
    info = await league_info(context)
    return reopened_news(info, info.season.number)


async def _ask_to_close(context: LeagueContext, request: Closing, note: str = "") -> Message:
    draft, final, open_reports = await closing.preview_closing(context, request)
    return closing_question(await compute(closed_season, final), draft, open_reports, note)


async def _ask_to_reopen(context: LeagueContext, note: str = "") -> Message:
    draft, effect = await closing.preview_reopening(context)
    before, after = [await compute(table_page, table) for table in effect]
    return reopening_question(before, after, draft, note)
