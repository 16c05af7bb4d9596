"""Reporting a game and answering a report."""

from discord import Member, app_commands
from discord.ext import commands

from bot.league.base.context import LeagueContext
from bot.league.competitions.finding import is_running
from bot.league.results import confirmation, disputes, reports
from bot.league.results.lifecycle import Entry
from bot.queries.base import league_info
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
from cogs.base.common import Interaction, begin, posting_warning, reply
from cogs.base.members import member_of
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
)
from cogs.base.which_league import Options, clue, those
from cogs.competitions.options import competition_option
from cogs.players.claims import with_claim_offer


async def _leagues_expecting(
    calls: list[LeagueContext], options: Options
) -> list[LeagueContext] | None:
    """Any league takes a report. One other than the likeliest needs a sign that it is meant."""
    others = await those(
        calls[1:], lambda context: reports.is_expected(context, options["opponent"])
    )
    return None if "competition" in options else [calls[0], *others]


class Reporting(commands.Cog):
    @app_commands.command(description="Report a game you played")
    @app_commands.describe(
        opponent="Who you played",
        result="How it went for you",
        score=SCORE_HELP,
        played=PLAYED_HELP,
    )
    @clue("opponent", _leagues_expecting)
    @competition_option(is_running, "What it was for, if not your open fixture", or_none=True)
    @league_option
    async def report(
        self,
        interaction: Interaction,
        opponent: Member,
        result: Outcome,
        score: Short | None = None,
        played: Short | None = None,
        competition: str | None = None,
        league: str | None = None,
    ) -> None:
        context = await begin(interaction, league)
        entry = Entry(OUTCOMES[result], score, played, competition)
        answer = await reports.report(context, member_of(opponent), entry)
        await reply(interaction, await _reported(interaction, context, answer))

    @app_commands.command(description="Reports waiting for you or from you")
    @league_option
    async def pending(self, interaction: Interaction, league: str | None = None) -> None:
        context = await begin(interaction, league)
        await reply(interaction, await _pending(interaction, context))

    @app_commands.command(description="Take back a report of yours that isn't confirmed yet")
    @match_option(*OPEN, own=True)
    @league_option
    async def cancel(
        self, interaction: Interaction, match: MatchNumber | None = None, league: str | None = None
    ) -> None:
        context = await begin(interaction, league)
        await reply(interaction, await echo(context, await confirmation.cancel(context, match)))

    @app_commands.command(description="Ask the organizers to look at a result of yours")
    @app_commands.describe(reason="What is wrong with it", withdraw="Take your flag back")
    @match_option(State.CONFIRMED, *OPEN, own=True)
    @league_option
    async def dispute(
        self,
        interaction: Interaction,
        match: MatchNumber,
        reason: Reason | None = None,
        withdraw: bool = False,
        league: str | None = None,
    ) -> None:
        context = await begin(interaction, league)
        done = (
            disputes.withdraw(context, match)
            if withdraw
            else disputes.dispute(context, match, reason)
        )
        await reply(interaction, await echo(context, await done))


async def _reported(
    interaction: Interaction, context: LeagueContext, answer: reports.Answer
) -> Message:
    if isinstance(answer, reports.WhichFixture):
        choices = await fixture_choices(context, answer.fixture_ids)
        return fixture_question(context.league.id, choices, answer.draft_id)
    if isinstance(answer, reports.Repeat):
        earlier = match_of(await context.snapshot(), answer.pending)
        return repeat_question(earlier, answer.agrees, answer.draft_id, context.actor.user_id)
    message, is_waiting = await echo(context, answer), answer.state is State.PENDING
    if is_waiting and (warning := posting_warning(interaction, context.league.channel_id)):
        message.content += f"{warning} Your opponent can confirm with /pending."
    return await with_claim_offer(context, message)


async def echo(context: LeagueContext, result: Result) -> Message:
    return result_message(match_of(await context.snapshot(), result))


@button("pending")
async def _pending(
    interaction: Interaction, context: LeagueContext, page: str = "1", note: str = ""
) -> Message:
    found = await open_reports(context)
    note = with_pointer(note, "You have open reports", await context.elsewhere(open_reports))
    return pending_message(await league_info(context), found, int(page), note)


@button("confirm")
async def _confirm(
    interaction: Interaction, context: LeagueContext, number: str, in_list: str = ""
) -> Message:
    answer = await echo(context, await confirmation.confirm(context, int(number)))
    return await _pending(interaction, context, note=answer.content) if in_list else answer


@button("reject")
async def _reject(
    interaction: Interaction, context: LeagueContext, number: str, in_list: str = ""
) -> Message:
    answer = await echo(context, await confirmation.reject(context, int(number)))
    return await _pending(interaction, context, note=answer.content) if in_list else answer


@button("cancel-report")
async def _cancel(interaction: Interaction, context: LeagueContext, number: str) -> Message:
    return await echo(context, await confirmation.cancel(context, int(number)))


@button("withdraw-flag")
async def _withdraw_flag(interaction: Interaction, context: LeagueContext, number: str) -> Message:
    return await echo(context, await disputes.withdraw(context, int(number)))


@button("same-game")
async def _same_game(interaction: Interaction, context: LeagueContext, draft: str) -> Message:
    return await _reported(interaction, context, await reports.report_same(context, int(draft)))


@button("another-game")
async def _another_game(
    interaction: Interaction, context: LeagueContext, draft: str, edition: str = ""
) -> Message:
    answer = await reports.report_anyway(context, int(draft), int(edition) if edition else None)
    return await _reported(interaction, context, answer)
