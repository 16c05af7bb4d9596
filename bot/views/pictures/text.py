"""Measure text and make it fit a width."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from bot.views.pictures import spelling, theme
from bot.views.pictures.fonts import advance, pieces

ELLIPSIS = "…"


@dataclass(frozen=True)
class Style:
    size: int
    colour: str = theme.INK
    bold: bool = False


CAPTION = Style(theme.SMALL, theme.MUTED)


def measure(text: str, style: Style) -> int:
    return sum(advance(each, style.size, style.bold) for each in pieces(spelling.drawable(text)))


def cut(text: str, style: Style, width: int) -> str:
    """The text as it is drawn, ending in an ellipsis if it is wider than `width`."""
    text = spelling.drawable(text)
    if measure(text, style) <= width:
        return text
    # Shaped letters have no width of their own, so each shorter text is measured whole.
    ends = [end for end, character in enumerate(text) if not spelling.is_mark(character)]
    shorter = [text[:end].rstrip() + ELLIPSIS for end in ends]
    fitting = bisect_right(shorter, width, key=lambda each: measure(each, style))
    return shorter[fitting - 1] if fitting else ""


class Names:
    """Fits the names of one picture. One that would look like another gets a tag."""

    def __init__(self) -> None:
        self._owners: dict[str, str] = {}

    def fit(self, name: str, style: Style, width: int) -> tuple[str, Style]:
        shown, fitted = _fit(name, "", style, width)
        if not shown or self._owners.setdefault(shown, name) != name:
            return _fit(name, spelling.fingerprint(name), style, width)
        return shown, fitted


def _fit(name: str, tag: str, style: Style, width: int) -> tuple[str, Style]:
    """Fits a name into a width: first in smaller type, then cut short."""
    whole = f"{spelling.readable(name)} {tag}".strip()
    style = shrink(whole, style, width, max(theme.SMALL, style.size - 4))
    if measure(whole, style) <= width:
        return whole, style
    return cut(whole, style, width - measure(tag, style)) + tag, style


def shrink(text: str, style: Style, width: int, smallest: int) -> Style:
    """The largest style, down to `smallest`, in which the text fits."""
    while style.size > smallest and measure(text, style) > width:
        style = replace(style, size=style.size - 2)
    return style


def wrap(text: str, style: Style, width: int, most_lines: int) -> list[str]:
    """Break at spaces. The last line takes whatever is left, to be cut when it is drawn."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most_lines or measure(f"{lines[-1]} {word}", style) <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
