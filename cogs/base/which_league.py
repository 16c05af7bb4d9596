"""Which league a command means, where several share a channel.

A command's options give clues: a match number, a competition or a player that only some of the
leagues have. With no clue, it means the channel's current league.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from bot.league.base.choosing import is_over, leagues_beside
from bot.league.base.context import LeagueContext
from bot.rules.errors import Refusal
from bot.rules.rulebook import Rulebook

T = TypeVar("T")
Options = Mapping[str, Any]
# Gives the leagues that fit the command's options, or None if the options say nothing.
Clue = Callable[[list[LeagueContext], Options], Awaitable[list[LeagueContext] | None]]

# By a command's function, then by option.
_CLUES: dict[object, dict[str, Clue]] = defaultdict(dict)
# A wrong guess costs these nothing, so they show the likeliest league and never ask.
_LOOKUPS = {"fixtures", "seeds", "points", "rating", "history", "versus"}
# Commands that mean nothing without a certain part of the rules.
_NEEDS: dict[str, Callable[[Rulebook], object]] = {
    "booster deliver": lambda rules: rules.boosters,
    **dict.fromkeys(("points", "player deduct"), lambda rules: rules.points),
    "titles": lambda rules: rules.titles,
}


class WhichLeague(Refusal):
    def __init__(self, calls: list[LeagueContext]) -> None:
        names = ", ".join(context.league.name for context in calls)
        super().__init__(f"Which league? Add the league option: {names}.")
        self.calls = calls


def clue(option: str, find: Clue) -> Callable[[T], T]:
    def register(function: T) -> T:
        _CLUES[function][option] = find
        return function

    return register


async def those(
    calls: list[LeagueContext], fits: Callable[[LeagueContext], Awaitable[object]]
) -> list[LeagueContext]:
    return [context for context in calls if await fits(context)]


async def candidates(current: LeagueContext, command: Any) -> list[LeagueContext]:
    """The current league, then the others of its channel in which the member may run this."""
    others = await leagues_beside(current.services, current.league)
    calls = [current, *(replace(current, league=league) for league in others)]
    if command.parent:  # every command in a group is for organizers
        return [context for context in calls if context.is_organizer] or [current]
    return calls


async def not_over(calls: list[LeagueContext]) -> list[LeagueContext]:
    """Leaves out events that are long over, unless there is nothing else."""
    return [
        context for context in calls if not await is_over(context.services, context.league)
    ] or calls


async def league_meant(current: LeagueContext, command: Any, options: Options) -> LeagueContext:
    """Raises `WhichLeague` if the clues fit several."""
    calls, has_clue = await candidates(current, command), False
    if len(calls) == 1:
        return calls[0]
    if needs := _NEEDS.get(command.qualified_name):
        calls = [context for context in calls if needs((await context.snapshot()).rules)] or calls
    clues = _CLUES[command.callback]
    # Beside a match number, the other options say what the match should become.
    names = ["match"] if "match" in options else sorted(clues, key=lambda n: n != "competition")
    for name in names:
        if (fitting := await clues[name](calls, options)) is not None:
            # If none fits, the likeliest league says what is wrong.
            calls, has_clue = fitting or calls[:1], True
    if not has_clue:
        return calls[0]
    calls = await not_over(calls)
    if len(calls) > 1 and command.qualified_name not in _LOOKUPS:
        raise WhichLeague(calls)
    return calls[0]
