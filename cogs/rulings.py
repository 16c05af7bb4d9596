"""/result, and /league review, where the rulings that are wanted are listed."""

from typing import Literal

from discord import app_commands

from bot.league import answers, rulings
from bot.league import review as reviewing
from bot.league.call import Call
from bot.league.competitions.finding import is_any
from bot.league.results import Entry
from bot.store.results import OPEN, Result, State
from bot.views.card import old_cards_note
from bot.views.message import Message
from bot.views.review import review_message
from bot.views.text import with_pointer
from cogs.buttons import button
from cogs.common import Interaction, begin, maybe_who, reply, who
from cogs.competition_options import competition_option
from cogs.groups import league_group, result_group
from cogs.options import (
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
from cogs.reporting import echo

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
    call = await begin(interaction, league)
    pair = await who(interaction, call, player), await who(interaction, call, opponent)
    added = await rulings.add(call, *pair, Entry(OUTCOMES[result], score, played, competition))
    await reply(interaction, await (_correction if played else echo)(call, added))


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
    call = await begin(interaction, league)
    pair = await maybe_who(interaction, call, player), await maybe_who(interaction, call, opponent)
    wanted = rulings.Edit(*pair, OUTCOMES[result] if result else None, score, played, competition)
    await reply(
        interaction, await _correction(call, await rulings.edit(call, match, wanted, reason))
    )


@result_group.command(description="Stop a confirmed result from counting")
@app_commands.describe(reason=REASON_HELP)
@match_option(State.CONFIRMED)
@league_option
async def void(
    interaction: Interaction, match: MatchNumber, reason: Reason, league: str | None = None
) -> None:
    call = await begin(interaction, league)
    await reply(interaction, await _correction(call, await rulings.void(call, match, reason)))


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
    call = await begin(interaction, league)
    await reply(interaction, await _correction(call, await rulings.restore(call, match, reason)))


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
    call = await begin(interaction, league)
    resolved = await rulings.resolve(call, match, decision == "confirm", reason)
    await reply(interaction, await echo(call, resolved))


async def _correction(call: Call, result: Result) -> Message:
    answer = await echo(call, result)
    answer.content += old_cards_note(call.league)
    return answer


@league_group.command(description="Disputes, expired reports and whatever else needs your eye")
@league_option
async def review(interaction: Interaction, league: str | None = None) -> None:
    call = await begin(interaction, league)
    await reply(interaction, await review_page(interaction, call))


@button("review")
async def review_page(
    interaction: Interaction, call: Call, page: str = "1", note: str = ""
) -> Message:
    found = await reviewing.review(call)
    note = with_pointer(
        note, "There are results to rule on", await call.elsewhere(reviewing.to_rule_on)
    )
    return review_message(found, int(page), note)


@button("resolve")
async def _resolve(
    interaction: Interaction, call: Call, number: str, is_upheld: str, in_list: str = ""
) -> Message:
    if not call.is_organizer:  # a notice's buttons also serve its players
        own_answer = answers.confirm if is_upheld == "1" else answers.cancel
        if await answers.is_theirs(call, int(number), is_upheld == "1"):
            return await echo(call, await own_answer(call, int(number)))
    answer = await echo(call, await rulings.resolve(call, int(number), is_upheld == "1", None))
    return await review_page(interaction, call, note=answer.content) if in_list else answer


@button("take-version")
async def _take_version(
    interaction: Interaction, call: Call, number: str, player: str, in_list: str = ""
) -> Message:
    answer = await echo(call, await rulings.take_version(call, int(number), int(player)))
    return await review_page(interaction, call, note=answer.content) if in_list else answer


@button("dismiss")
async def _dismiss(interaction: Interaction, call: Call, newest_game: str) -> Message:
    await reviewing.dismiss(call, int(newest_game))
    return await review_page(interaction, call, note="Dismissed until they play again.")
