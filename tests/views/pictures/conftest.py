from dataclasses import dataclass
from itertools import combinations

import pytest

from bot.views.pictures import theme
from bot.views.pictures.canvas import Canvas
from bot.views.pictures.fonts import can_draw
from bot.views.pictures.text import measure


@dataclass
class Label:
    text: str
    left: int
    right: int
    y: int
    size: int
    colour: str


class Labels(list):
    """Every piece of text drawn, and where."""

    def texts(self):
        return [label.text for label in self]

    def one(self, text):
        (label,) = [label for label in self if label.text == text]
        return label

    def assert_tidy(self):
        for label in self:
            assert theme.LEFT - 4 <= label.left < label.right <= theme.RIGHT, label
            assert all(map(can_draw, label.text)), label
        for a, b in combinations(self, 2):
            apart = a.right <= b.left or b.right <= a.left
            assert apart or abs(a.y - b.y) >= (a.size + b.size) / 2, (a, b)


@pytest.fixture
def labels(monkeypatch):
    drawn = Labels()
    write = Canvas._write

    def record(canvas, x, y, text, style):
        if text:
            assert style.size / 2 <= y <= canvas._image.height - style.size / 2, text
            drawn.append(Label(text, x, x + measure(text, style), y, style.size, style.colour))
        write(canvas, x, y, text, style)

    monkeypatch.setattr(Canvas, "_write", record)
    return drawn
