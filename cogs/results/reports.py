"""Reporting a game and answering a report."""

from typing import Annotated

from discord import Member

from bot.league.base.context import LeagueContext
from bot.league.competitions.finding import is_running
from bot.league.results import confirmation, disputes, reports
from bot.league.results.entries import Entry
from bot.queries.base import league_info
from bot.queries.meetings import thread_of
from bot.queries.results.match import match_of
from bot.queries.results.pending import fixture_choices, open_reports
from bot.store.results import OPEN, Result, State
from bot.views.message import Message
from bot.views.results.reports import (
    fixture_question,
    pending_message,
    repeat_question,
    result_message,
)
from bot.views.text import with_pointer
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, posting_warning
from cogs.base.evidence import Note, Proof, read_evidence
from cogs.base.members import member_of
from cogs.base.options import (
    MatchNumber,
    Option,
    Outcome,
    Played,
    Reason,
    Score,
    match_option,
)
from cogs.base.which_league import Options, leagues_where
from cogs.competitions.options import competition_option
from cogs.players.claims import with_claim_offer
from cogs.results.entries import (
    BestFirst,
    Names,
    ScoresInOrder,
    read_against,
    read_order,
    shape_option,
)

PlayedFor = Annotated[
    str | None,
    competition_option(is_running, "What it was for, if not your open fixture", or_none=True),
]


async def _leagues_expecting(
    contexts: list[LeagueContext], options: Options, name: str
) -> list[LeagueContext] | None:
    """The current league, and any other in which these two are expected to play."""
    others = await leagues_where(
        contexts[1:], lambda context: reports.is_expected(context, options[name])
    )
    return None if "competition" in options else [contexts[0], *others]


@command("Report a game you played")
async def report(
    context: Context,
    opponent: Annotated[Member, Option("Who you played", clue=_leagues_expecting)],
    result: Annotated[Outcome, "How it went for you"],
    score: Score = None,
    teammates: Annotated[Names | None, shape_option("Who was on your side, as @mentions")] = None,
    also_against: Annotated[Names | None, shape_option("Who else you played, as @mentions")] = None,
    played: Played = None,
    competition: PlayedFor = None,
    note: Note = None,
    proof: Proof = None,
) -> Message:
    pair = context.actor, member_of(opponent)
    sides = await read_against(context, pair, result, teammates, also_against)
    async with read_evidence(context, note, proof) as evidence:
        entry = Entry(sides, score, played, competition, evidence)
        return await reported(context, await reports.report(context, entry))


@command("Report a race, a pod or any other game you played, by its finishing order")
async def placings(
    context: Context,
    order: BestFirst,
    score: ScoresInOrder = None,
    played: Played = None,
    competition: PlayedFor = None,
    note: Note = None,
    proof: Proof = None,
) -> Message:
    sides = await read_order(context, order)
    async with read_evidence(context, note, proof) as evidence:
        entry = Entry(sides, score, played, competition, evidence)
        return await reported(context, await reports.report(context, entry))


@command("Reports waiting for you or from you")
async def pending(context: Context) -> Message:
    return await _pending(context)


@command("Take back a report of yours that isn't confirmed yet")
async def cancel(
    context: Context, match: Annotated[MatchNumber | None, match_option(*OPEN, own=True)] = None
) -> Message:
    return await show_result(context, await confirmation.cancel(context, match))


@command("Ask the organizers to look at a result of yours")
async def dispute(
    context: Context,
    match: Annotated[MatchNumber, match_option(State.CONFIRMED, *OPEN, own=True)],
    reason: Annotated[Reason | None, "What is wrong with it"] = None,
    withdraw: Annotated[bool, "Take your flag back"] = False,
    note: Note = None,
    proof: Proof = None,
) -> Message:
    if withdraw:
        return await show_result(context, await disputes.withdraw(context, match))
    async with read_evidence(context, note, proof) as evidence:
        return await show_result(context, await disputes.dispute(context, match, reason, evidence))


async def reported(context: Context, answer: reports.Answer) -> Message:
    if isinstance(answer, reports.WhichFixture):
        choices = await fixture_choices(context, answer.fixture_ids)
        return fixture_question(context.league.id, choices, answer.draft_id, answer.doubt)
    if isinstance(answer, reports.Repeat):
        earlier = match_of(await context.snapshot(), answer.pending)
        return repeat_question(earlier, answer.game, answer.draft_id)
    message, is_waiting = await show_result(context, answer), answer.state is State.PENDING
    if is_waiting and (warning := posting_warning(context, context.league.channel_id)):
        message.content += f"{warning} Your opponent can confirm with /pending."
    return await with_claim_offer(context, message)


async def show_result(context: LeagueContext, result: Result) -> Message:
    thread_id = await thread_of(context, result.game)
    return result_message(match_of(await context.snapshot(), result), thread_id)


@button("pending")
async def _pending(context: Context, page: str = "1", note: str = "") -> Message:
    found = await open_reports(context)
    note = with_pointer(note, "You have open reports", await context.elsewhere(open_reports))
    return pending_message(await league_info(context), found, int(page), note)


@button("confirm")
async def _confirm(context: Context, number: str, in_list: str = "") -> Message:
    answer = await show_result(context, await confirmation.confirm(context, int(number)))
    return await _pending(context, note=answer.content) if in_list else answer


@button("reject")
async def _reject(context: Context, number: str, in_list: str = "") -> Message:
    answer = await show_result(context, await confirmation.reject(context, int(number)))
    return await _pending(context, note=answer.content) if in_list else answer


@button("cancel-report")
async def _cancel(context: Context, number: str) -> Message:
    return await show_result(context, await confirmation.cancel(context, int(number)))


@button("withdraw-flag")
async def _withdraw_flag(context: Context, number: str) -> Message:
    return await show_result(context, await disputes.withdraw(context, int(number)))


@button("same-game")
async def _same_game(context: Context, draft: str) -> Message:
    return await reported(context, await reports.report_same(context, int(draft)))


@button("another-game")
async def _another_game(context: Context, draft: str, edition: str = "") -> Message:
    answer = await reports.report_anyway(context, int(draft), int(edition) if edition else None)
    return await reported(context, answer)
