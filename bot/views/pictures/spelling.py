"""Respell any text with characters that the fonts can draw on one line."""

import unicodedata
import zlib
from functools import lru_cache

from anyascii import anyascii

from bot.views.pictures.fonts import can_draw, needs_shaping

# Letters and symbols with no ink, which people use to make a blank name.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
# Kana repeat marks for vertical writing, two lines tall.
_TOO_TALL = "\u3031\u3032"
# These change how the letters beside them join, in Persian and Hindi.
_JOINERS = "\u200c\u200d"
_MOST_MARKS_IN_A_SYLLABLE = 3


@lru_cache(maxsize=1024)
def drawable(text: str) -> str:
    """The text with missing characters transliterated, and invisible or stacked ones dropped."""
    pieces = []
    marks_left, is_shaped = 0, False
    for character in unicodedata.normalize("NFC", text):
        if character in _JOINERS:
            pieces.append(character if is_shaped else "")
        elif is_mark(character) and can_draw(character):
            pieces.append(character if marks_left > 0 else "")
            marks_left -= 1
        else:
            pieces.append(_respell(character))
            is_letter = character.isalpha() and pieces[-1] == character
            is_shaped = is_letter and needs_shaping(character)
            marks_left = _MOST_MARKS_IN_A_SYLLABLE if is_shaped else int(is_letter)
    return " ".join("".join(pieces).split())


def readable(name: str) -> str:
    """Emoji are spelt out only where the name has no letters: ":fire::fire:Bob" hides Bob."""
    plain = drawable("".join(" " if _is_emoji(each) else each for each in name))
    return plain if any(map(str.isalnum, plain)) else drawable(name)


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def fingerprint(name: str) -> str:
    """A short, stable tag that tells apart names which are shown alike."""
    checksum = zlib.crc32(name.encode(errors="surrogatepass"))
    return f"#{checksum % 0x1000:03x}"


def _is_emoji(character: str) -> bool:
    """Skin tones and the halves of flags are; boxed letters, which spell names, are not."""
    is_symbol = unicodedata.category(character) in ("So", "Sk", "Cn")
    return is_symbol and not can_draw(character) and "LATIN" not in unicodedata.name(character, "")


def _respell(character: str) -> str:
    if character.isspace() or character in _FILLERS:
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return ""
    if can_draw(character) and character not in _TOO_TALL:
        return character
    return anyascii(character)
