"""Where a bracket's ties and lines go, in the pixels of an SVG."""

import unicodedata
from typing import NamedTuple

from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.layout import Tree

WIDTH, ROW = 176, 26  # of a tie, and of each of its two seats
GAP_ACROSS, GAP_DOWN = 24, 12
HEADING = 28
NAME_LETTERS = 16


class Placed(NamedTuple):
    x: int
    y: int
    tie: Fixture


class Heading(NamedTuple):
    x: int
    y: int
    name: str


class Layout(NamedTuple):
    width: int
    height: int
    headings: list[Heading]
    ties: list[Placed]
    lines: str  # a path


def lay_out(tree: Tree) -> Layout:
    """A grand final follows the last round, and a third-place game goes under it."""
    columns = [(each.name, each.slots) for each in tree.columns]
    columns += [(tie.round_name, (tie,)) for tie in tree.extras if not tie.third_place]
    height = len(columns[0][1]) * (2 * ROW + GAP_DOWN)
    headings, lines = [], []
    ties: list[Placed] = []
    before: list[Placed | None] = []
    for index, (name, slots) in enumerate(columns):
        x, pitch = index * (WIDTH + GAP_ACROSS), height // len(slots)
        headings.append(Heading(x, HEADING, name))
        placed = [
            Placed(x, HEADING + slot * pitch + pitch // 2 - ROW, tie) if tie else None
            for slot, tie in enumerate(slots)
        ]
        for slot, source in enumerate(before):
            if source and (target := placed[slot * len(slots) // len(before)]):
                lines.append(_line(source, target))
        ties += filter(None, placed)
        before = placed
    for tie in (each for each in tree.extras if each.third_place):
        x, y = ties[-1].x, ties[-1].y + 2 * ROW + HEADING + GAP_DOWN
        headings.append(Heading(x, y - GAP_DOWN // 2, tie.round_name))
        ties.append(Placed(x, y, tie))
    width = len(columns) * (WIDTH + GAP_ACROSS) - GAP_ACROSS
    bottom = max(each.y for each in ties) + 2 * ROW
    return Layout(width, bottom, headings, ties, "".join(lines))


def shortened(name: str) -> str:
    """About as much as a seat has room for. SVG has no ellipsis of its own."""
    used = 0.0
    for index, letter in enumerate(name):
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MW":
            used += 1.9
        elif not unicodedata.combining(letter):
            used += 1.3 if letter.isupper() else 0.6 if letter in " .,'fijlrt" else 1
        if used > NAME_LETTERS:
            return f"{name[: index - 1].rstrip()}…"
    return name


def _line(source: Placed, target: Placed) -> str:
    half = GAP_ACROSS // 2
    return f"M{source.x + WIDTH} {source.y + ROW}h{half}V{target.y + ROW}h{half}"
