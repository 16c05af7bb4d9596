"""How a bracket is laid out, for any front end that draws one."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.competitions.fixtures import Fixture


class Column(NamedTuple):
    """One round. Its slots are spread evenly from top to bottom, and None is an empty one."""

    name: str
    slots: tuple[Fixture | None, ...]


class Tree(NamedTuple):
    """Rounds from left to right.

    Where a column has half the slots of the one before, the winners of slots 0 and 1 go to its
    slot 0. Where it has as many, each winner goes straight across.
    """

    name: str  # empty for a stage's only tree
    columns: tuple[Column, ...]
    extras: tuple[Fixture, ...] = ()  # drawn under the last column: a third-place game, say


def column_of(ties: Sequence[Fixture], slots: int) -> Column:
    by_position = {tie.id.position: tie for tie in ties}
    return Column(ties[0].round_name, tuple(map(by_position.get, range(slots))))
