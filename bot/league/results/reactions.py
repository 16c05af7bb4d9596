"""✅ and ❌ on a card, whether they arrive now or were missed while the bot was away."""

from contextlib import suppress
from dataclasses import replace

from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.results.confirmation import confirm, reject
from bot.league.results.parties import answers_for, reporter_of, without_accounts
from bot.league.results.quorum import sides_missing
from bot.rules.errors import Refusal
from bot.rules.ratings.definitions import Results
from bot.store import results
from bot.store.answers import Answer
from bot.store.results import OPEN, Result, State


def takes_reactions(result: Result) -> bool:
    """A game of more than two can be confirmed before all have looked, so a late ❌ flags it."""
    is_of_many = len(result.game.players) > 2
    return result.state in OPEN or (result.state is State.CONFIRMED and is_of_many)


async def react(services: Services, message_id: int, member: Member, is_yes: bool) -> None:
    """Answers the report on a card. A reaction on any other message does nothing."""
    async with services.store.read() as db:
        result = await results.of_card(db, message_id)
    if result and (result.state in OPEN if is_yes else takes_reactions(result)):
        context = await LeagueContext.on(services, result.league_id, member)
        await (confirm if is_yes else reject)(context, result.game.id)


async def organizers_answer(context: LeagueContext, result: Result) -> bool:
    return bool(without_accounts(await context.snapshot(), result))


async def count_missed(
    context: LeagueContext, result: Result, ticks: list[Member], crosses: list[Member]
) -> None:
    """Counts the reactions on a card that are not stored yet."""
    snapshot, reporter = await context.snapshot(), reporter_of(result.game)
    yes, no = dict[int, Member](), dict[int, Member]()
    for member in ticks:
        for player in answers_for(replace(context, actor=member), snapshot, result):
            yes[player] = member
    for member in crosses:
        for player in answers_for(replace(context, actor=member), snapshot, result)[:1]:
            no[player] = member
    yes.pop(reporter, None)
    for answer in _missed(snapshot.rules.results, result, [*yes], [*no]):
        member = (no | yes if answer.agrees else yes | no)[answer.player_id]
        with suppress(Refusal):  # someone else got there first
            use_case = confirm if answer.agrees else reject
            await use_case(replace(context, actor=member), result.game.id)


def _missed(rules: Results, result: Result, yes: list[int], no: list[int]) -> list[Answer]:
    """The answers to store, from reactions whose order is unknown.

    Where they contradict each other the report is disputed, so that an organizer decides.
    """
    reporter = reporter_of(result.game)
    ticks = [Answer(player, True) for player in yes if player not in no]
    ticks = [each for each in ticks if each not in result.answers and result.state in OPEN]
    if reporter in no and result.state in OPEN:
        if not ticks or sides_missing(rules, result._replace(answers=(*result.answers, *ticks))):
            return [Answer(reporter, False)]
        return [] if result.state is State.DISPUTED else [Answer(ticks[0].player_id, False)]
    crosses = [Answer(player, False) for player in no if player != reporter]
    return [each for each in crosses if each not in result.answers] + ticks
