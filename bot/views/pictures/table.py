"""A table: a league's, or a competition's with its groups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from bot.views.pictures import theme
from bot.views.pictures.canvas import Canvas
from bot.views.pictures.spelling import readable
from bot.views.pictures.text import CAPTION, Style, measure, wrap

_HEADING_HEIGHT = 36
_ROW_HEIGHT = 48
_NOTE_HEIGHT = 34
_GROUP_HEIGHT = 52
_EMPTY_HEIGHT = 140
_GAP = 20
_MOVEMENT_WIDTH = 52
_SIGN_WIDTH = 24
_LEAST_NAME_WIDTH = 230
_MOST_RANK_WIDTH = 84

_RANK = Style(28, theme.MUTED, bold=True)
_NOTE = Style(30, theme.GOLD)
_GROUP = Style(30, theme.BLUE, bold=True)
_CELL_STYLES = {
    "main": Style(theme.BODY, bold=True),
    "plain": Style(28, theme.MUTED),
    "red": Style(28, theme.RED),
}


@dataclass(frozen=True)
class Column:
    heading: str
    style: Literal["main", "plain", "red"] = "plain"


@dataclass(frozen=True)
class Line:
    rank: str
    name: str
    cells: tuple[str, ...]
    movement: int | None = None  # places gained since the last post
    is_new: bool = False
    marked: bool = False
    note: str = ""
    group: str = ""  # a heading, drawn above the first line that has it
    sign: Literal["up", "down", "through", "out"] | None = None  # in place of the movement
    underlined: int | None = None  # the index of a cell


@dataclass(frozen=True)
class _PlacedColumn:
    heading: str
    style: Style
    right: int
    width: int


@dataclass(frozen=True)
class _Layout:
    rank_width: int
    name_left: int
    name_width: int
    columns: list[_PlacedColumn]


def draw_table(
    title: str,
    subtitle: str,
    columns: Sequence[Column],
    lines: Sequence[Line],
    footer: str = "",
    who: str = "Player",
) -> bytes:
    if not lines:
        canvas = Canvas(title, subtitle, _EMPTY_HEIGHT, footer)
        canvas.row(canvas.top, _EMPTY_HEIGHT, index=0, marked=False)
        middle = canvas.top + _EMPTY_HEIGHT // 2
        style = Style(theme.BODY, theme.MUTED)
        canvas.text(theme.WIDTH // 2, middle, "Nobody is on the table yet", style, align="centre")
        return canvas.png()

    layout = _lay_out(columns, lines)
    heights = [_ROW_HEIGHT + _NOTE_HEIGHT * len(_notes(layout, line)) for line in lines]
    heading_height = _GROUP_HEIGHT if lines[0].group else _HEADING_HEIGHT
    headings = heading_height * len({line.group for line in lines})
    canvas = Canvas(title, subtitle, headings + sum(heights), footer)
    top = canvas.top
    for group, members in groupby(zip(lines, heights, strict=True), lambda each: each[0].group):
        top += heading_height
        _draw_headings(canvas, layout, who, group, top - _HEADING_HEIGHT // 2)
        for index, (line, height) in enumerate(members):
            canvas.row(top, height, index, line.marked)
            _draw_line(canvas, layout, line, top)
            top += height
    return canvas.png()


def _notes(layout: _Layout, line: Line) -> list[str]:
    """The note runs under the numbers, so that a holder of several titles has room for them."""
    return wrap(readable(line.note), _NOTE, theme.RIGHT - layout.name_left, most_lines=3)


def _lay_out(columns: Sequence[Column], lines: Sequence[Line]) -> _Layout:
    """Numbers take the room they need and names the rest, until names would get too little."""
    rank_width = min(max(measure(line.rank, _RANK) for line in lines), _MOST_RANK_WIDTH)
    name_left = theme.LEFT + rank_width + _GAP
    if any(line.movement or line.is_new for line in lines):
        name_left += _MOVEMENT_WIDTH + _GAP // 2
    elif any(line.sign for line in lines):
        name_left += _SIGN_WIDTH

    wanted = [_wanted_width(column, index, lines) for index, column in enumerate(columns)]
    room = theme.RIGHT - name_left - _LEAST_NAME_WIDTH - _GAP * len(columns)
    scale = min(1.0, room / max(sum(wanted), 1))

    placed: list[_PlacedColumn] = []
    right = theme.RIGHT
    for column, wanted_width in zip(reversed(columns), reversed(wanted), strict=True):
        style = _CELL_STYLES[column.style]
        style = replace(style, size=max(theme.SMALL, int(style.size * scale) // 2 * 2))
        width = int(wanted_width * scale)
        placed.insert(0, _PlacedColumn(column.heading, style, right, width))
        right -= width + _GAP
    return _Layout(rank_width, name_left, right - name_left, placed)


def _wanted_width(column: Column, index: int, lines: Sequence[Line]) -> int:
    cells = (measure(line.cells[index], _CELL_STYLES[column.style]) for line in lines)
    return min(max(measure(column.heading, CAPTION), *cells), theme.WIDTH // 3)


def _draw_headings(canvas: Canvas, layout: _Layout, who: str, group: str, y: int) -> None:
    if group:
        canvas.text(theme.LEFT, y - 2, group, _GROUP, layout.name_width)
    else:
        canvas.text(layout.name_left, y, who, CAPTION)
    for column in layout.columns:
        style = replace(CAPTION, colour=column.style.colour)
        canvas.number(column.right, y, column.heading, style, column.width, "right")


def _draw_line(canvas: Canvas, layout: _Layout, line: Line, top: int) -> None:
    y = top + _ROW_HEIGHT // 2
    rank_style = replace(_RANK, colour=theme.GOLD) if line.rank.strip("=.") == "1" else _RANK
    rank_right = theme.LEFT + layout.rank_width
    canvas.number(rank_right, y, line.rank, rank_style, layout.rank_width, "right")
    _draw_movement(canvas, line, rank_right + _GAP * 2 // 3, y)
    _draw_sign(canvas, line, rank_right + (_GAP + _SIGN_WIDTH) // 2, y)
    name_style = Style(theme.BODY, theme.MUTED if line.sign == "out" else theme.INK, line.marked)
    canvas.name(layout.name_left, y, line.name, name_style, layout.name_width)
    for index, (column, cell) in enumerate(zip(layout.columns, line.cells, strict=True)):
        style = column.style
        if index == line.underlined:
            style = replace(style, colour=theme.GOLD)
            width = min(measure(cell, style), column.width)
            canvas.box(column.right - width, y + 16, width, 3, theme.GOLD)
        canvas.number(column.right, y, cell, style, column.width, "right")
    for number, note in enumerate(_notes(layout, line), 1):
        middle = y + 4 + number * _NOTE_HEIGHT
        canvas.text(layout.name_left, middle, note, _NOTE, theme.RIGHT - layout.name_left)


def _draw_sign(canvas: Canvas, line: Line, x: int, y: int) -> None:
    if line.sign == "through":
        canvas.dot(x, y, 8, theme.GREEN)
    elif line.sign == "out":
        for slope in 7, -7:
            canvas.line([(x - 7, y - slope), (x + 7, y + slope)], theme.MUTED, 3)
    elif line.sign:
        canvas.arrow(x, y, theme.GREEN if line.sign == "up" else theme.RED, line.sign == "up")


def _draw_movement(canvas: Canvas, line: Line, left: int, y: int) -> None:
    if line.is_new:
        style = Style(theme.SMALL, theme.BLUE, bold=True)
        canvas.number(left, y, "new", style, _MOVEMENT_WIDTH, "left")
    elif line.movement:
        up = line.movement > 0
        style = Style(theme.SMALL, theme.GREEN if up else theme.RED, bold=True)
        canvas.arrow(left + 9, y, style.colour, up)
        canvas.number(left + 21, y, str(abs(line.movement)), style, _MOVEMENT_WIDTH - 19, "left")
