"""Options that many commands share, with their autocompletion."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Literal, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.files.names import name_key
from bot.league import lookups, roster
from bot.league.choosing import leagues_of
from bot.league.results import describe
from bot.league.snapshot import Snapshot
from bot.league.times import zone_key, zone_names
from bot.rules.calendar import local
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN, Game
from bot.store.results import State
from bot.views.text import clip, with_names
from cogs.common import Interaction, call_of, guild_id_of

T = TypeVar("T")
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]

Outcome = Literal["win", "loss", "draw"]
OUTCOMES = {"win": WIN, "loss": LOSS, "draw": DRAW}

Name = app_commands.Range[str, 1, 100]
Short = app_commands.Range[str, 1, 60]
Reason = app_commands.Range[str, 1, 300]
MatchNumber = app_commands.Range[int, 1, 2**40]

SCORE_HELP = "The score, in either order: 3-1"
PLAYED_HELP = "When, if not just now: yesterday 20:00, 3h ago, 2026-03-01 19:30"


def option(name: str, description: str, complete: Completer) -> Callable[[T], T]:
    """Describes an option and completes it. Where the league is unclear, it offers nothing."""

    async def quietly(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        try:
            return (await complete(interaction, typed))[:25]
        except Refusal:
            return []

    def decorate(command: T) -> T:
        described = app_commands.describe(**{name: description})(command)
        return app_commands.autocomplete(**{name: quietly})(described)

    return decorate


def choices(names: Iterable[str]) -> list[Choice[Any]]:
    return [Choice(name=name, value=name) for name in names]


async def complete_league(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    known = await leagues_of(interaction.client.core, guild_id_of(interaction))
    return choices(each.name for each in known if name_key(typed) in name_key(each.name))


async def complete_player(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    call = await call_of(interaction, interaction.namespace.league)
    return choices(player.name for player in roster.matching(await call.snapshot(), typed)[:25])


async def complete_zone(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    wanted = zone_key(typed)
    found = (zone for zone in zone_names() if wanted in zone.lower() and zone[:4] != "Etc/")
    return choices(sorted(found, key=lambda zone: f"/{wanted}" not in zone.lower()))


league_option = option("league", "Which league, if not this channel's", complete_league)
zone_option = option("timezone", "The league's time zone: type a large city", complete_zone)


def player_option(name: str, description: str) -> Callable[[T], T]:
    return option(name, description, complete_player)


def match_option(*states: State, own: bool = False) -> Callable[[T], T]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        call = await call_of(interaction, interaction.namespace.league)
        games = await lookups.matches_to_pick(call, str(typed), states, own)
        snapshot = await call.snapshot()
        return [Choice(name=_label(snapshot, game), value=game.id) for game in games]

    return option("match", "The match: its number, or pick it from the list", complete)


def _label(snapshot: Snapshot, game: Game) -> str:
    """With the time, which tells a pair's games apart."""
    at = local(game.played_at, snapshot.zone)
    return f"{clip(with_names(snapshot, describe(game)), 85)} · {at.day} {at:%b %H:%M}"
