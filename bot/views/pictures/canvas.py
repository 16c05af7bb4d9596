"""A card with a title and a footer, and the few things that are drawn on it."""

import math
from collections.abc import Sequence
from typing import Literal

from PIL import Image, ImageDraw

from bot.views.pictures import theme
from bot.views.pictures.fonts import advance, glyph, pieces
from bot.views.pictures.png import encode
from bot.views.pictures.spelling import readable
from bot.views.pictures.text import Names, Style, cut, measure, shrink, wrap

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

_FULL_WIDTH = theme.RIGHT - theme.LEFT
_SUBTITLE = Style(theme.MEDIUM, theme.MUTED)
_TITLE_HEIGHT = 80
_SUBTITLE_HEIGHT = 34
_PADDING = 16
# Pillow's shapes have jagged edges, so they are drawn this much larger and reduced.
_OVERSAMPLE = 3


class Canvas:
    """The body lies between `top` and `top + body_height`. Text is placed by its middle `y`."""

    def __init__(self, title: str, subtitle: str, body_height: int, footer: str = "") -> None:
        subtitle_lines = wrap(subtitle, _SUBTITLE, _FULL_WIDTH, most_lines=2)
        footer_lines = wrap(footer, _SUBTITLE, _FULL_WIDTH, most_lines=3)
        self.top = _TITLE_HEIGHT + len(subtitle_lines) * _SUBTITLE_HEIGHT + _PADDING // 2
        footer_top = self.top + body_height + _PADDING
        height = footer_top + len(footer_lines) * _SUBTITLE_HEIGHT + _PADDING
        self._image = Image.new("RGB", (theme.WIDTH, height), theme.BACKGROUND)
        self._draw = ImageDraw.Draw(self._image)
        self._names = Names()

        self.box(0, 0, theme.WIDTH, 6, theme.BLUE)
        title = readable(title)
        style = shrink(title, Style(theme.LARGE, bold=True), _FULL_WIDTH, theme.BODY)
        self.text(theme.LEFT, 48, title, style)
        self._paragraph(_TITLE_HEIGHT, subtitle_lines, _SUBTITLE, _SUBTITLE_HEIGHT)
        self._paragraph(footer_top, footer_lines, _SUBTITLE, _SUBTITLE_HEIGHT)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        style: Style,
        width: int = _FULL_WIDTH,
        align: Align = "left",
    ) -> None:
        shown = cut(text, style, width)
        if align != "left":
            x -= measure(shown, style) // (2 if align == "centre" else 1)
        self._write(x, y, shown, style)

    def number(self, x: int, y: int, text: str, style: Style, width: int, align: Align) -> None:
        """A number that is cut says something else, so it is made smaller instead."""
        self.text(x, y, text, shrink(text, style, width, smallest=14), width, align)

    def name(self, x: int, y: int, name: str, style: Style, width: int) -> None:
        self._write(x, y, *self._names.fit(name, style, width))

    def box(self, x: int, y: int, width: int, height: int, colour: str, radius: int = 0) -> None:
        self._draw.rounded_rectangle((x, y, x + width - 1, y + height - 1), radius, fill=colour)

    def row(self, y: int, height: int, index: int, marked: bool) -> None:
        """A full-width background. The marked row has a bar as well as a colour."""
        if marked:
            self.box(0, y, theme.WIDTH, height, theme.HIGHLIGHT)
            self.box(0, y, 10, height, theme.BLUE)
        elif index % 2 == 0:
            self.box(0, y, theme.WIDTH, height, theme.STRIPE)

    def area(self, points: Sequence[Point], colour: str) -> None:
        self._draw.polygon(points, fill=colour)

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        mask, corner, scaled = _oversampled(points, padding=width)
        ImageDraw.Draw(mask).line(scaled, fill=255, width=width * _OVERSAMPLE, joint="curve")
        self._draw.bitmap(corner, mask.reduce(_OVERSAMPLE), fill=colour)

    def dot(self, x: float, y: float, radius: int, colour: str) -> None:
        mask, corner, scaled = _oversampled([(x - radius, y - radius), (x + radius, y + radius)])
        ImageDraw.Draw(mask).ellipse(scaled, fill=255)
        self._draw.bitmap(corner, mask.reduce(_OVERSAMPLE), fill=colour)

    def arrow(self, x: int, y: int, colour: str, up: bool = True) -> None:
        tip = -8 if up else 8
        mask, corner, scaled = _oversampled([(x - 9, y - tip), (x + 9, y - tip), (x, y + tip)])
        ImageDraw.Draw(mask).polygon(scaled, fill=255)
        self._draw.bitmap(corner, mask.reduce(_OVERSAMPLE), fill=colour)

    def png(self) -> bytes:
        # The edge keeps the card apart from Discord's darkest theme.
        edge = (0, 0, self._image.width - 1, self._image.height - 1)
        self._draw.rectangle(edge, outline=theme.RULE, width=2)
        return encode(self._image)

    def _paragraph(self, top: int, lines: Sequence[str], style: Style, line_height: int) -> None:
        for index, line in enumerate(lines):
            self.text(theme.LEFT, top + index * line_height + line_height // 2, line, style)

    def _write(self, x: int, y: int, text: str, style: Style) -> None:
        baseline = y + round(style.size * 0.36)  # half the height of a capital
        for piece in pieces(text):
            shape = glyph(piece, style.size, style.bold)
            self._draw.bitmap((x + shape.left, baseline + shape.top), shape.mask, style.colour)
            x += advance(piece, style.size, style.bold)


def _oversampled(
    points: Sequence[Point], padding: int = 1
) -> tuple[Image.Image, tuple[int, int], list[Point]]:
    """A large blank mask around the points, where it goes on the card, and the points on it."""
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs)) - padding, math.floor(min(ys)) - padding
    width, height = math.ceil(max(xs)) + padding - left, math.ceil(max(ys)) + padding - top
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    scaled = [((x - left) * _OVERSAMPLE, (y - top) * _OVERSAMPLE) for x, y in points]
    return mask, (left, top), scaled
