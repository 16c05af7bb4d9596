"""Running a Swiss: /competition next, /bye, and the buttons on a round's messages."""

from collections.abc import Awaitable
from typing import Annotated

from discord.app_commands import Range

from bot.league.competitions import byes, late_entry, rounds
from bot.league.competitions.rounds import RoundId, Settings, Unpairable, has_had_swiss
from bot.queries.competitions.competition import get_competition
from bot.queries.competitions.rounds import get_round
from bot.rules.errors import Refusal
from bot.views.competitions import rounds as views
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, maybe_who
from cogs.base.groups import competition_group
from cogs.base.options import player_option
from cogs.competitions.options import PairNext, competition_option, people_in


@command("Pair the next Swiss round, or change the rounds", competition_group, name="next")
async def next_round(
    context: Context,
    competition: Annotated[str | None, competition_option(has_had_swiss)] = None,
    again: Annotated[bool, "Pair this round again, until its first result"] = False,
    pairings: Annotated[str | None, "Your own: Ann v Bo, Cy v bye. I pair the rest"] = None,
    end: Annotated[bool, "Make the latest round the last"] = False,
    rounds: Annotated[Range[int, 1, 50] | None, "Change the number of rounds"] = None,
    clock: Annotated[Range[int, 0, 1440] | None, "Change a round's minutes; 0 for none"] = None,
    pair: PairNext = None,
) -> Message:
    return await _next(context, competition, again, pairings, end, Settings(rounds, clock, pair))


@command("Ask for a round off in a Swiss, before it is paired")
async def bye(
    context: Context,
    round: Annotated[Range[int, 1, 50] | None, "Which round, if not the next"] = None,
    competition: Annotated[str | None, competition_option(byes.takes_requests)] = None,
    player: Annotated[str | None, player_option("Organizers: for whom")] = None,
    undo: Annotated[bool, "Take the request back"] = False,
) -> Message:
    who = await maybe_who(context, player)
    number, player_id, round = await byes.ask_for_bye(context, competition, round, who, undo)
    return views.bye_answer(await get_competition(context, number), player_id, round, undo)


async def _next(
    context: Context,
    competition: str | None,
    again: bool,
    pairings: str | None,
    end: bool,
    settings: Settings,
) -> Message:
    mentioned = await people_in(context, pairings=pairings)
    if sum([again or bool(pairings), end, settings != Settings()]) > 1:
        raise Refusal("Do one thing at a time: pair a round, end the stage or change settings.")
    if end:
        number = await rounds.end_stage(context, competition)
    elif settings != Settings():
        number = await rounds.change_settings(context, competition, settings)
    else:
        pairing = rounds.pair_next(context, competition, again, pairings, mentioned)
        return await _paired(context, pairing)
    return views.settings_now(await get_competition(context, number))


async def _paired(context: Context, pairing: Awaitable[tuple[int, bool]]) -> Message:
    try:
        number, lifted_colour_limits = await pairing
    except Unpairable as refusal:
        return views.unpairable(await get_competition(context, refusal.edition), str(refusal))
    return views.paired(await get_competition(context, number), lifted_colour_limits)


@button("pair-round")
async def _pair_round(context: Context, edition: str, stage: str, number: str) -> Message:
    round_id = RoundId(int(edition), int(stage), int(number))
    return await _paired(context, rounds.pair_next(context, round_id))


@button("pair-again")
async def _pair_again(context: Context, edition: str, stage: str, number: str) -> Message:
    round_id = RoundId(int(edition), int(stage), int(number))
    return await _paired(context, rounds.pair_next(context, round_id, again=True))


@button("pair-with-bye")
async def _pair_with_bye(
    context: Context, edition: str, round_number: str, player: str, opponent: str
) -> Message:
    numbers = map(int, (edition, round_number, player, opponent))
    number = await late_entry.pair_with_bye(context, *numbers)
    return views.paired(await get_competition(context, number))


@button("end-stage")
async def _end_stage(context: Context, edition: str, rounds_out: str) -> Message:
    context.require_organizer()
    if (latest := (await get_round(context, int(edition))).number) != int(rounds_out):
        raise Refusal(f"Round {latest} has been paired since. /competition next can end the stage.")
    number = await rounds.end_stage(context, int(edition))
    return views.settings_now(await get_competition(context, number))
