"""/player deduct and /player award."""

from typing import Annotated

from bot.league.base.workers import compute
from bot.league.competitions import deductions
from bot.league.competitions.finding import is_current
from bot.queries.competitions.deductions import deduction_made
from bot.rules.errors import Refusal
from bot.rules.points.ledger import Deduction
from bot.views.competitions.deductions import deduction_answer
from bot.views.message import Message
from cogs.base.commands import command
from cogs.base.common import Context, who
from cogs.base.groups import player_group
from cogs.base.options import Reason, Short, player_option
from cogs.competitions.options import competition_option

Why = Annotated[Reason, "Why: it is shown on their /points page"]
HowMany = Annotated[Short | None, "How many: 2, 1.5, 1½"]
Where = Annotated[
    str | None,
    competition_option(is_current, "Where it also counts, if not the running one", or_none=True),
]


@command("Take points away as a penalty", player_group)
async def deduct(
    context: Context,
    player: Annotated[str, player_option("From whom")],
    reason: Why,
    points: HowMany = None,
    undo: Annotated[bool, "Take their latest deduction back"] = False,
    competition: Where = None,
) -> Message:
    context.require_organizer()
    person = await who(context, player)
    if undo:
        done = await deductions.undo(context, person, reason, is_bonus=False)
    elif points:
        done = await deductions.deduct(context, person, points, reason, competition)
    else:
        raise Refusal("Say how many points to deduct, in the points option.")
    return await _answer(context, done, undo)


@command("Give bonus points in the points table", player_group)
async def award(
    context: Context,
    player: Annotated[str, player_option("To whom")],
    reason: Why,
    points: HowMany = None,
    undo: Annotated[bool, "Take their latest bonus back"] = False,
    competition: Where = None,
) -> Message:
    context.require_organizer()
    person = await who(context, player)
    if undo:
        done = await deductions.undo(context, person, reason, is_bonus=True)
    elif points:
        done = await deductions.award(context, person, points, reason, competition)
    else:
        raise Refusal("Say how many points to award, in the points option.")
    return await _answer(context, done, undo)


async def _answer(context: Context, deduction: Deduction, is_undone: bool) -> Message:
    made = await compute(deduction_made, await context.snapshot(), deduction, context.now())
    return deduction_answer(made, is_undone)
