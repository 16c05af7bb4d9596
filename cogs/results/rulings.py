"""/result, and /league review, where the rulings that are wanted are listed."""

from dataclasses import replace
from typing import Annotated, Literal

from bot.league.base.context import LeagueContext
from bot.league.competitions.finding import is_any
from bot.league.results import confirmation, rulings
from bot.league.results import review as reviewing
from bot.league.results.edits import Edit
from bot.league.results.entries import Entry
from bot.queries.results.match import read_match, read_proofs
from bot.queries.results.review import read_review, to_rule_on
from bot.store.results import OPEN, Result, State
from bot.views.message import Message
from bot.views.results.card import old_cards_note
from bot.views.results.disputes import dispute_page
from bot.views.results.review import review_message
from bot.views.text import with_pointer
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, maybe_who, who
from cogs.base.evidence import Note, NoteText, Proof, read_evidence
from cogs.base.groups import league_group, result_group
from cogs.base.options import (
    OUTCOMES,
    REASON_HELP,
    SCORE_HELP,
    MatchNumber,
    Outcome,
    Played,
    Reason,
    Score,
    Short,
    Why,
    match_option,
    player_option,
)
from cogs.competitions.options import competition_option
from cogs.results.entries import (
    BestFirst,
    Names,
    Order,
    Scores,
    ScoresInOrder,
    read_against,
    read_order,
    read_side,
    shape_option,
)
from cogs.results.reports import show_result

PlayedFor = Annotated[
    str | None,
    competition_option(is_any, "What it was for, if not their open fixture", or_none=True),
]


@command("Enter a result; it counts at once", result_group)
async def add(
    context: Context,
    player: Annotated[str, player_option("One player", may_be_new=True)],
    opponent: Annotated[str, player_option("The other", may_be_new=True)],
    result: Annotated[Outcome, "How it went for the player"],
    score: Score = None,
    teammates: Annotated[Names | None, shape_option("Who was on the player's side")] = None,
    also_against: Annotated[Names | None, shape_option("Who else the player played")] = None,
    played: Played = None,
    competition: PlayedFor = None,
    note: Note = None,
    proof: Proof = None,
) -> Message:
    context.require_organizer()
    pair = await who(context, player), await who(context, opponent)
    sides = await read_against(context, pair, result, teammates, also_against)
    async with read_evidence(context, note, proof) as evidence:
        return await _add(context, Entry(sides, score, played, competition, evidence))


@command("Enter a game by its finishing order; it counts at once", result_group)
async def placings(
    context: Context,
    order: BestFirst,
    score: ScoresInOrder = None,
    played: Played = None,
    competition: PlayedFor = None,
    note: Note = None,
    proof: Proof = None,
) -> Message:
    context.require_organizer()
    sides = await read_order(context, order)
    async with read_evidence(context, note, proof) as evidence:
        return await _add(context, Entry(sides, score, played, competition, evidence))


@command("Correct a result; an open report is confirmed as corrected", result_group)
async def edit(
    context: Context,
    match: Annotated[MatchNumber, match_option(State.CONFIRMED, *OPEN)],
    reason: Annotated[Reason, REASON_HELP],
    result: Annotated[
        Outcome | None, "How it went for the player (the reporter, unless you name one)"
    ] = None,
    score: Annotated[Scores | None, f"{SCORE_HELP}, or none"] = None,
    played: Annotated[Short | None, "When it was really played: yesterday 20:00"] = None,
    player: Annotated[
        str | None, player_option("Whose result you give, or who really played")
    ] = None,
    opponent: Annotated[str | None, player_option("Who they really played")] = None,
    teammates: Annotated[Names | None, "Who was really on the player's side, or none"] = None,
    also_against: Annotated[Names | None, "Who was really on the opponent's side, or none"] = None,
    order: Annotated[Order | None, "Every side anew, best first: Ann, Bo = Cy, Di"] = None,
    competition: Annotated[
        str | None,
        competition_option(is_any, "Move it into a competition, or out of one", or_none=True),
    ] = None,
    note: Annotated[NoteText | None, "A new note, or none"] = None,
    proof: Proof = None,
) -> Message:
    context.require_organizer()
    wanted = Edit(
        player=await maybe_who(context, player),
        opponent=await maybe_who(context, opponent),
        outcome=OUTCOMES[result] if result else None,
        score=score,
        played=played,
        competition=competition,
        teammates=await read_side(context, teammates),
        also_against=await read_side(context, also_against),
        order=await read_order(context, order) if order else None,
    )
    async with read_evidence(context, note, proof) as evidence:
        edited = await rulings.edit(context, match, replace(wanted, evidence=evidence), reason)
    return await _correction(context, edited)


@command("Stop a confirmed result from counting", result_group)
async def void(
    context: Context,
    match: Annotated[MatchNumber, match_option(State.CONFIRMED)],
    reason: Annotated[Reason, REASON_HELP],
) -> Message:
    return await _correction(context, await rulings.void(context, match, reason))


@command("Make a void result count again", result_group)
async def restore(
    context: Context, match: Annotated[MatchNumber, match_option(State.VOID)], reason: Why = None
) -> Message:
    return await _correction(context, await rulings.restore(context, match, reason))


@command("Settle a pending, disputed, expired or flagged result", result_group)
async def resolve(
    context: Context,
    match: Annotated[MatchNumber, match_option(*OPEN)],
    decision: Annotated[Literal["confirm", "cancel"], "Whether it counts"],
    reason: Why = None,
) -> Message:
    resolved = await rulings.resolve(context, match, decision == "confirm", reason)
    return await show_result(context, resolved)


async def _add(context: LeagueContext, entry: Entry) -> Message:
    added = await rulings.add(context, entry)
    return await (_correction if entry.played else show_result)(context, added)


async def _correction(context: LeagueContext, result: Result) -> Message:
    answer = await show_result(context, result)
    answer.content += old_cards_note(context.league)
    return answer


@command("Disputes, expired reports and whatever else needs your eye", league_group)
async def review(context: Context) -> Message:
    return await review_page(context)


@button("review")
async def review_page(context: Context, page: str = "1", note: str = "") -> Message:
    found = await read_review(context)
    await reviewing.retry_now(context)
    note = with_pointer(note, "There are results to rule on", await context.elsewhere(to_rule_on))
    return review_message(found, int(page), note)


@button("resolve")
async def _resolve(context: Context, number: str, is_upheld: str, in_list: str = "") -> Message:
    if not context.is_organizer:  # a notice's buttons also serve its players
        own_answer = confirmation.confirm if is_upheld == "1" else confirmation.cancel
        if await confirmation.is_theirs(context, int(number), is_upheld == "1"):
            return await show_result(context, await own_answer(context, int(number)))
    answer = await show_result(
        context, await rulings.resolve(context, int(number), is_upheld == "1", None)
    )
    return await review_page(context, note=answer.content) if in_list else answer


@button("dispute")
async def _dispute(context: Context, number: str) -> Message:
    context.require_organizer()
    match = await read_match(context, int(number))
    return dispute_page(match.info, match.result, await read_proofs(context, match.result))


@button("take-version")
async def _take_version(context: Context, number: str, player: str, in_list: str = "") -> Message:
    answer = await show_result(
        context, await rulings.take_version(context, int(number), int(player))
    )
    return await review_page(context, note=answer.content) if in_list else answer


@button("dismiss")
async def _dismiss(context: Context, newest_game: str) -> Message:
    await reviewing.dismiss(context, int(newest_game))
    return await review_page(context, note="Dismissed until they play again.")
