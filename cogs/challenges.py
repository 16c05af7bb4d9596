"""/challenge, /competition ladder, and the buttons of a challenge's card."""

from typing import Annotated

from discord import Member
from discord.app_commands import Range

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.challenges import friendlies, ladders
from bot.league.challenges.checks import Answer
from bot.league.competitions.finding import edition_numbered
from bot.queries.challenges.card import ChallengeCard, read_card
from bot.queries.challenges.opponents import read_opponents
from bot.rules.challenges import ChallengeId
from bot.rules.competitions.challenge_ladder.state import is_ladder
from bot.rules.errors import Refusal
from bot.views.challenges.card import (
    answered_message,
    challenge_card,
    decline_question,
    made_message,
)
from bot.views.challenges.ladders import away_message, join_line, rules_message
from bot.views.challenges.opponents import allowed_message, opponents_message
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, posting_warning
from cogs.base.groups import competition_group
from cogs.base.members import member_of
from cogs.base.options import Option
from cogs.base.which_league import Options
from cogs.competitions.options import competition_option


async def _leagues_with_their_ladder(
    contexts: list[LeagueContext], options: Options, name: str
) -> list[LeagueContext] | None:
    if "allow" in options or "competition" in options:
        return None
    members = contexts[0].actor.user_id, *([options[name]] if name in options else [])
    return [c for c in contexts if ladders.shares_ladder(await c.snapshot(), *members)] or None


@command("Ask someone for a game, or see who to ask")
async def challenge(
    context: Context,
    opponent: Annotated[
        Member | None, Option("Leave it out for suggestions", clue=_leagues_with_their_ladder)
    ] = None,
    competition: Annotated[
        str | None,
        competition_option(ladders.takes_challenges, "Which ladder, if any", or_none=True),
    ] = None,
    away: Annotated[Range[int, 0, 184] | None, "Days away from your ladder; 0 to be back"] = None,
    allow: Annotated[bool | None, "False switches friendly challenges to you off"] = None,
) -> Message:
    if sum(each is not None for each in (opponent, away, allow)) > 1:
        raise Refusal("Give only one of opponent, away and allow.")
    if away is not None:
        return away_message(*await ladders.go_away(context, competition, away))
    if allow is not None:
        await friendlies.allow(context, allow)
        return allowed_message(allow)
    if opponent is None:
        return await _opponents(context)
    members = context.actor.user_id, opponent.id
    ladder = ladders.ladder_meant(await context.snapshot(), competition, *members)
    return await _make(context, ladder, member_of(opponent))


@command("Show or change a challenge ladder's settings", competition_group)
async def ladder(
    context: Context,
    competition: Annotated[
        str | None, competition_option(lambda state: is_ladder(state.edition))
    ] = None,
    reach: Annotated[Range[int, 1, 512] | None, "How many places up one can challenge"] = None,
    answer_days: Annotated[Range[int, 1, 366] | None, "Days to answer"] = None,
    play_days: Annotated[Range[int, 1, 366] | None, "Days to play, once accepted"] = None,
    forfeits: Annotated[bool | None, "Is declining, or not answering, a forfeit?"] = None,
    waiting: Annotated[Range[int, 0, 10] | None, "Challenges that may wait behind one"] = None,
    rematch_days: Annotated[Range[int, 0, 366] | None, "Days before a pair meet again"] = None,
    away_days: Annotated[Range[int, 0, 92] | None, "Days away in a quarter"] = None,
    idle_days: Annotated[Range[int, 0, 366] | None, "Idle days until a slip; 0 for never"] = None,
    slip_places: Annotated[Range[int, 1, 512] | None, "How far an idle player slips"] = None,
    reopen: Annotated[bool, "Take back /competition finish"] = False,
) -> Message:
    if reopen:
        competition = (await ladders.reopen(context, competition)).name
    wanted = {"reach": reach, "answer_days": answer_days, "play_days": play_days}
    wanted |= {"forfeits": forfeits, "waiting": waiting, "rematch_days": rematch_days}
    wanted |= {"away_days": away_days, "idle_days": idle_days, "slip_places": slip_places}
    return rules_message(await ladders.set_rules(context, competition, wanted))


@button("opponents")
async def _opponents(context: Context) -> Message:
    return opponents_message(await read_opponents(context))


@button("ladder-rules")
async def _rules(context: Context, edition: str) -> Message:
    return rules_message(edition_numbered(await context.snapshot(), int(edition)).edition)


@button("challenge")
async def _challenge(context: Context, edition: str, player: str) -> Message:
    opponent = enrolment.by_id(await context.snapshot(), int(player)).name
    return await _make(context, int(edition), opponent)


@button("answer-challenge")
async def _answer(context: Context, edition: str, number: str, given: Answer) -> Message:
    which = ChallengeId(int(edition), int(number))
    if which.edition:
        await ladders.answer(context, which, given)
    else:
        await friendlies.answer(context, which.number, given)
    return answered_message(await _card(context, which))


@button("decline-challenge")
async def _ask_first(context: Context, edition: str, number: str) -> Message:
    return decline_question(await _card(context, ChallengeId(int(edition), int(number))))


@button("forfeit-challenge")
async def _forfeit(context: Context, edition: str, number: str, seat: str) -> Message:
    which = ChallengeId(int(edition), int(number))
    await ladders.forfeit(context, which, int(seat))
    return answered_message(await _card(context, which))


@button("show-challenge")
async def _show(context: Context, edition: str, number: str) -> Message:
    return challenge_card(await _card(context, ChallengeId(int(edition), int(number))))


async def _make(context: Context, ladder: int | None, opponent: Who) -> Message:
    if ladder:
        which = await ladders.challenge(context, ladder, opponent)
    else:
        which = await friendlies.challenge(context, opponent)
    message = made_message(await _card(context, which))
    if to_join := ladders.ladder_to_join(await context.snapshot(), context.actor.user_id):
        message.content += f"\nThis is a friendly. {join_line(to_join)}"
    if warning := posting_warning(context, context.league.channel_id):
        message.content += f"{warning} Your opponent can answer with /challenge."
    return message


async def _card(context: Context, which: ChallengeId) -> ChallengeCard:
    if card := await read_card(context, which):
        return card
    raise Refusal(f"That challenge is no longer in {context.league.name}.")
