"""Measure text and make it fit a width."""

from dataclasses import dataclass, replace

from bot.views.pictures import spelling, theme
from bot.views.pictures.fonts import glyph

ELLIPSIS = "…"


@dataclass(frozen=True)
class Style:
    size: int
    colour: str = theme.INK
    bold: bool = False


CAPTION = Style(theme.SMALL, theme.MUTED)


def measure(text: str, style: Style) -> int:
    return sum(_advance(character, style) for character in spelling.drawable(text))


def cut(text: str, style: Style, width: int) -> str:
    """The text as it is drawn, ending in an ellipsis if it is wider than `width`."""
    text = spelling.drawable(text)
    if measure(text, style) <= width:
        return text
    room = width - _advance(ELLIPSIS, style)
    if room < 0:
        return ""
    kept = ""
    for character in text:
        room -= _advance(character, style)
        if room < 0:
            break
        kept += character
    return kept.rstrip() + ELLIPSIS


def fit_name(name: str, style: Style, width: int) -> tuple[str, Style]:
    """A name made a little smaller, then cut. It is tagged if respelling could confuse it."""
    smallest = max(theme.SMALL, style.size - 4)
    tagged = spelling.loses_detail(name) or not spelling.drawable(name)
    plain = spelling.without_emoji(name)
    shown = name
    if plain != name and measure(name, replace(style, size=smallest)) > width:
        # Spelt-out emoji must not crowd out the name that they decorate.
        shown = spelling.drawable(plain) or name
        tagged = True
    tag = spelling.fingerprint(name) if tagged else ""
    whole = spelling.drawable(f"{shown} {tag}")
    style = shrink(whole, style, width, smallest)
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


def _advance(character: str, style: Style) -> int:
    return glyph(character, style.size, style.bold).advance
