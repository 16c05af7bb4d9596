"""One pairing of a bracket or a ladder, and how each side of it is drawn."""

from dataclasses import dataclass

from bot.views.pictures import theme
from bot.views.pictures.canvas import Canvas
from bot.views.pictures.text import CAPTION, Style, measure

SIDE_HEIGHT = 46
_PADDING = 10
_SEED_WIDTH = 26
_TICK_WIDTH = 24
_MOST_SCORE_WIDTH = 64


@dataclass(frozen=True)
class SeatLabel:
    name: str
    seed: int | None = None
    score: str = ""
    won: bool = False
    forfeited: bool = False
    marked: bool = False


@dataclass(frozen=True)
class Tie:
    """A side with no player is the words to show instead, such as "Bye"."""

    first: SeatLabel | str = "To be decided"
    second: SeatLabel | str = "To be decided"

    @property
    def waiting_to_play(self) -> list[SeatLabel]:
        """Both sides of a tie that is ready and undecided, or neither."""
        sides = [side for side in (self.first, self.second) if isinstance(side, SeatLabel)]
        return sides if len(sides) == 2 and not any(side.won for side in sides) else []


def draw_side(canvas: Canvas, side: SeatLabel | str, x: int, y: int, width: int) -> None:
    middle = y + SIDE_HEIGHT // 2
    left, right = x + _PADDING, x + width - _PADDING
    if isinstance(side, str):
        canvas.box(x, y, width, SIDE_HEIGHT, theme.STRIPE, radius=6)
        canvas.text(left, middle, side, CAPTION, right - left)
        return

    fill = theme.HIGHLIGHT if side.marked else theme.WIN_FILL if side.won else theme.PANEL
    canvas.box(x, y, width, SIDE_HEIGHT, fill, radius=6)
    if side.marked:
        canvas.box(x, y, 6, SIDE_HEIGHT, theme.BLUE)
    if side.seed is not None:
        canvas.number(left + _SEED_WIDTH // 2, middle, str(side.seed), CAPTION, 28, "centre")
        left += _SEED_WIDTH + 6

    score = "FF" if side.forfeited else side.score
    if score:
        style = Style(theme.MEDIUM, theme.RED if side.forfeited else theme.INK, bold=side.won)
        canvas.number(right, middle, score, style, _MOST_SCORE_WIDTH, "right")
        right -= min(measure(score, style), _MOST_SCORE_WIDTH) + 6
    if side.won:
        tick = [(right - 17, middle), (right - 11, middle + 7), (right - 1, middle - 8)]
        canvas.line(tick, theme.GREEN, width=4)
        right -= _TICK_WIDTH
    canvas.name(left, middle, side.name, Style(theme.MEDIUM), right - left)
