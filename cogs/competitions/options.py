"""Options that name a title, a competition or a series, with their autocompletion."""

from typing import Annotated, Any

from discord.app_commands import Choice

from bot.files.names import name_key
from bot.league.base.context import LeagueContext
from bot.league.base.name_lists import split_names, split_pairings, split_placings
from bot.league.competitions.finding import Fits, any_meant, editions_that, is_any, is_current
from bot.league.competitions.lists import Mentioned
from bot.league.competitions.naming import INDEPENDENT, means_independent
from bot.league.competitions.series import all_series, series_meant
from bot.queries.suggestions import outline
from cogs.base.common import Context, Interaction
from cogs.base.members import find_people
from cogs.base.options import Option, choices, contexts_meant
from cogs.base.which_league import Options

MOST_SERIES_OFFERED = 8

PairNext = Annotated[
    str | None,
    Option(
        "When a Swiss pairs its next round",
        choices=[
            Choice(name="when I say", value="by_organizer"),
            Choice(name="at once", value="at_once"),
            Choice(name="at the deadline", value="at_deadline"),
        ],
    ),
]


def competition_option(
    fits: Fits,
    description: str = "Which competition, if there are several",
    *,
    or_none: bool = False,
    only_if_given: bool = False,
) -> Option:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        names = [INDEPENDENT] if or_none else []
        for context in await contexts_meant(interaction):
            league = await outline(context, with_fixtures=True)
            names += [state.edition.name for state in editions_that(league, fits)]
        return choices(name for name in names if name_key(typed) in name_key(name))

    async def find(
        contexts: list[LeagueContext], options: Options, name: str
    ) -> list[LeagueContext] | None:
        typed = options.get(name)
        if (or_none and (not typed or means_independent(typed))) or (only_if_given and not typed):
            return None
        # The best kind of fit that any league has. The last lets that league say what is wrong.
        kinds: list[Fits] = [
            lambda state: name_key(state.edition.name) == name_key(typed or "") and fits(state),
            lambda state: fits(state) and is_current(state),
            fits,
            lambda state: bool(typed) or is_current(state),
        ]
        for kind in kinds:
            if fitting := [c for c in contexts if any_meant(await c.snapshot(), typed, kind)]:
                return fitting
        return []

    return Option(description, complete, find)


def series_option(description: str) -> Option:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        leagues = [await outline(context) for context in await contexts_meant(interaction)]
        names = (series.name for league in leagues for series in all_series(league).values())
        return choices(name for name in names if name_key(typed) in name_key(name))

    async def find(
        contexts: list[LeagueContext], options: Options, name: str
    ) -> list[LeagueContext] | None:
        typed = options.get(name)
        return [each for each in contexts if series_meant(await each.snapshot(), typed)] or None

    return Option(description, complete, find)


def standings_option(description: str, *, only_if_given: bool = False) -> Option:
    """Names a competition or a series."""
    series, competition = (
        series_option(description),
        competition_option(is_any, only_if_given=only_if_given),
    )

    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        assert series.complete and competition.complete
        first = (await series.complete(interaction, typed))[:MOST_SERIES_OFFERED]
        return first + await competition.complete(interaction, typed)

    async def find(
        contexts: list[LeagueContext], options: Options, name: str
    ) -> list[LeagueContext] | None:
        assert series.clue and competition.clue
        fitting = await series.clue(contexts, options, name)
        return fitting or await competition.clue(contexts, options, name)

    return Option(description, complete, find)


def title_option(description: str) -> Option:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        contexts = await contexts_meant(interaction)
        return choices([name for context in contexts for name in await _titles(context, typed)])

    async def find(
        contexts: list[LeagueContext], options: Options, name: str
    ) -> list[LeagueContext] | None:
        typed = options.get(name)
        return [context for context in contexts if await _titles(context, typed)] if typed else None

    return Option(description, complete, find)


async def _titles(context: LeagueContext, typed: str) -> list[str]:
    key, titles = name_key(typed), (await outline(context)).rules.titles
    return [title.name for title in titles if key in name_key(title.name) or key in title.key]


async def people_in(
    context: Context,
    *,
    names: str | None = None,
    pairings: str | None = None,
    placings: str | None = None,
    one: str | None = None,
) -> Mentioned:
    """Who is meant by each name in an organizer's lists."""
    context.require_organizer()  # before it costs any requests
    snapshot = await context.snapshot()
    known = snapshot.by_name
    typed = split_names(names or "", known) + ([one.strip()] if one else [])
    for pairs in split_pairings(pairings or "", known):
        typed += [name for pair in pairs for name in pair]
    typed += [placing.name for placing in split_placings(placings or "", known)]
    return await find_people(context.guild, snapshot, typed)
