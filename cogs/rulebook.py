"""/league rules and /league tune."""

from typing import Annotated, Literal

import discord
from discord.app_commands import Range

from bot.files.presets import rules_text
from bot.files.rule_edits import SystemName
from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.rulebook import editing, tuning
from bot.league.rulebook.requests import NewRules
from bot.league.seasons.previews import Stale
from bot.queries.base import league_info
from bot.queries.rulebook import rules_change
from bot.rules.errors import Refusal
from bot.rules.limits import LARGEST_RULES_FILE
from bot.rules.queue.definitions import SidesBy
from bot.views.message import Message
from bot.views.rulebook.changes import STALE_NOTE, applied_answer, download_message, rules_question
from bot.views.rulebook.tuning import tuning_message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, can_draw
from cogs.base.groups import league_group
from cogs.base.options import Short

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
    system: Annotated[SystemName | None, "The rating system; elo and glicko take any game"] = None,
    sides: Annotated[int | None, "The most sides in a game: 4 for pods, 12 for a race"] = None,
    side_size: Annotated[int | None, "The most players on a side: 2 for doubles"] = None,
    winner_only: Annotated[bool | None, "Whether everyone after first place is level"] = None,
    scoring: Annotated[
        Scores | None, "A points table: 3-1-0 for win-draw-loss, 25, 18, 15 by place, or off"
    ] = None,
    best_of: Annotated[int | None, "Count only each player's best results; 0 counts all"] = None,
    confirm: Annotated[
        Literal["majority", "one", "all"] | None,
        "Who must agree with a report: most sides, one other, or all",
    ] = None,
    roster: Annotated[Short | None, "The least and most members of a named team: 3-5"] = None,
    queue_sides: Annotated[SidesBy | None, "How the queue makes its sides"] = None,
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
        "results.sides": sides,
        "results.side_size": side_size,
        "results.winner_only": winner_only,
        "results.confirm": confirm,
        "scoring.best_of": best_of,
        "queue.sides": queue_sides,
    }
    values = {key: value for key, value in typed.items() if value is not None}
    toml = await _read(file) if file else None
    request = NewRules(toml, values, scores, add_scores, system, scoring, roster)
    if request == NewRules():
        return download_message(await league_info(context), can_draw(context))
    return await _ask(context, request)


@command("Find the rating settings that best predict this league's own games", league_group)
async def tune(context: Context) -> Message:
    found = await tuning.tune(context)
    return tuning_message(await league_info(context), found)


@button("use-tuning")
async def _use_tuning(context: Context, draft: str) -> Message:
    return await _ask(context, await tuning.take_advice(context, int(draft)))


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
