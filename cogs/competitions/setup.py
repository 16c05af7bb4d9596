"""/competition open, start and record."""

from dataclasses import astuple, replace
from typing import Annotated, Any

from discord import app_commands
from discord.app_commands import Range

from bot.league.competitions import ending, entering, following, recording, starting
from bot.league.competitions.finding import is_undrawn
from bot.league.competitions.formats import EXAMPLES, TypedFormat
from bot.league.competitions.lists import UnknownNames
from bot.league.players import naming
from bot.queries.competitions.competition import get_competition
from bot.queries.competitions.seeds import get_entries
from bot.rules.competitions.brackets import Report
from bot.views.competitions import answers
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, Interaction
from cogs.base.groups import competition_group
from cogs.base.options import Name, Option, Short, choices, player_option
from cogs.competitions.lookups import fixtures_page
from cogs.competitions.options import (
    PairNext,
    competition_option,
    people_in,
    series_option,
    title_option,
)


async def _complete_format(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
    return choices(example for example in EXAMPLES if typed.strip().lower() in example)


@command("Take entries for a cup, a league, a Swiss or a ladder", competition_group, name="open")
async def open_edition(
    context: Context,
    title: Annotated[
        str | None, title_option("A title in the league's rules; it has its own format")
    ] = None,
    name: Annotated[Name | None, "What to call it; a title's editions name themselves"] = None,
    format: Annotated[
        str | None,
        Option("How it is played: pick one, or chain stages with 'then'", _complete_format),
    ] = None,
    points: Annotated[
        Short | None, "A round robin's points for a win, a draw and a loss: 3-1-0"
    ] = None,
    tiebreaks: Annotated[
        str | None, "A round robin's, in order: score difference, score for, head to head, wins"
    ] = None,
    first_to: Annotated[
        Range[int, 1, 50] | None, "Wins needed in the title match, or else in each tie"
    ] = None,
    finals_first_to: Annotated[Range[int, 1, 50] | None, "Wins needed in the finals"] = None,
    report: Annotated[Report | None, "Is a report one game, or a whole tie like 2-1?"] = None,
    cap: Annotated[Range[int, 2, 512] | None, "The number of places; others wait"] = None,
    rounds: Annotated[Range[int, 1, 50] | None, "A Swiss's number of rounds"] = None,
    clock: Annotated[Range[int, 1, 1440] | None, "Minutes for a Swiss round"] = None,
    pair: PairNext = None,
    byes: Annotated[Range[int, 0, 50] | None, "How many a Swiss player may ask for"] = None,
    follows: Annotated[
        str | None,
        competition_option(
            following.can_be_followed, "Take over its entrants and format", only_if_given=True
        ),
    ] = None,
    series: Annotated[
        Name | None, series_option("Count it towards this series, or a new one")
    ] = None,
) -> Message:
    typed = TypedFormat(format, points, tiebreaks, first_to, finals_first_to, report)
    typed = replace(typed, rounds=rounds, clock=clock, pair_next=pair, requested_byes=byes)
    if follows:
        number = await following.open_next(context, follows, title, name, typed, cap, series)
    else:
        number = await entering.open_edition(context, title, name, typed, cap, series)
    return answers.opened(await get_entries(context, number))


@button("follow")
async def _follow(context: Context, edition: str) -> Message:
    number = await following.open_next(context, int(edition), None, None, TypedFormat(), None)
    return answers.opened(await get_entries(context, number))


@command("Close the entries, lock the seeds and make the draw", competition_group)
async def start(
    context: Context,
    competition: Annotated[
        str | None,
        competition_option(
            is_undrawn, "Which, if there are several. Name one that has started to draw it again"
        ),
    ] = None,
    seeds: Annotated[
        str | None, "Your own, best first: Ann, Bo, Cy. Others follow. Or: random"
    ] = None,
    pairings: Annotated[str | None, "Your own: Ann v Bo, Cy v bye. Put ; between rounds"] = None,
    started: Annotated[Short | None, "If it began before today: 2026-03-01"] = None,
    stage: Annotated[
        Range[int, 1, 10] | None,
        "To begin at a later stage: 2. The seeds then give the order so far",
    ] = None,
    holder: Annotated[
        str | None, player_option("Who holds the title, if not its last winner here. Or: vacant")
    ] = None,
) -> Message:
    wanted = starting.Start(seeds, pairings, started, stage, holder)
    try:
        return await _start_as(context, competition, wanted)
    except UnknownNames as unknown:
        draft = await context.save_draft("start", [unknown.names, competition, astuple(wanted)])
        return answers.ask_to_add(context.league.id, unknown, draft, "start")


@button("add-and-start")
async def _add_and_start(context: Context, draft: str) -> Message:
    context.require_organizer()
    names, competition, wanted = await context.take_draft("start", int(draft))
    await naming.add(context, names)
    return await _start_as(context, competition, starting.Start(*wanted))


async def _start_as(context: Context, competition: str | None, wanted: starting.Start) -> Message:
    mentioned = await people_in(
        context, names=wanted.named_seeds, pairings=wanted.pairings, one=wanted.holder
    )
    return await _started(context, *await starting.start(context, competition, wanted, mentioned))


@button("start")
async def _start(context: Context, edition: str) -> Message:
    return await _started(
        context, *await starting.start(context, int(edition), starting.Start(), {})
    )


async def _started(context: Context, number: int, left_out: list[int]) -> Message:
    competition = await get_competition(context, number)
    message = await fixtures_page(context, str(number))
    message.content = answers.started(competition) + answers.left_out(competition.info, left_out)
    message.content += answers.unpaired(competition)
    message.buttons.insert(
        0, answers.weekly_button(competition) or answers.live_button(competition)
    )
    return message


@button("weekly")
async def _weekly(context: Context, edition: str) -> Message:
    number = await ending.set_weekly_deadlines(context, int(edition))
    competition = await get_competition(context, number)
    message = answers.deadlines(competition)
    message.buttons = [answers.live_button(competition)]
    return message


@command("Enter a past edition of a title, with its winner and points", competition_group)
async def record(
    context: Context,
    title: Annotated[str, title_option("The title")],
    ended: Annotated[Short, "When it ended: 2025-10-12"],
    placings: Annotated[str, "Best first, with points where needed: Ann 32, Bo 13, 3. Cy, 3. Di"],
    name: Annotated[Name | None, "What to call it, if not the title and the year"] = None,
) -> Message:
    mentioned = await people_in(context, placings=placings)
    number = await recording.record(context, title, ended, placings, name, mentioned)
    return answers.recorded(await get_competition(context, number))
