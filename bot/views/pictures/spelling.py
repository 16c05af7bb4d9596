"""Respell any text with characters that the fonts can draw on one line."""

import unicodedata
import zlib
from functools import lru_cache

from anyascii import anyascii

from bot.views.pictures.fonts import can_draw

# Letters and symbols with no ink, which people use to make a blank name.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
# Kana repeat marks for vertical writing, two lines tall.
_TOO_TALL = "\u3031\u3032"


@lru_cache(maxsize=1024)
def drawable(text: str) -> str:
    """The text with missing characters transliterated, and invisible or stacked ones dropped."""
    pieces = []
    takes_mark = False
    for character in unicodedata.normalize("NFC", text):
        if unicodedata.category(character).startswith("M") and can_draw(character):
            pieces.append(character if takes_mark else "")
            takes_mark = False
        else:
            pieces.append(_respell(character))
            takes_mark = character.isalpha() and pieces[-1] == character
    return " ".join("".join(pieces).split())


def readable(name: str) -> str:
    """Emoji are spelt out only where they are the whole name: ":fire::fire:Bob" hides Bob."""
    return drawable("".join(" " if _is_emoji(each) else each for each in name)) or drawable(name)


def fingerprint(name: str) -> str:
    """A short, stable tag that tells apart names which are shown alike."""
    checksum = zlib.crc32(name.encode(errors="surrogatepass"))
    return f"#{checksum % 0x1000:03x}"


def _is_emoji(character: str) -> bool:
    if unicodedata.category(character) not in ("So", "Cn") or can_draw(character):
        return False
    return anyascii(character).startswith(":")


def _respell(character: str) -> str:
    if character.isspace() or character in _FILLERS:
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return ""
    if can_draw(character) and character not in _TOO_TALL:
        return character
    return anyascii(character)
