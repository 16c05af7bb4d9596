"""/competition open, enter, start and record."""

from typing import Annotated, Any

from discord import app_commands
from discord.app_commands import Range

from bot.league.base.name_lists import split_names, split_pairings, split_placings
from bot.league.competitions import entering, recording, starting
from bot.league.competitions.finding import is_open, is_undrawn
from bot.league.competitions.formats import EXAMPLES, TypedFormat
from bot.league.competitions.lists import Mentioned
from bot.queries.competitions.competition import get_competition
from bot.views.competitions import answers
from bot.views.message import Message
from cogs.base.commands import command
from cogs.base.common import Context, Interaction
from cogs.base.groups import competition_group
from cogs.base.members import find_people
from cogs.base.options import Name, Option, Short, choices, player_option
from cogs.competitions.lookups import fixtures_page, seeds_page
from cogs.competitions.options import competition_option, title_option


async def _complete_format(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
    return choices(example for example in EXAMPLES if typed.strip().lower() in example)


@command("Take entries for a title, or for a one-off competition", competition_group, name="open")
async def open_edition(
    context: Context,
    title: Annotated[str | None, title_option("The title to play for")] = None,
    name: Annotated[Name | None, "What to call it; a title's editions name themselves"] = None,
    format: Annotated[
        str | None,
        Option("With no title: pick a format, or chain your own with 'then'", _complete_format),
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
) -> Message:
    number = await entering.open_edition(
        context, title, name, TypedFormat(format, points, tiebreaks, first_to)
    )
    return answers.opened(await get_competition(context, number))


@command("Enter players", competition_group)
async def enter(
    context: Context,
    players: Annotated[str, player_option("One or several: Ann, @Bo, Cy. Or: everyone")],
    competition: Annotated[str | None, competition_option(is_open)] = None,
) -> Message:
    number = await entering.enter(
        context, competition, players, await _people_in(context, names=players)
    )
    return await seeds_page(context, str(number))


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
        str | None, "Your own, best first: Ann, Bo, Cy. Anyone else follows in table order"
    ] = None,
    pairings: Annotated[
        str | None, "Your own: Ann v Bo, Cy v bye. Put ; between a round robin's rounds"
    ] = None,
    started: Annotated[Short | None, "If it began before today: 2026-03-01"] = None,
    stage: Annotated[
        Range[int, 1, 10] | None,
        "To begin at a later stage: 2. The seeds then give the order so far",
    ] = None,
    holder: Annotated[
        str | None, player_option("Who holds the title, if not its last winner here. Or: vacant")
    ] = None,
) -> Message:
    mentioned = await _people_in(context, names=seeds, pairings=pairings, one=holder)
    wanted = starting.Start(seeds, pairings, started, stage, holder)
    number = await starting.start(context, competition, wanted, mentioned)
    message = await fixtures_page(context, str(number))
    message.content = answers.started(await get_competition(context, number))
    return message


@command("Enter a past edition of a title, with its winner and points", competition_group)
async def record(
    context: Context,
    title: Annotated[str, title_option("The title")],
    ended: Annotated[Short, "When it ended: 2025-10-12"],
    placings: Annotated[str, "Best first, with points where needed: Ann 32, Bo 13, 3. Cy, 3. Di"],
    name: Annotated[Name | None, "What to call it, if not the title and the year"] = None,
) -> Message:
    mentioned = await _people_in(context, placings=placings)
    number = await recording.record(context, title, ended, placings, name, mentioned)
    return answers.recorded(await get_competition(context, number))


async def _people_in(
    context: Context,
    *,
    names: str | None = None,
    pairings: str | None = None,
    placings: str | None = None,
    one: str | None = None,
) -> Mentioned:
    context.require_organizer()  # before it costs any requests
    snapshot = await context.snapshot()
    known = snapshot.by_name
    typed = split_names(names or "", known) + ([one.strip()] if one else [])
    for pairs in split_pairings(pairings or "", known):
        typed += [name for pair in pairs for name in pair]
    typed += [placing.name for placing in split_placings(placings or "", known)]
    return await find_people(context.guild, snapshot, typed)
