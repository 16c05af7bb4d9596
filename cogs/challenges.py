"""/challenge, and the buttons of a challenge's card."""

from typing import Annotated

from discord import Member

from bot.league.base import roster
from bot.league.challenges import friendlies
from bot.league.challenges.checks import Answer
from bot.queries.challenges.card import ChallengeCard, read_card
from bot.queries.challenges.opponents import read_opponents
from bot.rules.challenges import ChallengeId
from bot.rules.errors import Refusal
from bot.views.challenges.card import answered_message, challenge_card, made_message
from bot.views.challenges.opponents import allowed_message, opponents_message
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, posting_warning
from cogs.base.members import member_of


@command("Ask someone for a game, or see who to ask")
async def challenge(
    context: Context,
    opponent: Annotated[Member | None, "Leave it out for suggestions"] = None,
    allow: Annotated[bool | None, "False switches challenges to you off"] = None,
) -> Message:
    if opponent and allow is not None:
        raise Refusal("Give either an opponent or allow, not both.")
    if allow is not None:
        await friendlies.allow(context, allow)
        return allowed_message(allow)
    if opponent is None:
        return opponents_message(await read_opponents(context))
    return await _made(context, await friendlies.challenge(context, member_of(opponent)))


@button("challenge")
async def _challenge(context: Context, edition: str, player: str) -> Message:
    opponent = roster.by_id(await context.snapshot(), int(player)).name
    return await _made(context, await friendlies.challenge(context, opponent))


@button("answer-challenge")
async def _answer(context: Context, edition: str, number: str, given: Answer) -> Message:
    await friendlies.answer(context, int(number), given)
    return answered_message(await _card(context, ChallengeId(int(edition), int(number))))


@button("show-challenge")
async def _show(context: Context, edition: str, number: str) -> Message:
    return challenge_card(await _card(context, ChallengeId(int(edition), int(number))))


async def _made(context: Context, which: ChallengeId) -> Message:
    message = made_message(await _card(context, which))
    if warning := posting_warning(context, context.league.channel_id):
        message.content += f"{warning} Your opponent can answer with /challenge."
    return message


async def _card(context: Context, which: ChallengeId) -> ChallengeCard:
    if card := await read_card(context, which):
        return card
    raise Refusal(f"That challenge is no longer in {context.league.name}.")
