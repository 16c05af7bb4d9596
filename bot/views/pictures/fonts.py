"""Glyphs from the bundled fonts. Most characters are drawn alone; some scripts only as runs."""

import re
import threading
from dataclasses import dataclass
from functools import cache, lru_cache

import fontpkg_noto_sans
import fontpkg_noto_sans_arabic
import fontpkg_noto_sans_devanagari
import fontpkg_noto_sans_thai
import noto_cjk_sans_jp_regular
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont, features

_LATIN = str(fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf")
_CJK = str(noto_cjk_sans_jp_regular.FONT_PATH)
_ARABIC = str(fontpkg_noto_sans_arabic.ROOT / "files" / "NotoSansArabic[wdth,wght].ttf")
_DEVANAGARI = str(fontpkg_noto_sans_devanagari.ROOT / "files" / "NotoSansDevanagari[wdth,wght].ttf")
_THAI = str(fontpkg_noto_sans_thai.ROOT / "files" / "NotoSansThai[wdth,wght].ttf")
_BOLD_AXES = [650.0, 100.0]  # weight, width

# Set letter by letter, without shaping, these scripts are misspelt.
_ARABIC_LETTER = "[\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc]"
_RUNS = {
    # A run takes in its spaces, numbers and ellipsis, so that they too go from right to left.
    _ARABIC: f"{_ARABIC_LETTER}(?:[- .,_\u200c\u200d]*(?:{_ARABIC_LETTER}|[0-9…]))*",
    _DEVANAGARI: "[\u0900-\u097f][\u0900-\u097f\u200c\u200d]*",
    _THAI: "[\u0e00-\u0e7f]+",
}
_PIECE = re.compile("|".join([*_RUNS.values(), "."]), re.DOTALL)

# Pillow shapes text only where the host has the FriBiDi library.
CAN_SHAPE = features.check("raqm")

# A FreeType face must not be used by two threads at once.
_font_lock = threading.Lock()


@dataclass(frozen=True)
class Glyph:
    """The ink of a character or a run, placed relative to the pen on the baseline."""

    mask: Image.Image
    left: int
    top: int


def pieces(text: str) -> list[str]:
    """The text as the characters and runs that are each drawn in one go."""
    return _PIECE.findall(text)


def needs_shaping(character: str) -> bool:
    return _shaping_font(character) is not None


def can_draw(character: str) -> bool:
    with _font_lock:
        return _font_path(character) is not None


@lru_cache(maxsize=4096)
def advance(piece: str, size: int, bold: bool) -> int:
    with _font_lock:
        return round(_font_for(piece, size, bold).getlength(piece))


@lru_cache(maxsize=4096)
def glyph(piece: str, size: int, bold: bool) -> Glyph:
    """Rasterising is the slow part of drawing text, so each glyph is kept for reuse."""
    with _font_lock:
        font = _font_for(piece, size, bold)
        left, top, right, bottom = map(int, font.getbbox(piece, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), piece, fill=255, font=font, anchor="ls")
        return Glyph(mask, left, top)


def _font_for(piece: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = _font_path(piece[0]) or _LATIN
    return _font(path, size, bold and path != _CJK)


def _font_path(character: str) -> str | None:
    paths = [_LATIN, _CJK]
    if shaping_font := _shaping_font(character):
        paths = [shaping_font] if CAN_SHAPE else []
    return next((path for path in paths if ord(character) in _coverage(path)), None)


@lru_cache(maxsize=4096)
def _shaping_font(character: str) -> str | None:
    return next((path for path, run in _RUNS.items() if re.match(run, character)), None)


@cache
def _coverage(path: str) -> frozenset[int]:
    with TTFont(path, lazy=True) as font:
        return frozenset(font.getBestCmap())


@cache
def _font(path: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every host draws the other scripts alike.
    layout = ImageFont.Layout.RAQM if path in _RUNS else ImageFont.Layout.BASIC
    font = ImageFont.truetype(path, size, layout_engine=layout)
    if bold:
        font.set_variation_by_axes(_BOLD_AXES)
    return font
