"""/league rules."""

import discord
from discord import app_commands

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
from cogs.base.common import Interaction, begin, can_draw, reply
from cogs.base.groups import league_group
from cogs.base.options import league_option

LARGEST_FILE_KIB = LARGEST_RULES_FILE // 1024

Scores = app_commands.Range[str, 1, 500]


@league_group.command(description="Download or change the rules; a change shows its effect first")
@app_commands.describe(
    file="An edited rules file",
    k="Elo's K: the most that one game can move a rating",
    start="The starting rating",
    sigma="How far an event's ratings spread",
    losses_per_pack="Losses that unlock a booster",
    fee_covers_packs="Whether the entry fee covers boosters",
    min_games="Games needed to be on the table",
    hide_after_days="Hide players who haven't played for this long; 0 hides nobody",
    scores="All the allowed scores: 2-0, 2-1; or any",
    add_scores="Scores to allow as well: 2-0, 2-1",
)
@league_option
async def rules(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    k: float | None = None,
    start: float | None = None,
    sigma: float | None = None,
    losses_per_pack: int | None = None,
    fee_covers_packs: bool | None = None,
    min_games: int | None = None,
    hide_after_days: int | None = None,
    scores: Scores | None = None,
    add_scores: Scores | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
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
    wish = NewRules(await _read(file) if file else None, values, scores, add_scores)
    if wish == NewRules():
        await reply(
            interaction, download_message(await league_info(context), can_draw(interaction))
        )
    else:
        await reply(interaction, await _ask(context, wish))


@button("apply-rules")
async def _apply(
    interaction: Interaction, context: LeagueContext, draft: str, from_now_on: str
) -> Message:
    try:
        await editing.apply_rules(context, int(draft), from_now_on=from_now_on == "1")
    except Stale as stale:
        return await _ask(context, NewRules(**stale.wish), STALE_NOTE)
    return applied_answer(await league_info(context), from_now_on == "1")


@button("leave-as-is")
async def _cancel(interaction: Interaction, context: LeagueContext) -> Message:
    context.require_organizer()
    return Message("Nothing was changed.")


async def _ask(context: LeagueContext, wish: NewRules, note: str = "") -> Message:
    change = await compute(rules_change, await editing.preview_rules(context, wish))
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
