"""A round robin's results, each player against each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.views.pictures import theme
from bot.views.pictures.canvas import Canvas
from bot.views.pictures.text import CAPTION, Style

# With more players than this, the results go under each name and the rows are paged.
_MOST_BESIDE_NAMES = 20
_ROWS_PER_PAGE = 8
# With more than this, the rows close up.
_MOST_ROOMY = 10

_HEADING_HEIGHT = 44
_NAME_HEIGHT = 48
_GAME_HEIGHT = 32
_PADDING = 8
_GAP = 24  # between two tables
_ARROW_WIDTH = 28
_NAME_LEFT = theme.LEFT + 38
_POINTS_WIDTH = 70
_POINTS_LEFT = theme.RIGHT - _POINTS_WIDTH
_GRID_WIDTH = 360  # unless the cells would get too narrow
_LEAST_CELL_WIDTH = 25
_MOST_CELL_WIDTH = 60
_FILLS = {"win": theme.WIN_FILL, "draw": theme.RULE, "loss": theme.LOSS_FILL}


@dataclass(frozen=True)
class Cell:
    """One game from the row's side. The text is a character or two, such as 1, ½, 0, + or −."""

    text: str
    outcome: Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Row:
    """`games[n]` holds the games played against the player of row n, who is in place n + 1."""

    name: str
    points: str
    games: tuple[tuple[Cell, ...], ...]
    marked: bool = False
    move: Literal["up", "down"] | None = None


@dataclass(frozen=True)
class Page:
    rows: tuple[Row, ...]
    first_index: int
    legs: int
    heading: str = ""  # such as a group's name


@dataclass(frozen=True)
class _Layout:
    grid_left: int
    cell_width: int
    name_width: int
    row_height: int
    name_middle: int  # below the top of the row
    grid_top: int  # likewise


def cross_table_pages(rows: Sequence[Row], legs: int = 1) -> list[Page]:
    """`legs` is how often each pair meets. Every page shows all the opponents."""
    if not rows:
        return []
    legs = max(legs, *(len(games) for row in rows for games in row.games))
    pages = 1 if len(rows) <= _MOST_BESIDE_NAMES else math.ceil(len(rows) / _ROWS_PER_PAGE)
    size = math.ceil(len(rows) / pages)
    return [Page(tuple(rows[n : n + size]), n, legs) for n in range(0, len(rows), size)]


def draw_cross_table(
    title: str, subtitle: str, page: Page, footer: str = "", who: str = "Player"
) -> bytes:
    return draw_cross_tables(title, subtitle, [page], footer, who)


def draw_cross_tables(
    title: str, subtitle: str, pages: Sequence[Page], footer: str, who: str
) -> bytes:
    """One below another."""
    heights = [_height(page) + _GAP for page in pages]
    canvas = Canvas(title, subtitle, sum(heights) - _GAP, footer)
    for index, page in enumerate(pages):
        _draw_table(canvas, page, canvas.top + sum(heights[:index]), who)
    return canvas.png()


def _headings_height(players: int) -> int:
    """Column numbers that span the whole card need a line of their own."""
    return _HEADING_HEIGHT + (_GAME_HEIGHT if players > _MOST_BESIDE_NAMES else 0)


def _height(page: Page) -> int:
    players = len(page.rows[0].games)
    return _headings_height(players) + len(page.rows) * _lay_out(players, page.legs).row_height


def _draw_table(canvas: Canvas, page: Page, table_top: int, who: str) -> None:
    players = len(page.rows[0].games)
    layout, headings_height = _lay_out(players, page.legs), _headings_height(players)
    y = table_top + _HEADING_HEIGHT // 2
    if page.heading:
        canvas.text(theme.LEFT, y, page.heading, Style(28, theme.BLUE, bold=True))
    else:
        canvas.text(_NAME_LEFT, y, who, CAPTION)
    canvas.text(theme.RIGHT, y, "Pts", CAPTION, align="right")
    y = table_top + headings_height - _HEADING_HEIGHT // 2
    for opponent in range(players):
        x = layout.grid_left + opponent * layout.cell_width + layout.cell_width // 2
        canvas.number(x, y, str(opponent + 1), CAPTION, layout.cell_width - 4, "centre")

    for offset, row in enumerate(page.rows):
        top = table_top + headings_height + offset * layout.row_height
        index = page.first_index + offset
        canvas.row(top, layout.row_height, offset, row.marked)
        _draw_player(canvas, layout, row, index, top + layout.name_middle)
        _draw_games(canvas, layout, row, index, page.legs, top + layout.grid_top)


def _lay_out(players: int, legs: int) -> _Layout:
    grid_height = legs * _GAME_HEIGHT
    if players > _MOST_BESIDE_NAMES:
        return _Layout(
            grid_left=theme.LEFT,
            cell_width=(theme.RIGHT - theme.LEFT) // players,
            name_width=_POINTS_LEFT - _NAME_LEFT - _PADDING,
            row_height=_NAME_HEIGHT + grid_height + _PADDING,
            name_middle=_NAME_HEIGHT // 2,
            grid_top=_NAME_HEIGHT,
        )
    cell_width = min(max(_GRID_WIDTH // players, _LEAST_CELL_WIDTH), _MOST_CELL_WIDTH)
    grid_left = _POINTS_LEFT - players * cell_width
    row_height = max(_NAME_HEIGHT if players <= _MOST_ROOMY else 0, grid_height) + _PADDING
    return _Layout(
        grid_left=grid_left,
        cell_width=cell_width,
        name_width=grid_left - _NAME_LEFT - _PADDING,
        row_height=row_height,
        name_middle=row_height // 2,
        grid_top=(row_height - grid_height) // 2,
    )


def _draw_player(canvas: Canvas, layout: _Layout, row: Row, index: int, y: int) -> None:
    canvas.text(_NAME_LEFT - 12, y, str(index + 1), CAPTION, align="right")
    name_width = layout.name_width - (_ARROW_WIDTH if row.move else 0)
    canvas.name(_NAME_LEFT, y, row.name, Style(28, bold=row.marked), name_width)
    if row.move:
        x, is_up = _NAME_LEFT + name_width + _ARROW_WIDTH // 2, row.move == "up"
        canvas.arrow(x, y, theme.GREEN if is_up else theme.RED, is_up)
    points_style = Style(28, bold=True)
    canvas.number(theme.RIGHT, y, row.points, points_style, _POINTS_WIDTH - 10, "right")


def _draw_games(canvas: Canvas, layout: _Layout, row: Row, index: int, legs: int, top: int) -> None:
    width = layout.cell_width - 2
    style = Style(24, bold=True)
    for opponent, games in enumerate(row.games):
        x = layout.grid_left + opponent * layout.cell_width + 1
        if opponent == index:
            bottom = top + legs * _GAME_HEIGHT
            canvas.line([(x + 6, top + 6), (x + width - 6, bottom - 8)], theme.MUTED, width=2)
            continue
        for leg in range(legs):
            y = top + leg * _GAME_HEIGHT
            fill = _FILLS[games[leg].outcome] if leg < len(games) else theme.PANEL
            canvas.box(x, y, width, _GAME_HEIGHT - 2, fill, radius=4)
            if leg < len(games):
                middle = y + _GAME_HEIGHT // 2 - 1
                canvas.number(x + width // 2, middle, games[leg].text, style, width, "centre")
