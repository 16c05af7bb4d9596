"""A knockout bracket, in pages that each fit a phone."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.views.pictures import theme
from bot.views.pictures.canvas import Canvas
from bot.views.pictures.text import Style
from bot.views.pictures.ties import SIDE_HEIGHT, Tie, draw_side

_MOST_ROUNDS = 3
_MOST_TIES = 8
_HEADING_HEIGHT = 44
_TIE_HEIGHT = 2 * SIDE_HEIGHT + 2
_TIE_PITCH = _TIE_HEIGHT + 22
_GUTTER = 20
_HEADING = Style(theme.SMALL, theme.BLUE, bold=True)


@dataclass(frozen=True)
class Round:
    """Ties from top to bottom, byes included: ties 0 and 1 feed the next round's tie 0."""

    name: str
    ties: tuple[Tie, ...]


@dataclass(frozen=True)
class Page:
    rounds: tuple[Round, ...]
    third_place: Tie | None = None


def bracket_pages(rounds: Sequence[Round], third_place: Tie | None = None) -> list[Page]:
    """Sections of the early rounds from top to bottom, then the last three rounds."""
    if not rounds:
        return []
    closing = max(len(rounds) - _MOST_ROUNDS, 0)
    # An early page runs on into the closing rounds if it has room, to show where winners go.
    groups = [
        rounds[start : min(start + _MOST_ROUNDS, closing + 1)]
        for start in range(0, closing, _MOST_ROUNDS)
    ]
    *sections, last = [part for group in (*groups, rounds[closing:]) for part in _sections(group)]
    return [*map(Page, sections), Page(last, third_place)]


def draw_bracket(title: str, subtitle: str, page: Page, footer: str = "") -> bytes:
    tree_height = max(len(round_.ties) for round_ in page.rounds) * _TIE_PITCH
    final_middle = tree_height - tree_height // (2 * len(page.rounds[-1].ties))
    third_place_top = final_middle + _TIE_PITCH // 2 + _HEADING_HEIGHT
    height = max(tree_height, third_place_top + _TIE_HEIGHT) if page.third_place else tree_height
    canvas = Canvas(title, subtitle, _HEADING_HEIGHT + height, footer)

    top = canvas.top + _HEADING_HEIGHT
    pitch = (theme.RIGHT - theme.LEFT + _GUTTER) // len(page.rounds)
    width = pitch - _GUTTER
    feeders: list[int] = []
    for column, round_ in enumerate(page.rounds):
        x = theme.LEFT + column * pitch
        canvas.text(x, top - _HEADING_HEIGHT // 2, round_.name, _HEADING, width)
        total = len(round_.ties)
        middles = [top + tree_height * (2 * n + 1) // (2 * total) for n in range(total)]
        for tie, middle in zip(round_.ties, middles, strict=True):
            _draw_tie(canvas, tie, x, middle - _TIE_HEIGHT // 2, width)
        if len(feeders) == 2 * total:
            _draw_joins(canvas, x, feeders, middles)
        feeders = middles

    if page.third_place:
        x = theme.LEFT + (len(page.rounds) - 1) * pitch
        y = top + third_place_top
        canvas.text(x, y - _HEADING_HEIGHT // 2, "Third place", _HEADING, width)
        _draw_tie(canvas, page.third_place, x, y, width)
    return canvas.png()


def _sections(rounds: Sequence[Round]) -> list[tuple[Round, ...]]:
    """Slice the rounds across, keeping each tie with those that feed it."""
    total = len(rounds[0].ties)

    def part(round_: Round, start: int) -> Round:
        first, stop = (n * len(round_.ties) // total for n in (start, start + _MOST_TIES))
        return Round(round_.name, round_.ties[first:stop])

    return [
        tuple(part(round_, start) for round_ in rounds) for start in range(0, total, _MOST_TIES)
    ]


def _draw_tie(canvas: Canvas, tie: Tie, x: int, y: int, width: int) -> None:
    draw_side(canvas, tie.first, x, y, width)
    draw_side(canvas, tie.second, x, y + _TIE_HEIGHT - SIDE_HEIGHT, width)


def _draw_joins(canvas: Canvas, x: int, feeders: Sequence[int], middles: Sequence[int]) -> None:
    half = _GUTTER // 2
    for upper, lower, middle in zip(feeders[::2], feeders[1::2], middles, strict=True):
        canvas.box(x - _GUTTER, upper - 1, half, 2, theme.MUTED)
        canvas.box(x - _GUTTER, lower - 1, half, 2, theme.MUTED)
        canvas.box(x - half - 1, upper - 1, 2, lower - upper + 2, theme.MUTED)
        canvas.box(x - half, middle - 1, half, 2, theme.MUTED)
