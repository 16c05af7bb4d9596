"""Reporting a game and answering a report."""

from discord import Member, app_commands
from discord.ext import commands

from bot.league import answers, disputes, reports
from bot.league.call import Call
from bot.league.competitions.finding import is_running
from bot.league.results import Entry
from bot.store.results import OPEN, Result, State
from bot.views.message import Message
from bot.views.reports import pending_message, report_message, result_message
from bot.views.text import with_pointer
from cogs.buttons import button
from cogs.claims import with_claim_offer
from cogs.common import Interaction, begin, posting_warning, reply
from cogs.competition_options import competition_option
from cogs.members import member_of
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
)
from cogs.which_league import Options, clue, those


async def _leagues_expecting(calls: list[Call], options: Options) -> list[Call] | None:
    """Any league takes a report. One other than the likeliest needs a sign that it is meant."""
    others = await those(calls[1:], lambda call: reports.is_expected(call, options["opponent"]))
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
        call = await begin(interaction, league)
        entry = Entry(OUTCOMES[result], score, played, competition)
        answer = await reports.report(call, member_of(opponent), entry)
        await reply(interaction, await _reported(interaction, call, answer))

    @app_commands.command(description="Reports waiting for you or from you")
    @league_option
    async def pending(self, interaction: Interaction, league: str | None = None) -> None:
        call = await begin(interaction, league)
        await reply(interaction, await _pending(interaction, call))

    @app_commands.command(description="Take back a report of yours that isn't confirmed yet")
    @match_option(*OPEN, own=True)
    @league_option
    async def cancel(
        self, interaction: Interaction, match: MatchNumber | None = None, league: str | None = None
    ) -> None:
        call = await begin(interaction, league)
        await reply(interaction, await echo(call, await answers.cancel(call, match)))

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
        call = await begin(interaction, league)
        done = disputes.withdraw(call, match) if withdraw else disputes.dispute(call, match, reason)
        await reply(interaction, await echo(call, await done))


async def _reported(interaction: Interaction, call: Call, answer: reports.Answer) -> Message:
    message = report_message(await call.snapshot(), answer, call.actor.user_id)
    is_waiting = isinstance(answer, Result) and answer.state is State.PENDING
    if is_waiting and (warning := posting_warning(interaction, call.league.channel_id)):
        message.content += f"{warning} Your opponent can confirm with /pending."
    return await with_claim_offer(call, message) if isinstance(answer, Result) else message


async def echo(call: Call, result: Result) -> Message:
    return result_message(await call.snapshot(), result)


@button("pending")
async def _pending(
    interaction: Interaction, call: Call, page: str = "1", note: str = ""
) -> Message:
    found = await answers.open_reports(call)
    note = with_pointer(note, "You have open reports", await call.elsewhere(answers.open_reports))
    return pending_message(await call.snapshot(), found, call.actor.user_id, int(page), note)


@button("confirm")
async def _confirm(interaction: Interaction, call: Call, number: str, in_list: str = "") -> Message:
    answer = await echo(call, await answers.confirm(call, int(number)))
    return await _pending(interaction, call, note=answer.content) if in_list else answer


@button("reject")
async def _reject(interaction: Interaction, call: Call, number: str, in_list: str = "") -> Message:
    answer = await echo(call, await answers.reject(call, int(number)))
    return await _pending(interaction, call, note=answer.content) if in_list else answer


@button("cancel-report")
async def _cancel(interaction: Interaction, call: Call, number: str) -> Message:
    return await echo(call, await answers.cancel(call, int(number)))


@button("withdraw-flag")
async def _withdraw_flag(interaction: Interaction, call: Call, number: str) -> Message:
    return await echo(call, await disputes.withdraw(call, int(number)))


@button("same-game")
async def _same_game(interaction: Interaction, call: Call, draft: str) -> Message:
    return await _reported(interaction, call, await reports.report_same(call, int(draft)))


@button("another-game")
async def _another_game(
    interaction: Interaction, call: Call, draft: str, edition: str = ""
) -> Message:
    answer = await reports.report_anyway(call, int(draft), int(edition) if edition else None)
    return await _reported(interaction, call, answer)
