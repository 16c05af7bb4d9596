"""A rating over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from bot.rules.numbers import round_half_up
from bot.views.pictures import theme
from bot.views.pictures.axes import TimeAxis, time_axis, value_ticks
from bot.views.pictures.canvas import Canvas, Point
from bot.views.pictures.text import CAPTION, Style, measure

_KEY_HEIGHT = 72
_PLOT_HEIGHT = 340
_TICKS_HEIGHT = 40
_INSET = 14  # keeps the first and last dots inside the grid
_MOST_DOTS = 30


@dataclass(frozen=True)
class _Plot:
    left: int
    top: int
    low: float
    high: float

    @property
    def bottom(self) -> int:
        return self.top + _PLOT_HEIGHT

    def x(self, place: float) -> float:
        return self.left + _INSET + place * (theme.RIGHT - self.left - 2 * _INSET)

    def y(self, value: float) -> float:
        return self.bottom - (value - self.low) / (self.high - self.low) * _PLOT_HEIGHT

    def path(self, places: Sequence[float], values: Sequence[float]) -> list[Point]:
        return [(self.x(at), self.y(value)) for at, value in zip(places, values, strict=True)]


def draw_chart(
    title: str,
    points: Sequence[tuple[datetime, float]],
    baseline: float | None = None,
    decimals: int = 0,
    deviations: Sequence[float] = (),
    is_provisional: bool = False,
) -> bytes:
    """Times are labelled in their own zone. Points at one instant keep the order given.

    `deviations`, one for each point, are drawn as a band on both sides of the line.
    """
    if not points:
        canvas = Canvas(title, "", 120)
        style = Style(theme.BODY, theme.MUTED)
        canvas.text(theme.WIDTH // 2, canvas.top + 60, "No rated games yet", style, align="centre")
        return canvas.png()

    order = sorted(range(len(points)), key=lambda index: points[index][0].timestamp())
    values = [points[index][1] for index in order]
    axis = time_axis([points[index][0] for index in order])
    edges = [[points[i][1] + sign * deviations[i] for i in order] for sign in (1, -1) if deviations]
    shown = [*values, *chain(*edges), *([] if baseline is None else [baseline])]
    ticks = value_ticks(min(shown), max(shown), decimals)

    footer = "The band is the ±: the narrower it is, the surer the rating." if edges else ""
    canvas = Canvas(title, axis.caption, _KEY_HEIGHT + _PLOT_HEIGHT + _TICKS_HEIGHT, footer)
    label_width = max(measure(_format(tick, decimals), CAPTION) for tick in ticks)
    plot = _Plot(theme.LEFT + label_width + 12, canvas.top + _KEY_HEIGHT, ticks[0], ticks[-1])
    path = plot.path(axis.places, values)

    if edges:
        upper, lower = (plot.path(axis.places, edge) for edge in edges)
        canvas.area([*upper, *reversed(lower)], theme.BAND_FILL)
    else:
        canvas.area(
            [(path[0][0], plot.bottom), *path, (path[-1][0], plot.bottom)], theme.CHART_FILL
        )
    _draw_grid(canvas, plot, ticks, decimals)
    _draw_time_ticks(canvas, plot, axis)
    if baseline is not None:
        _draw_dashes(canvas, plot.left, theme.RIGHT, round(plot.y(baseline)))
    _draw_path(canvas, path, peak=path[values.index(max(values))])
    _draw_key(canvas, values, baseline, decimals, is_provisional)
    return canvas.png()


def _format(value: float, decimals: int) -> str:
    return f"{round_half_up(value, decimals):zf}".replace("-", "−")


def _draw_grid(canvas: Canvas, plot: _Plot, ticks: Sequence[float], decimals: int) -> None:
    for tick in ticks:
        y = round(plot.y(tick))
        canvas.box(plot.left, y, theme.RIGHT - plot.left, 1, theme.RULE)
        canvas.text(plot.left - 12, y, _format(tick, decimals), CAPTION, align="right")


def _draw_time_ticks(canvas: Canvas, plot: _Plot, axis: TimeAxis) -> None:
    free_from = 0
    for place, label in axis.ticks:
        x, width = round(plot.x(place)), measure(label, CAPTION)
        left = min(x - width // 2, theme.RIGHT - width)
        canvas.box(x - 1, plot.bottom, 2, 10, theme.RULE)
        if left >= free_from:
            canvas.text(left, plot.bottom + 28, label, CAPTION)
            free_from = left + width + 12


def _draw_dashes(canvas: Canvas, left: int, right: int, y: int) -> None:
    for x in range(left, right - 9, 18):
        canvas.box(x, y - 1, 10, 3, theme.MUTED)


def _draw_path(canvas: Canvas, path: Sequence[Point], peak: Point) -> None:
    canvas.line(path, theme.BLUE, width=4)
    if len(path) <= _MOST_DOTS:
        for x, y in path:
            canvas.dot(x, y, 6, theme.BLUE)
    canvas.dot(*path[-1], 9, theme.INK)
    canvas.arrow(round(peak[0]), round(peak[1]) - 20, theme.GOLD, up=False)


def _draw_key(
    canvas: Canvas,
    values: Sequence[float],
    baseline: float | None,
    decimals: int,
    is_provisional: bool,
) -> None:
    """The values are named above the plot, where they cannot cover the line or each other."""
    y = canvas.top + 22
    third = (theme.RIGHT - theme.LEFT) // 3

    def label(column: int, text: str, style: Style) -> None:
        canvas.number(theme.LEFT + column * third + 34, y, text, style, third - 44, "left")

    canvas.dot(theme.LEFT + 12, y, 9, theme.INK)
    latest = _format(values[-1], decimals) + "?" * is_provisional
    label(0, f"Latest {latest}", Style(theme.BODY, bold=True))
    canvas.arrow(theme.LEFT + third + 12, y, theme.GOLD, up=False)
    label(1, f"Peak {_format(max(values), decimals)}", Style(theme.BODY, theme.GOLD, bold=True))
    if baseline is not None:
        left = theme.LEFT + 2 * third - 2
        _draw_dashes(canvas, left, left + 28, y)
        label(2, f"Start {_format(baseline, decimals)}", Style(theme.MEDIUM, theme.MUTED))
