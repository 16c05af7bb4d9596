"""A bracket, in pages that each fit a phone."""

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
    """Ties from top to bottom, as in a `Column` of the layout. None leaves a gap."""

    name: str
    ties: tuple[Tie | None, ...]


@dataclass(frozen=True)
class Page:
    rounds: tuple[Round, ...]
    extras: tuple[tuple[str, Tie], ...] = ()  # each under its heading, below the last round

    @property
    def ties(self) -> list[Tie]:
        in_rounds = [tie for round_ in self.rounds for tie in round_.ties if tie]
        return in_rounds + [tie for _, tie in self.extras]


def bracket_pages(rounds: Sequence[Round], extras: Sequence[tuple[str, Tie]] = ()) -> list[Page]:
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
    return [*map(Page, sections), Page(last, tuple(extras))]


def draw_bracket(title: str, subtitle: str, page: Page, footer: str = "") -> bytes:
    tree_height = max(len(round_.ties) for round_ in page.rounds) * _TIE_PITCH
    final_middle = tree_height - tree_height // (2 * len(page.rounds[-1].ties))
    extras_top, extra_pitch = final_middle + _TIE_PITCH // 2, _HEADING_HEIGHT + _TIE_HEIGHT
    height = max(tree_height, extras_top + len(page.extras) * extra_pitch)
    canvas = Canvas(title, subtitle, _HEADING_HEIGHT + height, footer)

    top = canvas.top + _HEADING_HEIGHT
    pitch = (theme.RIGHT - theme.LEFT + _GUTTER) // len(page.rounds)
    width = pitch - _GUTTER
    feeders: list[int | None] = []
    for column, round_ in enumerate(page.rounds):
        x = theme.LEFT + column * pitch
        canvas.text(x, top - _HEADING_HEIGHT // 2, round_.name, _HEADING, width)
        total = len(round_.ties)
        middles = [top + tree_height * (2 * n + 1) // (2 * total) for n in range(total)]
        for tie, middle in zip(round_.ties, middles, strict=True):
            if tie:
                _draw_tie(canvas, tie, x, middle - _TIE_HEIGHT // 2, width)
        for index, feeder in enumerate(feeders):
            if feeder is not None:
                _draw_join(canvas, x, feeder, middles[index * total // len(feeders)])
        feeders = [y if tie else None for tie, y in zip(round_.ties, middles, strict=True)]

    for index, (heading, tie) in enumerate(page.extras):
        x = theme.LEFT + (len(page.rounds) - 1) * pitch
        y = top + extras_top + index * extra_pitch + _HEADING_HEIGHT
        canvas.text(x, y - _HEADING_HEIGHT // 2, heading, _HEADING, width)
        _draw_tie(canvas, tie, x, y, width)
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


def _draw_join(canvas: Canvas, x: int, feeder: int, middle: int) -> None:
    half = _GUTTER // 2
    canvas.box(x - _GUTTER, feeder - 1, half, 2, theme.MUTED)
    canvas.box(x - half - 1, min(feeder, middle) - 1, 2, abs(feeder - middle) + 2, theme.MUTED)
    canvas.box(x - half, middle - 1, half, 2, theme.MUTED)
