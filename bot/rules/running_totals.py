"""Totals over a season's games that need only the new games when some are added."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from bot.rules.game import Game

T = TypeVar("T")


class RunningTotals:
    """Passed from each version of a season to the next."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[list[Game], Any]] = {}

    def over(
        self, key: Hashable, games: list[Game], empty: T, plus: Callable[[T, list[Game]], T]
    ) -> T:
        """`plus` gives a total with more games in it, and must leave the old one unchanged."""
        counted, known = self._known.get(key, ([], empty))
        if counted != games[: len(counted)]:
            counted, known = [], empty
        total = plus(known, games[len(counted) :])
        self._known[key] = games, total
        return total
