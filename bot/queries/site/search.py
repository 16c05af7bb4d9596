"""Finds players by part of a name."""

from collections.abc import Iterable

from anyascii import anyascii

from bot.files.names import name_key
from bot.league.base.snapshot import Snapshot


def players_named(snapshot: Snapshot, players: Iterable[int], search: str) -> set[int]:
    """Accents may be left out, so that zoe finds Zoë. An empty search finds everyone."""
    wanted, plain = name_key(search), plain_name(search)
    if not wanted:
        return set(players)
    names = ((player, snapshot.name(player)) for player in players)
    return {
        player
        for player, name in names
        if wanted in name_key(name) or (plain and plain in plain_name(name))
    }


def plain_name(name: str) -> str:
    return anyascii(name).lower().replace(" ", "")
