"""Glyphs from the two bundled fonts, chosen per character."""

import threading
from dataclasses import dataclass
from functools import cache, lru_cache

import fontpkg_noto_sans
import noto_cjk_sans_jp_regular
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

_LATIN = str(fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf")
_CJK = str(noto_cjk_sans_jp_regular.FONT_PATH)
_BOLD_AXES = [650.0, 100.0]  # weight, width

# Noto Sans has Devanagari, but set letter by letter, without shaping, it is misspelt.
_NEEDS_SHAPING = range(0x0900, 0x0980)

# A FreeType face must not be used by two threads at once.
_font_lock = threading.Lock()


@dataclass(frozen=True)
class Glyph:
    """One character's ink, placed relative to the pen on the baseline."""

    mask: Image.Image
    left: int
    top: int
    advance: int


def can_draw(character: str) -> bool:
    with _font_lock:
        return _font_path(character) is not None


@lru_cache(maxsize=4096)
def glyph(character: str, size: int, bold: bool) -> Glyph:
    """Rasterising is the slow part of drawing text, so each glyph is kept for reuse."""
    with _font_lock:
        path = _font_path(character) or _LATIN
        font = _font(path, size, bold and path == _LATIN)
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), character, fill=255, font=font, anchor="ls")
        return Glyph(mask, left, top, round(font.getlength(character)))


def _font_path(character: str) -> str | None:
    code = ord(character)
    if code in _NEEDS_SHAPING:
        return None
    return next((path for path in (_LATIN, _CJK) if code in _coverage(path)), None)


@cache
def _coverage(path: str) -> frozenset[int]:
    with TTFont(path, lazy=True) as font:
        return frozenset(font.getBestCmap())


@cache
def _font(path: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every host draws the same picture.
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    if bold:
        font.set_variation_by_axes(_BOLD_AXES)
    return font
