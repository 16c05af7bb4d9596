"""When two spellings name the same player."""

import re
import unicodedata

from bot.files.problems import BadRow, Notes, quote

LONGEST_NAME = 100
MOST_NEAR_TWINS = 20

# Copying from a web page brings these along. Joiners stay: emoji and Persian need them.
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
# Phones and spreadsheets curl quotes and lengthen hyphens as people type.
STRAIGHT = {
    **str.maketrans("‘’‚ʼ´`“”„‐‑‒–—−", "''''''" + '"""' + "------"),
    # Japanese keyboards type letters at full width, and older systems write kana at half width.
    **{code: ord(unicodedata.normalize("NFKC", chr(code))) for code in range(0xFF01, 0xFFA0)},
}
SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|UNCALCULATED!)")


def tidy(text: str) -> str:
    """Text as it is shown: composed, with single spaces and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spaces, width, typography or composition."""
    folded = unicodedata.normalize("NFD", tidy(name).translate(STRAIGHT)).casefold()
    return unicodedata.normalize("NFC", folded.replace(" ", ""))


def rough_key(name: str) -> str:
    """Equal for names that also differ in accents, punctuation or the order of their words."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()
    return "".join(sorted(re.findall(r"[^\s.,;:_'’!?*()-]+", plain))) or name


class Spellings:
    """Gives each name in a file the spelling that it first had."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._by_cell: dict[str, str] = {}
        self._by_key: dict[str, str] = {}
        self._by_rough_key: dict[str, str] = {}

    def of(self, cell: str) -> str:
        if cell not in self._by_cell:
            name = _checked(tidy(cell))
            first = self._by_cell[cell] = self._by_key.setdefault(name_key(name), name)
            if first != name:
                self._notes.add(
                    "Names that differ only in case, spaces, width or quotes were read as one."
                )
            twin = self._by_rough_key.setdefault(rough_key(first), first)
            if twin != first and len(self._by_key) - len(self._by_rough_key) <= MOST_NEAR_TWINS:
                self._notes.add(near_twins_note(twin, first))
        return self._by_cell[cell]


def near_twins_note(known: str, new: str) -> str:
    return (
        f"{quote(known)} and {quote(new)} are nearly the same name, but were read as two "
        "players. If they are one, spell them alike."
    )


def _checked(name: str) -> str:
    if not name:
        raise BadRow("A player's name is missing.")
    if len(name) > LONGEST_NAME:
        raise BadRow(f"The name {quote(name)} is longer than {LONGEST_NAME} characters.")
    if CONTROL.search(name):
        raise BadRow(f"The name {quote(CONTROL.sub('?', name))} holds a control character.")
    if SPREADSHEET_ERROR.fullmatch(name):
        raise BadRow(f"{quote(name)} is a formula's error, not a name.")
    return name
