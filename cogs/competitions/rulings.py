"""/competition forfeit, withdraw, deadline, finish and cancel, and /player deduct."""

from discord import app_commands

from bot.league.base.context import LeagueContext
from bot.league.competitions import deductions, ending, forfeits
from bot.league.competitions.finding import is_any, is_current, is_running
from bot.rules.errors import Refusal
from bot.views.competitions import answers
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.common import Interaction, begin, maybe_who, reply, who
from cogs.base.groups import competition_group, player_group
from cogs.base.options import Reason, Short, league_option, player_option
from cogs.competitions.lookups import fixtures_page
from cogs.competitions.options import competition_option
from cogs.results.rulings import REASON_HELP

NOTICE_HELP = "Whether they gave notice; games missed without it cost points"


@competition_group.command(description="Record that one or both players missed a game")
@app_commands.describe(
    both="Whether the opponent missed it too",
    notice=NOTICE_HELP,
    undo="Take a forfeit back",
    reason=REASON_HELP,
)
@player_option("player", "Who missed the game")
@player_option("opponent", "Against whom, if they have several games")
@player_option("goes_on", "Who goes on, if both missed a tie")
@competition_option(is_running)
@league_option
async def forfeit(
    interaction: Interaction,
    player: str,
    opponent: str | None = None,
    both: bool = False,
    notice: bool = False,
    goes_on: str | None = None,
    competition: str | None = None,
    undo: bool = False,
    reason: Reason | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    pair = await who(interaction, context, player), await maybe_who(interaction, context, opponent)
    missed = forfeits.Missed(*pair, both, notice, await maybe_who(interaction, context, goes_on))
    fixture_id = await (forfeits.undo_forfeit if undo else forfeits.forfeit)(
        context, competition, missed, reason
    )
    await reply(interaction, answers.ruled(await context.snapshot(), fixture_id))


@competition_group.command(description="Take a player out; games they have played stand")
@app_commands.describe(notice=NOTICE_HELP, undo="Take a withdrawal back", reason=REASON_HELP)
@player_option("player", "Who")
@competition_option(is_current)
@league_option
async def withdraw(
    interaction: Interaction,
    player: str,
    competition: str | None = None,
    notice: bool = True,
    undo: bool = False,
    reason: Reason | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    person = await who(interaction, context, player)
    if undo:
        done = await forfeits.undo_withdrawal(context, competition, person, reason)
    else:
        done = await forfeits.withdraw(context, competition, person, notice, reason)
    await reply(interaction, answers.withdrawn(await context.snapshot(), *done))


@competition_group.command(description="Give rounds a deadline; late players are reminded")
@app_commands.describe(
    due="By when: sunday, 2026-03-31, or none",
    round="Which round of this stage, if not the current one",
    every_days="Also give each later round a deadline, this many days after the one before",
)
@competition_option(is_running)
@league_option
async def deadline(
    interaction: Interaction,
    due: Short,
    round: app_commands.Range[int, 1, 1000] | None = None,
    every_days: app_commands.Range[int, 1, 366] | None = None,
    competition: str | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    number = await ending.set_deadlines(context, competition, due, round, every_days)
    await reply(interaction, answers.deadlines(await context.snapshot(), number))


@competition_group.command(description="End a competition by forfeiting what is left")
@app_commands.describe(notice=NOTICE_HELP)
@competition_option(is_running)
@league_option
async def finish(
    interaction: Interaction,
    competition: str | None = None,
    notice: bool = False,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    plan = await ending.plan_finish(context, competition, notice)
    await reply(interaction, answers.ask_to_finish(await context.snapshot(), plan))


@competition_group.command(description="Call a competition off; its games stay rated")
@app_commands.describe(undo="Take a cancellation back", reason=REASON_HELP)
@competition_option(is_any)
@league_option
async def cancel(
    interaction: Interaction,
    competition: str | None = None,
    undo: bool = False,
    reason: Reason | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    if undo:
        number = await ending.undo_cancel(context, competition, reason)
        await reply(interaction, answers.cancelled(await context.snapshot(), number))
    else:
        plan = await ending.plan_cancel(context, competition, reason)
        await reply(interaction, answers.ask_to_cancel(await context.snapshot(), *plan))


@player_group.command(description="Take ranking points away for conduct")
@app_commands.describe(
    reason="Why: it is shown on their /points page",
    points="How many: 2, 1.5, 1½",
    undo="Take their latest deduction back",
)
@player_option("player", "From whom")
@league_option
async def deduct(
    interaction: Interaction,
    player: str,
    reason: Reason,
    points: Short | None = None,
    undo: bool = False,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    context.require_organizer()
    person = await who(interaction, context, player)
    if undo:
        done = await deductions.undo_deduction(context, person, reason)
    elif points:
        done = await deductions.deduct(context, person, points, reason)
    else:
        raise Refusal("Say how many points to deduct, in the points option.")
    await reply(interaction, answers.deducted(await context.snapshot(), done))


@button("finish")
async def _finish(interaction: Interaction, context: LeagueContext, draft: str) -> Message:
    return await fixtures_page(interaction, context, str(await ending.finish(context, int(draft))))


@button("cancel-edition")
async def _cancel(interaction: Interaction, context: LeagueContext, draft: str) -> Message:
    number = await ending.cancel(context, int(draft))
    return answers.cancelled(await context.snapshot(), number)
