"""/competition open, enter, start and record."""

from typing import Any

from discord import app_commands

from bot.league.base.context import LeagueContext
from bot.league.base.name_lists import split_names, split_pairings, split_placings
from bot.league.competitions import entering, recording, starting
from bot.league.competitions.finding import is_open, is_undrawn
from bot.league.competitions.formats import EXAMPLES, TypedFormat
from bot.league.competitions.lists import Mentioned
from bot.views.competitions import answers
from cogs.base.common import Interaction, begin, reply
from cogs.base.groups import competition_group
from cogs.base.members import find_people
from cogs.base.options import Name, Short, choices, league_option, option, player_option
from cogs.competitions.lookups import fixtures_page, seeds_page
from cogs.competitions.options import competition_option, title_option


async def _complete_format(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
    return choices(example for example in EXAMPLES if typed.strip().lower() in example)


@competition_group.command(
    name="open", description="Take entries for a title, or for a one-off competition"
)
@app_commands.describe(
    name="What to call it; a title's editions name themselves",
    points="A round robin's points for a win, a draw and a loss: 3-1-0",
    tiebreaks="A round robin's, in order: score difference, score for, head to head, wins",
    first_to="Wins needed in the title match, or else in each tie",
)
@title_option("The title to play for")
@option("format", "With no title: pick a format, or chain your own with 'then'", _complete_format)
@league_option
async def open_edition(
    interaction: Interaction,
    title: str | None = None,
    name: Name | None = None,
    format: str | None = None,
    points: Short | None = None,
    tiebreaks: str | None = None,
    first_to: app_commands.Range[int, 1, 50] | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    number = await entering.open_edition(
        context, title, name, TypedFormat(format, points, tiebreaks, first_to)
    )
    await reply(interaction, answers.opened(await context.snapshot(), number))


@competition_group.command(description="Enter players")
@player_option("players", "One or several: Ann, @Bo, Cy. Or: everyone")
@competition_option(is_open)
@league_option
async def enter(
    interaction: Interaction,
    players: str,
    competition: str | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    number = await entering.enter(
        context, competition, players, await _people_in(interaction, context, names=players)
    )
    await reply(interaction, await seeds_page(interaction, context, str(number)))


@competition_group.command(description="Close the entries, lock the seeds and make the draw")
@app_commands.describe(
    seeds="Your own, best first: Ann, Bo, Cy. Anyone else follows in table order",
    pairings="Your own: Ann v Bo, Cy v bye. Put ; between a round robin's rounds",
    started="If it began before today: 2026-03-01",
    stage="To begin at a later stage: 2. The seeds then give the order so far",
)
@competition_option(
    is_undrawn, "Which, if there are several. Name one that has started to draw it again"
)
@player_option("holder", "Who holds the title, if not its last winner here. Or: vacant")
@league_option
async def start(
    interaction: Interaction,
    competition: str | None = None,
    seeds: str | None = None,
    pairings: str | None = None,
    started: Short | None = None,
    stage: app_commands.Range[int, 1, 10] | None = None,
    holder: str | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    mentioned = await _people_in(interaction, context, names=seeds, pairings=pairings, one=holder)
    wanted = starting.Start(seeds, pairings, started, stage, holder)
    number = await starting.start(context, competition, wanted, mentioned)
    message = await fixtures_page(interaction, context, str(number))
    message.content = answers.started(await context.snapshot(), number)
    await reply(interaction, message)


@competition_group.command(
    description="Enter a past edition of a title, with its winner and points"
)
@app_commands.describe(
    ended="When it ended: 2025-10-12",
    placings="Best first, with points where needed: Ann 32, Bo 13, 3. Cy, 3. Di",
    name="What to call it, if not the title and the year",
)
@title_option("The title")
@league_option
async def record(
    interaction: Interaction,
    title: str,
    ended: Short,
    placings: str,
    name: Name | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    mentioned = await _people_in(interaction, context, placings=placings)
    number = await recording.record(context, title, ended, placings, name, mentioned)
    await reply(interaction, answers.recorded(await context.snapshot(), number))


async def _people_in(
    interaction: Interaction,
    context: LeagueContext,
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
    return await find_people(interaction.guild, snapshot, typed)
