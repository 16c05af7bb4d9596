"""/league season."""

from discord import app_commands

from bot.league.call import Call
from bot.league.seasons import closing
from bot.league.seasons.closing import Closing, Ratings
from bot.league.seasons.previews import Stale
from bot.league.workers import compute
from bot.rules.errors import Refusal
from bot.views.message import Message
from bot.views.own_rules import STALE_NOTE
from bot.views.seasons import closed_answer, closing_question, reopened_news, reopening_question
from cogs.buttons import button
from cogs.common import Interaction, begin, reply
from cogs.groups import league_group
from cogs.options import Short, league_option


@league_group.command(description="Close the season and start the next; it asks first")
@app_commands.describe(
    ratings="What the next season does with ratings; keep, unless it is an event",
    percent="To soften: how much of the distance from the starting rating is kept (50)",
    starts="The next season's first day or moment: today, saturday 18:00",
    ends="Its last day or moment: sunday, 2026-03-31",
    reopen="Undo the last closing instead",
)
@league_option
async def season(
    interaction: Interaction,
    ratings: Ratings | None = None,
    percent: app_commands.Range[int, 0, 100] | None = None,
    starts: Short | None = None,
    ends: Short | None = None,
    reopen: bool = False,
    league: str | None = None,
) -> None:
    call = await begin(interaction, league)
    call.require_organizer()
    wish = Closing(ratings, percent, starts, ends)
    if reopen and wish != Closing():
        raise Refusal("A reopened season has the ratings and dates it had. Give reopen alone.")
    await reply(interaction, await (_ask_to_reopen(call) if reopen else _ask_to_close(call, wish)))


@button("close-season")
async def _close(interaction: Interaction, call: Call, draft: str) -> Message:
    try:
        await closing.close(call, int(draft))
    except Stale as stale:
        return await _ask_to_close(call, Closing(**stale.wish), STALE_NOTE)
    return closed_answer(await call.snapshot())


@button("reopen-season")
async def _reopen(interaction: Interaction, call: Call, draft: str) -> Message:
    try:
        await closing.reopen(call, int(draft))
    except Stale:
        return await _ask_to_reopen(call, STALE_NOTE)
    snapshot = await call.snapshot()
    return reopened_news(snapshot, snapshot.season.number)


async def _ask_to_close(call: Call, wish: Closing, note: str = "") -> Message:
    return closing_question(await closing.preview_closing(call, wish), note)


async def _ask_to_reopen(call: Call, note: str = "") -> Message:
    return await compute(reopening_question, await closing.preview_reopening(call), note)
