"""Which league a command means, where several share a channel.

A command's options give clues: a match number, a competition or a player that only some of the
leagues have. With no clue, it means the channel's current league.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.league.base.choosing import is_over, leagues_beside
from bot.league.base.context import LeagueContext
from bot.league.queue.lobby import has_member
from bot.league.queue.waiting import open_sizes
from bot.queries.suggestions import outline
from bot.rules.errors import Refusal
from bot.rules.rulebook import Rulebook
from cogs.base.groups import queue_group, team_group

Options = Mapping[str, Any]
# Gives the leagues that fit the option of this name, or None if it says nothing of the league.
Clue = Callable[[list[LeagueContext], Options, str], Awaitable[list[LeagueContext] | None]]

# These change nothing, so they show the likeliest league and never ask.
_LOOKUPS = {"fixtures", "standings", "seeds", "points", "rating", "history", "versus", "team show"}
# These clues rule leagues out, so they come before those that only make one likelier.
_FIRST = {"competition", "teammates", "also_against"}
# Commands that mean nothing without a certain part of the rules.
_NEEDS: dict[str, Callable[[Rulebook], object]] = {
    "booster deliver": lambda rules: rules.boosters,
    **dict.fromkeys(("points", "player deduct"), lambda rules: rules.points or rules.scoring),
    "player award": lambda rules: rules.scoring,
    "titles": lambda rules: rules.titles,
}


class WhichLeague(Refusal):
    def __init__(self, contexts: list[LeagueContext]) -> None:
        names = ", ".join(context.league.name for context in contexts)
        super().__init__(f"Which league? Add the league option: {names}.")
        self.contexts = contexts


async def leagues_where(
    contexts: list[LeagueContext], fits: Callable[[LeagueContext], Awaitable[object]]
) -> list[LeagueContext]:
    return [context for context in contexts if await fits(context)]


async def candidates(current: LeagueContext, command: Any) -> list[LeagueContext]:
    """The current league, then the others of its channel in which the member may run this."""
    others = await leagues_beside(current.services, current.league)
    contexts = [current, *(replace(current, league=league) for league in others)]
    if command.parent is team_group:
        return [each for each in contexts if (await outline(each)).rules.has_teams] or [current]
    if command.parent is queue_group:
        return contexts if command.name == "open" else await _with_queues(contexts)
    if command.parent:  # every command in another group is for organizers
        return [context for context in contexts if context.is_organizer] or [current]
    return contexts


async def _with_queues(contexts: list[LeagueContext]) -> list[LeagueContext]:
    """The league in which the member waits or plays, and then those with an open queue."""
    if len(contexts) == 1:
        return contexts
    own = await leagues_where(contexts, lambda each: has_member(each, each.actor.user_id))
    others = await leagues_where([each for each in contexts if each not in own], open_sizes)
    return own + others or contexts


async def not_over(contexts: list[LeagueContext]) -> list[LeagueContext]:
    """Leaves out events that are long over, unless there is nothing else."""
    return [each for each in contexts if not await is_over(each.services, each.league)] or contexts


async def league_meant(current: LeagueContext, command: Any, options: Options) -> LeagueContext:
    """Raises `WhichLeague` if the clues fit several."""
    contexts, has_clue = await candidates(current, command), False
    if len(contexts) == 1:
        return contexts[0]
    if needs := _NEEDS.get(command.qualified_name):
        contexts = [each for each in contexts if needs((await each.snapshot()).rules)] or contexts
    clues = command.extras["clues"]
    # Beside a match number, the other options say what the match should become.
    names = ["match"] if "match" in options else sorted(clues, key=lambda n: n not in _FIRST)
    for name in names:
        if (fitting := await clues[name](contexts, options, name)) is not None:
            # If none fits, the likeliest league says what is wrong.
            contexts, has_clue = fitting or contexts[:1], True
    if not has_clue:
        return contexts[0]
    contexts = await not_over(contexts)
    if len(contexts) > 1 and command.qualified_name not in _LOOKUPS:
        raise WhichLeague(contexts)
    return contexts[0]
