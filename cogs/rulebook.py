"""/league rules."""

from typing import Annotated

import discord
from discord.app_commands import Range

from bot.files.presets import rules_text
from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.rulebook import editing
from bot.league.rulebook.editing import NewRules
from bot.league.seasons.previews import Stale
from bot.queries.base import league_info
from bot.queries.rulebook import rules_change
from bot.rules.errors import Refusal
from bot.rules.limits import LARGEST_RULES_FILE
from bot.views.message import Message
from bot.views.rulebook.changes import STALE_NOTE, applied_answer, download_message, rules_question
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, can_draw
from cogs.base.groups import league_group

LARGEST_FILE_KIB = LARGEST_RULES_FILE // 1024

Scores = Range[str, 1, 500]


@command("Download or change the rules; a change shows its effect first", league_group)
async def rules(
    context: Context,
    file: Annotated[discord.Attachment | None, "An edited rules file"] = None,
    k: Annotated[float | None, "Elo's K: the most that one game can move a rating"] = None,
    start: Annotated[float | None, "The starting rating"] = None,
    sigma: Annotated[float | None, "How far an event's ratings spread"] = None,
    losses_per_pack: Annotated[int | None, "Losses that unlock a booster"] = None,
    fee_covers_packs: Annotated[bool | None, "Whether the entry fee covers boosters"] = None,
    min_games: Annotated[int | None, "Games needed to be on the table"] = None,
    hide_after_days: Annotated[
        int | None, "Hide players who haven't played for this long; 0 hides nobody"
    ] = None,
    scores: Annotated[Scores | None, "All the allowed scores: 2-0, 2-1; or any"] = None,
    add_scores: Annotated[Scores | None, "Scores to allow as well: 2-0, 2-1"] = None,
) -> Message:
    context.require_organizer()
    typed = {
        "rating.k": k,
        "rating.start": start,
        "rating.sigma": sigma,
        "boosters.losses_per_pack": losses_per_pack,
        "boosters.fee_covers_packs": fee_covers_packs,
        "table.min_games": min_games,
        "table.hide_after_days": hide_after_days,
    }
    values = {key: value for key, value in typed.items() if value is not None}
    request = NewRules(await _read(file) if file else None, values, scores, add_scores)
    if request == NewRules():
        return download_message(await league_info(context), can_draw(context))
    return await _ask(context, request)


@button("apply-rules")
async def _apply(context: Context, draft: str, from_now_on: str) -> Message:
    try:
        await editing.apply_rules(context, int(draft), from_now_on=from_now_on == "1")
    except Stale as stale:
        return await _ask(context, NewRules(**stale.request), STALE_NOTE)
    return applied_answer(await league_info(context), from_now_on == "1")


@button("leave-as-is")
async def _cancel(context: Context) -> Message:
    context.require_organizer()
    return Message("Nothing was changed.")


async def _ask(context: LeagueContext, request: NewRules, note: str = "") -> Message:
    change = await compute(rules_change, await editing.preview_rules(context, request))
    return await compute(rules_question, change, note)


async def _read(file: discord.Attachment) -> str:
    if file.size > LARGEST_FILE_KIB * 1024:
        raise Refusal(
            f"A rules file can be {LARGEST_FILE_KIB} KiB at most. "
            "If that is a file of results, use /league import."
        )
    try:
        return rules_text(await file.read())
    except discord.HTTPException as error:
        raise Refusal("Discord didn't give me the file. Send it again.") from error
