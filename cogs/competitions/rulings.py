"""/competition forfeit, withdraw, deadline, finish and cancel."""

from typing import Annotated

from discord.app_commands import Range

from bot.league.competitions import ending, forfeits
from bot.league.competitions.finding import is_any, is_current, is_running
from bot.queries.base import league_info
from bot.queries.competitions.competition import get_competition
from bot.views.competitions import answers
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, maybe_who, who
from cogs.base.groups import competition_group
from cogs.base.options import Short, Why, player_option
from cogs.competitions.lookups import fixtures_page
from cogs.competitions.options import competition_option

NOTICE_HELP = "Whether they gave notice; games missed without it cost points"


@command("Record that one or both players missed a game", competition_group)
async def forfeit(
    context: Context,
    player: Annotated[str, player_option("Who missed the game")],
    opponent: Annotated[
        str | None, player_option("Against whom, if they have several games")
    ] = None,
    both: Annotated[bool, "Whether the opponent missed it too"] = False,
    notice: Annotated[bool, NOTICE_HELP] = False,
    goes_on: Annotated[str | None, player_option("Who goes on, if both missed a tie")] = None,
    competition: Annotated[str | None, competition_option(is_running)] = None,
    undo: Annotated[bool, "Take a forfeit back"] = False,
    reason: Why = None,
) -> Message:
    pair = await who(context, player), await maybe_who(context, opponent)
    missed = forfeits.Missed(*pair, both, notice, await maybe_who(context, goes_on))
    fixture_id = await (forfeits.undo_forfeit if undo else forfeits.forfeit)(
        context, competition, missed, reason
    )
    return answers.ruled(await get_competition(context, fixture_id.edition), fixture_id, undo)


@command("Take a player out; games they have played stand", competition_group)
async def withdraw(
    context: Context,
    player: Annotated[str, player_option("Who")],
    competition: Annotated[str | None, competition_option(is_current)] = None,
    notice: Annotated[bool, NOTICE_HELP] = True,
    undo: Annotated[bool, "Take a withdrawal back"] = False,
    reason: Why = None,
) -> Message:
    person = await who(context, player)
    if undo:
        number, player_id = await forfeits.undo_withdrawal(context, competition, person, reason)
    else:
        number, player_id = await forfeits.withdraw(context, competition, person, notice, reason)
    return answers.withdrawn(await get_competition(context, number), player_id)


@command("Give rounds a deadline; late players are reminded", competition_group)
async def deadline(
    context: Context,
    due: Annotated[Short, "By when: sunday, 2026-03-31, or none"],
    round: Annotated[
        Range[int, 1, 1000] | None, "Which round of this stage, if not the current one"
    ] = None,
    every_days: Annotated[
        Range[int, 1, 366] | None,
        "Also give each later round a deadline, this many days after the one before",
    ] = None,
    competition: Annotated[str | None, competition_option(is_running)] = None,
) -> Message:
    number = await ending.set_deadlines(context, competition, due, round, every_days)
    return answers.deadlines(await get_competition(context, number))


@command("End a competition by forfeiting what is left", competition_group)
async def finish(
    context: Context,
    competition: Annotated[str | None, competition_option(is_running)] = None,
    notice: Annotated[bool, NOTICE_HELP] = False,
) -> Message:
    plan = await ending.plan_finish(context, competition, notice)
    return answers.ask_to_finish(await league_info(context), plan)


@command("Call a competition off; its games stay rated", competition_group)
async def cancel(
    context: Context,
    competition: Annotated[str | None, competition_option(is_any)] = None,
    undo: Annotated[bool, "Take a cancellation back"] = False,
    reason: Why = None,
) -> Message:
    if undo:
        number = await ending.undo_cancel(context, competition, reason)
        return answers.cancelled(await get_competition(context, number))
    plan = await ending.plan_cancel(context, competition, reason)
    return answers.ask_to_cancel(await league_info(context), *plan)


@button("finish")
async def _finish(context: Context, draft: str) -> Message:
    return await fixtures_page(context, str(await ending.finish(context, int(draft))))


@button("cancel-edition")
async def _cancel(context: Context, draft: str) -> Message:
    number = await ending.cancel(context, int(draft))
    return answers.cancelled(await get_competition(context, number))
