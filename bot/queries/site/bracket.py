"""A bracket in parts that each fit a page."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.rules.competitions.brackets import Bracket
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.layout import Column, Tree
from bot.rules.competitions.stages import StageState

SECTION_TIES = 16  # in a section's first round
LAST_ROUNDS_TIES = 8  # in the first of the last rounds


class Part(NamedTuple):
    trees: list[Tree]
    is_last_rounds: bool = False  # where the sections meet

    def ties(self) -> Iterator[Fixture]:
        for tree in self.trees:
            yield from (tie for column in tree.columns for tie in column.slots if tie)
            yield from tree.extras


def bracket_parts(stage: StageState) -> list[Part]:
    """The whole bracket, or its sections and then its last rounds. Empty for another stage."""
    rules = stage.definition
    if not (isinstance(rules, Bracket) and (trees := rules.trees(stage))):
        return []
    widest = len(trees[0].columns[0].slots)
    if widest <= SECTION_TIES:
        return [Part(_tidied(trees))]
    parts = [
        Part(_tidied([_section(tree, widest, top) for tree in trees]))
        for top in range(0, widest, SECTION_TIES)
    ]
    if widest // len(trees[0].columns[-1].slots) > SECTION_TIES:
        sections = len(parts)
        parts.append(Part(_tidied([_last_rounds(tree, sections) for tree in trees]), True))
    return [part for part in parts if part.trees]


def opening_part(parts: list[Part], players: Collection[int]) -> int:
    """From 1: where these players have come to, or else where the most is left to play."""

    def relevance(part: Part) -> tuple[int, int, bool]:
        ties = list(part.ties())
        own = (tie.id.round for tie in ties if any(each in players for each in tie.players))
        to_play = sum(tie.state is FixtureState.OPEN for tie in ties)
        has_begun = any(tie.players for tie in ties)
        return max(own, default=0), to_play, part.is_last_rounds and has_begun

    return parts.index(max(parts, key=relevance)) + 1 if parts else 1


def _section(tree: Tree, widest: int, top: int) -> Tree:
    """The ties that follow from SECTION_TIES of the first round's, starting at `top`."""
    columns = []
    for column in tree.columns:
        if (feeders := widest // len(column.slots)) <= SECTION_TIES:
            slots = column.slots[top // feeders : (top + SECTION_TIES) // feeders]
            columns.append(Column(column.name, slots))
    return Tree(tree.name, tuple(columns))


def _last_rounds(tree: Tree, sections: int) -> Tree:
    most = max(LAST_ROUNDS_TIES // 2 if tree.name else LAST_ROUNDS_TIES, sections // 2)
    return tree._replace(columns=tuple(each for each in tree.columns if len(each.slots) <= most))


def _tidied(trees: list[Tree]) -> list[Tree]:
    """Without the first round's byes, or the rounds at the start that have no tie."""
    tidied = []
    for tree in trees:
        columns = [
            Column(each.name, tuple(None if _is_first_bye(tie) else tie for tie in each.slots))
            for each in tree.columns
        ]
        while columns and not any(columns[0].slots):
            columns.pop(0)
        if columns:
            tidied.append(tree._replace(columns=tuple(columns)))
    return tidied


def _is_first_bye(tie: Fixture | None) -> bool:
    return tie is not None and tie.id.round == 1 and tie.state is FixtureState.BYE
