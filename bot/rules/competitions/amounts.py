"""Points as exact fractions: read from a rules file, and written for people."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from bot.rules.numbers import round_half_up

ZERO = Fraction(0)
LARGEST = 1_000_000
# A table counts in the smallest part of a point that it holds, so that part must not be tiny.
BONUS_PARTS = 600

_GLYPHS = {
    "½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5",
    "⅖": "2/5", "⅗": "3/5", "⅘": "4/5", "⅙": "1/6", "⅚": "5/6", "⅐": "1/7",
    "⅛": "1/8", "⅜": "3/8", "⅝": "5/8", "⅞": "7/8", "⅑": "1/9", "⅒": "1/10",
}  # fmt: skip
_GLYPH_OF = {Fraction(part): glyph for glyph, part in _GLYPHS.items()}
_SPELLED_OUT = str.maketrans({glyph: f" {part}" for glyph, part in _GLYPHS.items()})
_WRITTEN = re.compile(r"\d{1,7}(\.\d{1,6})?|(\d{1,7} +)?\d{1,14}/[1-9]\d{0,6}", re.ASCII)


def parse_points(value: object) -> Fraction:
    """Reads 7, 7.5, "7½", "7 1/2" or "15/2". Raises ValueError for anything else."""
    text = str(value).translate(_SPELLED_OUT).strip()
    if _WRITTEN.fullmatch(text):
        amount = sum(map(Fraction, text.split()), ZERO)
        if amount <= LARGEST:
            return amount
    raise ValueError(f'must be points from 0 to {LARGEST}, written like 7, 7.5, "7½" or "7 1/2"')


Points = Annotated[Fraction, PlainValidator(parse_points), PlainSerializer(str, return_type=str)]


def parse_bonus(value: object) -> Fraction:
    """Points for a table, which are negative for a penalty."""
    text = str(value)
    amount = parse_points(text.removeprefix("-"))
    if BONUS_PARTS % amount.denominator:
        raise ValueError("can have two decimals at most")
    return -amount if text.startswith("-") else amount


SignedPoints = Annotated[
    Fraction, PlainValidator(parse_bonus), PlainSerializer(str, return_type=str)
]


def format_points(amount: Fraction, *, signed: bool = False) -> str:
    """3½ or 5⅕; two decimals at most where no single glyph fits."""
    sign = "−" if amount < 0 else "+" if signed and amount > 0 else ""
    whole, part = divmod(abs(amount), 1)
    if part in _GLYPH_OF:
        return f"{sign}{whole or ''}{_GLYPH_OF[part]}"
    return f"{sign}{round_half_up(float(abs(amount)), 2).normalize():f}"
