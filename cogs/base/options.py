"""Options that many commands share, with their autocompletion."""

import re
from collections.abc import Callable, Coroutine, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated, Any, Literal

from discord import app_commands
from discord.app_commands import Choice

from bot.files.names import name_key
from bot.league.base import enrolment
from bot.league.base.choosing import leagues_of
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.times import zone_key, zone_names
from bot.league.base.workers import compute
from bot.queries import suggestions
from bot.queries.base import LeagueInfo
from bot.queries.results.match import find_result
from bot.rules.audit import game_params
from bot.rules.calendar import local
from bot.rules.game import DRAW, LOSS, WIN, Game
from bot.store.results import State
from bot.views.log import log_detail
from bot.views.text import clip
from cogs.base.common import Interaction, context_of, guild_id_of
from cogs.base.which_league import Clue, Options, candidates, leagues_where, not_over

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]

Outcome = Literal["win", "loss", "draw"]
OUTCOMES = {"win": WIN, "loss": LOSS, "draw": DRAW}

Name = app_commands.Range[str, 1, 100]
Short = app_commands.Range[str, 1, 60]
Reason = app_commands.Range[str, 1, 300]
MatchNumber = app_commands.Range[int, 1, 2**40]

SCORE_HELP = "The score, in either order: 3-1"
REASON_HELP = "Why: it goes in the log"

Score = Annotated[Short | None, SCORE_HELP]
Played = Annotated[Short | None, "When, if not just now: yesterday 20:00, 3h ago, 2026-03-01 19:30"]
Why = Annotated[Reason | None, REASON_HELP]


@dataclass(frozen=True, eq=False)
class Option:
    """What an option has besides its type, where that is more than a description."""

    description: str
    complete: Completer | None = None
    clue: Clue | None = None  # to which league is meant
    choices: Sequence[Choice[str]] = ()


def choices(names: Iterable[str]) -> list[Choice[Any]]:
    return [Choice(name=name, value=name) for name in dict.fromkeys(names)]


async def contexts_meant(interaction: Interaction) -> list[LeagueContext]:
    """For autocomplete: every league that the command could mean."""
    named = interaction.namespace.league
    context = await context_of(interaction, named)
    return [context] if named else await not_over(await candidates(context, interaction.command))


async def complete_league(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    known = await leagues_of(interaction.client.services, guild_id_of(interaction))
    return choices(each.name for each in known if name_key(typed) in name_key(each.name))


async def complete_player(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    found = []
    for context in await contexts_meant(interaction):
        found += (await compute(enrolment.matching, await suggestions.outline(context), typed))[:25]
    return choices(player.name for player in found)


async def complete_zone(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    wanted = zone_key(typed)
    found = (zone for zone in zone_names() if wanted in zone.lower() and zone[:4] != "Etc/")
    return choices(sorted(found, key=lambda zone: f"/{wanted}" not in zone.lower()))


LeagueName = Annotated[str | None, Option("Which league, if not this channel's", complete_league)]
Zone = Annotated[Short | None, Option("The league's time zone: type a large city", complete_zone)]


def player_option(description: str, *, may_be_new: bool = False) -> Option:
    """`may_be_new` is for a command that signs a member up, which any league could do."""

    async def find(
        contexts: list[LeagueContext], options: Options, name: str
    ) -> list[LeagueContext] | None:
        if name not in options or (may_be_new and "<@" in options[name]):
            return None
        fitting = await leagues_where(contexts, lambda context: _has_player(context, options[name]))
        if may_be_new:
            return contexts[:1] if contexts[0] in fitting else [contexts[0], *fitting]
        # The option may hold something other than one name, such as a list.
        return fitting or None

    return Option(description, complete_player, find)


def match_option(*states: State, own: bool = False) -> Option:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        contexts, lists = await contexts_meant(interaction), []
        for context in contexts:
            snapshot = await suggestions.outline(context)
            games = await suggestions.matches_to_pick(context, snapshot, str(typed), states, own)
            lists.append(
                [Choice(name=_label(snapshot, g, len(contexts) > 1), value=g.id) for g in games]
            )
        # In turns, so that a busy league doesn't crowd out the others.
        return [choice for turn in zip_longest(*lists) for choice in turn if choice]

    async def find(
        contexts: list[LeagueContext], options: Options, name: str
    ) -> list[LeagueContext] | None:
        number = options.get(name)
        if number is None and not own:
            return None
        fitting = await leagues_where(
            contexts, lambda context: suggestions.can_pick(context, number, states, own)
        )
        if fitting or number is None:
            return fitting
        return (await leagues_where(contexts, lambda context: find_result(context, number)))[:1]

    return Option("The match: its number, or pick it from the list", complete, find)


async def _has_player(context: LeagueContext, typed: str) -> bool:
    snapshot = await suggestions.outline(context)
    if mention := re.fullmatch(r"<@!?(\d{1,20})>", typed.strip()):
        return int(mention[1]) in snapshot.by_user
    return any(name_key(n) in snapshot.by_name for n in (typed, typed.strip().removeprefix("@")))


def _label(snapshot: Snapshot, game: Game, with_league: bool) -> str:
    """A match in a list of choices, with its time, which tells a pair's games apart."""
    at = local(game.played_at, snapshot.zone)
    league = f"{clip(snapshot.league.name, 24)}: " if with_league else ""
    summary = log_detail(LeagueInfo.of(snapshot), "report", game_params(game))
    return f"{clip(league + summary, 85)} · {at.day} {at:%b %H:%M}"
