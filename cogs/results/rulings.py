"""/result, and /league review, where the rulings that are wanted are listed."""

from typing import Literal

from discord import app_commands

from bot.league.base.context import LeagueContext
from bot.league.competitions.finding import is_any
from bot.league.results import confirmation, rulings
from bot.league.results import review as reviewing
from bot.league.results.lifecycle import Entry
from bot.queries.results.review import read_review, to_rule_on
from bot.store.results import OPEN, Result, State
from bot.views.message import Message
from bot.views.results.card import old_cards_note
from bot.views.results.review import review_message
from bot.views.text import with_pointer
from cogs.base.buttons import button
from cogs.base.common import Interaction, begin, maybe_who, reply, who
from cogs.base.groups import league_group, result_group
from cogs.base.options import (
    OUTCOMES,
    PLAYED_HELP,
    SCORE_HELP,
    MatchNumber,
    Outcome,
    Reason,
    Short,
    league_option,
    match_option,
    player_option,
)
from cogs.competitions.options import competition_option
from cogs.results.reports import echo

REASON_HELP = "Why: it goes in the log"


@result_group.command(description="Enter a result; it counts at once")
@app_commands.describe(result="How it went for the player", score=SCORE_HELP, played=PLAYED_HELP)
@player_option("player", "One player", may_be_new=True)
@player_option("opponent", "The other", may_be_new=True)
@competition_option(is_any, "What it was for, if not their open fixture", or_none=True)
@league_option
async def add(
    interaction: Interaction,
    player: str,
    opponent: str,
    result: Outcome,
    score: Short | None = None,
    played: Short | None = None,
    competition: str | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    pair = await who(interaction, context, player), await who(interaction, context, opponent)
    added = await rulings.add(context, *pair, Entry(OUTCOMES[result], score, played, competition))
    await reply(interaction, await (_correction if played else echo)(context, added))


@result_group.command(description="Correct a result; an open report is confirmed as corrected")
@app_commands.describe(
    reason=REASON_HELP,
    result="How it went for the player (the reporter, unless you name one)",
    score=f"{SCORE_HELP}, or none",
    played="When it was really played: yesterday 20:00",
)
@match_option(State.CONFIRMED, *OPEN)
@player_option("player", "Whose result you give, or who really played")
@player_option("opponent", "Who they really played")
@competition_option(is_any, "Move it into a competition, or out of one", or_none=True)
@league_option
async def edit(
    interaction: Interaction,
    match: MatchNumber,
    reason: Reason,
    result: Outcome | None = None,
    score: Short | None = None,
    played: Short | None = None,
    player: str | None = None,
    opponent: str | None = None,
    competition: str | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    pair = (
        await maybe_who(interaction, context, player),
        await maybe_who(interaction, context, opponent),
    )
    wanted = rulings.Edit(*pair, OUTCOMES[result] if result else None, score, played, competition)
    await reply(
        interaction, await _correction(context, await rulings.edit(context, match, wanted, reason))
    )


@result_group.command(description="Stop a confirmed result from counting")
@app_commands.describe(reason=REASON_HELP)
@match_option(State.CONFIRMED)
@league_option
async def void(
    interaction: Interaction, match: MatchNumber, reason: Reason, league: str | None = None
) -> None:
    context = await begin(interaction, league)
    await reply(interaction, await _correction(context, await rulings.void(context, match, reason)))


@result_group.command(description="Make a void result count again")
@app_commands.describe(reason=REASON_HELP)
@match_option(State.VOID)
@league_option
async def restore(
    interaction: Interaction,
    match: MatchNumber,
    reason: Reason | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    await reply(
        interaction, await _correction(context, await rulings.restore(context, match, reason))
    )


@result_group.command(description="Settle a pending, disputed, expired or flagged result")
@app_commands.describe(decision="Whether it counts", reason=REASON_HELP)
@match_option(*OPEN)
@league_option
async def resolve(
    interaction: Interaction,
    match: MatchNumber,
    decision: Literal["confirm", "cancel"],
    reason: Reason | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    resolved = await rulings.resolve(context, match, decision == "confirm", reason)
    await reply(interaction, await echo(context, resolved))


async def _correction(context: LeagueContext, result: Result) -> Message:
    answer = await echo(context, result)
    answer.content += old_cards_note(context.league)
    return answer


@league_group.command(description="Disputes, expired reports and whatever else needs your eye")
@league_option
async def review(interaction: Interaction, league: str | None = None) -> None:
    context = await begin(interaction, league)
    await reply(interaction, await review_page(interaction, context))


@button("review")
async def review_page(
    interaction: Interaction, context: LeagueContext, page: str = "1", note: str = ""
) -> Message:
    found = await read_review(context)
    await reviewing.retry_now(context)
    note = with_pointer(note, "There are results to rule on", await context.elsewhere(to_rule_on))
    return review_message(found, int(page), note)


@button("resolve")
async def _resolve(
    interaction: Interaction, context: LeagueContext, number: str, is_upheld: str, in_list: str = ""
) -> Message:
    if not context.is_organizer:  # a notice's buttons also serve its players
        own_answer = confirmation.confirm if is_upheld == "1" else confirmation.cancel
        if await confirmation.is_theirs(context, int(number), is_upheld == "1"):
            return await echo(context, await own_answer(context, int(number)))
    answer = await echo(
        context, await rulings.resolve(context, int(number), is_upheld == "1", None)
    )
    return await review_page(interaction, context, note=answer.content) if in_list else answer


@button("take-version")
async def _take_version(
    interaction: Interaction, context: LeagueContext, number: str, player: str, in_list: str = ""
) -> Message:
    answer = await echo(context, await rulings.take_version(context, int(number), int(player)))
    return await review_page(interaction, context, note=answer.content) if in_list else answer


@button("dismiss")
async def _dismiss(interaction: Interaction, context: LeagueContext, newest_game: str) -> Message:
    await reviewing.dismiss(context, int(newest_game))
    return await review_page(interaction, context, note="Dismissed until they play again.")
