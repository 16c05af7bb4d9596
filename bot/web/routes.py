"""Makes a page of a function.

    @page("players/{player}")
    def player(visit: Visit, player: int, season: int = 0) -> Content:

A parameter comes from the path, where it is a number, or else from the query. It is an int, a str
or a bool, which is true if the query names it. The rest of a query is ignored.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.web.responses import Content

LONGEST_TEXT = 100
_NUMBER = "[0-9]{1,12}"

Show = Callable[..., Content]
# Takes the store, the snapshot, the time and the page's arguments, and gives nothing private.
Reads = Callable[..., Awaitable[object]]
Arguments = tuple[tuple[str, int | str | bool], ...]


class Tab(NamedTuple):
    """A page's link in the bar at the top."""

    order: int
    label: str
    is_shown: Callable[[Snapshot], bool] = lambda snapshot: True


@dataclass(frozen=True, eq=False)
class Route:
    path: str
    show: Show
    tab: Tab | None
    reads: Reads | None
    pattern: re.Pattern[str]
    kinds: dict[str, type]  # of the parameters

    def arguments(self, given: Mapping[str, str]) -> Arguments:
        return tuple(
            (name, _read(name, kind, given[name]))
            for name, kind in self.kinds.items()
            if name in given and (given[name] or kind is bool)
        )


ROUTES: list[Route] = []


def page(path: str, tab: Tab | None = None, reads: Reads | None = None) -> Callable[[Show], Show]:
    """`path` is under the league's address. The function runs in a thread, and is cached."""

    def register(show: Show) -> Show:
        pattern = re.sub(r"\\\{(\w+)\\\}", rf"(?P<\1>{_NUMBER})", re.escape(path))
        _, *parameters = inspect.signature(show).parameters.values()
        kinds = {each.name: each.annotation for each in parameters}
        ROUTES.append(Route(path, show, tab, reads, re.compile(pattern), kinds))
        return show

    return register


def find_route(path: str, query: Mapping[str, str]) -> tuple[Route, Arguments]:
    for route in ROUTES:
        if found := route.pattern.fullmatch(path.removesuffix("/")):
            given = {**query, **found.groupdict()}
            return route, route.arguments(given) if given else ()
    raise Refusal("This league has no such page.")


def tabs(snapshot: Snapshot) -> list[tuple[str, str]]:
    """Each tab's path and label, in order."""
    found = sorted((route.tab, route.path) for route in ROUTES if route.tab)
    return [(path, tab.label) for tab, path in found if tab.is_shown(snapshot)]


def _read(name: str, kind: type, text: str) -> int | str | bool:
    if kind is int and not re.fullmatch(_NUMBER, text):
        raise Refusal(f"In this address, {name} must be a whole number.")
    return int(text) if kind is int else True if kind is bool else text[:LONGEST_TEXT]
