"""The options that say who played a game, which players and organizers share."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from discord import app_commands

from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.name_lists import is_known
from bot.league.base.workers import compute
from bot.league.results.entries import EnteredSide, against
from bot.league.results.order import split_order, split_side
from bot.rules.errors import Refusal
from bot.rules.sides import check_shape
from cogs.base.common import Context
from cogs.base.members import find_people
from cogs.base.options import OUTCOMES, Option, Outcome
from cogs.base.which_league import Options

Names = app_commands.Range[str, 1, 1000]
Order = app_commands.Range[str, 1, 4000]
Scores = app_commands.Range[str, 1, 400]


async def _league_for_shape(
    contexts: list[LeagueContext], options: Options, name: str
) -> list[LeagueContext] | None:
    """The first of a channel's leagues whose rules take a game of this shape."""
    if name not in options:
        return None
    for context in contexts:
        snapshot = await context.snapshot()
        with suppress(Refusal):
            if name == "order":
                sides = await compute(split_order, options[name], snapshot.by_name)
                check_shape(snapshot.rules.results, [len(side.names) for side in sides])
            if name == "order" or not snapshot.rules.results.duels_only:
                return [context]
    return None


def shape_option(description: str) -> Option:
    return Option(description, clue=_league_for_shape)


BestFirst = Annotated[
    Order, shape_option("Best first: Ann, Bo = Cy, Di DNF. With teammates: Ann + Bo, Cy + Di")
]
ScoresInOrder = Annotated[Scores | None, "Each side's score, in the same order: 52, 40, 31"]


async def read_order(context: Context, typed: str) -> list[EnteredSide]:
    sides = await compute(split_order, typed, (await context.snapshot()).by_name)
    people = await _find(context, [name for side in sides for name in side.names])
    return [EnteredSide([people[n] for n in side.names], side.place, side.dnf) for side in sides]


async def read_side(context: Context, typed: str | None) -> list[Who] | None:
    """The people in a list of names. "none" is an empty list."""
    known = (await context.snapshot()).by_name
    if typed is None:
        return None
    if typed.strip().lower() == "none" and not is_known(typed, known):
        return []
    names = await compute(split_side, typed, known)
    people = await _find(context, names)
    return [people[name] for name in names]


async def read_against(
    context: Context,
    pair: Sequence[Who],
    result: Outcome,
    teammates: str | None,
    also_against: str | None,
) -> list[EnteredSide]:
    """The sides of a player and an opponent, each with any others."""
    own = [pair[0], *(await read_side(context, teammates) or [])]
    others = [pair[1], *(await read_side(context, also_against) or [])]
    return against((await context.snapshot()).rules.results, own, others, OUTCOMES[result])


async def _find(context: Context, names: list[str]) -> dict[str, Who]:
    """As `find_people`, and "me" is whoever typed it."""
    snapshot = await context.snapshot()
    own = [each for each in names if each.lower() == "me" and not is_known(each, snapshot.by_name)]
    people = await find_people(context.guild, snapshot, (n for n in names if n not in own))
    return people | dict.fromkeys(own, context.actor)
