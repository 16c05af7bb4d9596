"""A ladder, climbing from its first game at the bottom to the title match at the top."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.views.pictures import theme
from bot.views.pictures.canvas import Canvas
from bot.views.pictures.text import CAPTION, Style
from bot.views.pictures.ties import SIDE_HEIGHT, Tie, draw_side

_RUNGS_PER_PAGE = 12
_LABEL_WIDTH = 104
_ARROW_HEIGHT = 18
_RUNG_HEIGHT = SIDE_HEIGHT + _ARROW_HEIGHT
_TITLE_MATCH_HEIGHT = 116
_VERSUS_WIDTH = 32


@dataclass(frozen=True)
class Rung:
    label: str
    tie: Tie


@dataclass(frozen=True)
class Page:
    rungs: tuple[Rung, ...]
    title_match: Rung | None = None


def ladder_pages(rungs: Sequence[Rung], title_match: Rung | None = None) -> list[Page]:
    """Rungs come in playing order. The first page is the top of the ladder."""
    stops = range(len(rungs), 0, -_RUNGS_PER_PAGE)
    top, *lower = [tuple(rungs[max(stop - _RUNGS_PER_PAGE, 0) : stop]) for stop in stops] or [()]
    return [Page(top, title_match), *map(Page, lower)]


def draw_ladder(title: str, subtitle: str, page: Page, footer: str = "") -> bytes:
    head = _TITLE_MATCH_HEIGHT if page.title_match else 0
    canvas = Canvas(title, subtitle, head + len(page.rungs) * _RUNG_HEIGHT, footer)
    if page.title_match:
        _draw_title_match(canvas, page.title_match)

    left = theme.LEFT + _LABEL_WIDTH + 8
    for index, rung in enumerate(reversed(page.rungs)):
        y = canvas.top + head + index * _RUNG_HEIGHT + _ARROW_HEIGHT
        if index or page.title_match:
            canvas.arrow((left + theme.RIGHT) // 2, y - _ARROW_HEIGHT // 2 + 2, theme.RULE)
        canvas.number(theme.LEFT, y + SIDE_HEIGHT // 2, rung.label, CAPTION, _LABEL_WIDTH, "left")
        _draw_pair(canvas, rung.tie, left, theme.RIGHT, y)
    return canvas.png()


def _draw_title_match(canvas: Canvas, match: Rung) -> None:
    width = theme.RIGHT - theme.LEFT
    canvas.box(theme.LEFT, canvas.top + 4, width, _TITLE_MATCH_HEIGHT - 6, theme.GOLD_FILL, 10)
    style = Style(theme.MEDIUM, theme.GOLD, bold=True)
    canvas.text(theme.WIDTH // 2, canvas.top + 30, match.label, style, width - 24, "centre")
    _draw_pair(canvas, match.tie, theme.LEFT + 12, theme.RIGHT - 12, canvas.top + 56)


def _draw_pair(canvas: Canvas, tie: Tie, left: int, right: int, y: int) -> None:
    width = (right - left - _VERSUS_WIDTH) // 2
    draw_side(canvas, tie.first, left, y, width)
    canvas.text((left + right) // 2, y + SIDE_HEIGHT // 2, "v", CAPTION, align="centre")
    draw_side(canvas, tie.second, right - width, y, width)
