"""Places as a file writes them: 2, 2nd, T2, DNF or win."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from bot.files.outcome_words import NOT_HELD, WORDS
from bot.files.problems import BadRow, quote
from bot.rules.game import LOSS
from bot.rules.written_numbers import plain_text

Place = int | Literal["dnf", "absent", "same"] | None

NUMBERED = re.compile(
    r"(?:[tp=#]|t-|joint |tied )? ?0*([1-9]\d{0,3})"
    r"(?:\.0+|\.|st|nd|rd|th|er|re|e|eme|ème|\.?[oa°]|位)?"
    r" ?(?:[t=*†‡]|\(t(?:ied?)?\))?"
)
DID_NOT_FINISH = re.compile(
    r"dnf|r|ret|retd|retired|dsq|dq|dnc|disq|disqualified|nc|not classified|ex|exc|excluded"
    r"|did not finish|out|ab|abd|rit|ausgeschieden|リタイア|失格"
)
DID_NOT_START = re.compile(r"dns|dnq|dnpq|dnp|dna|wd|withdrawn|withdrew|did not \w+|absent")
NOTHING = ("", "-", "?", "n/a", "na", "null", "\\n")
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "x", "winner", "✓", "🥇"), 1),
    **dict.fromkeys(("no", "n", "false", "0", "loser", "🥈"), 2),
    "🥉": 3,
}


@lru_cache(maxsize=1024)
def read_place(cell: str) -> Place:
    """A number, "dnf", "absent" for one who never started, or "same" as the row above."""
    text = plain_text(cell)
    if found := NUMBERED.fullmatch(text):
        return int(found[1])
    if text in NOTHING:
        return None
    if text in ("=", '"'):
        return "same"
    if (unplaced := without_a_place(text)) is not None:
        return unplaced
    if text in YES_OR_NO:
        return YES_OR_NO[text]
    if text in WORDS:
        return 2 if WORDS[text] == LOSS else 1
    raise BadRow(f"{quote(cell)} is not a place. Write a number such as 2, or DNF.")


@lru_cache(maxsize=1024)
def without_a_place(cell: str) -> Place:
    """ "dnf" or "absent", if that is what the cell says."""
    text = plain_text(cell).replace(".", "")
    if DID_NOT_FINISH.fullmatch(text):
        return "dnf"
    return "absent" if DID_NOT_START.fullmatch(text) else None


def by_status(status: str) -> Place:
    """Beside an empty place, a status such as "Engine" says why the player didn't finish."""
    says_nothing = status.lower() in (*NOTHING, *NOT_HELD, "finished")
    return None if says_nothing else without_a_place(status) or "dnf"


def ranks(values: Sequence[float]) -> list[int]:
    """The place of each value, the lowest first: 1, 2, 2, 4."""
    first: dict[float, int] = {}
    for place, value in enumerate(sorted(values), 1):
        first.setdefault(value, place)
    return [first[value] for value in values]


def usual_places(places: list[int], sizes: list[int]) -> list[int]:
    """Turns 1, 2, 2, 3 into 1, 2, 2, 4, and pairs placed 1 and 3 into 1 and 2.

    Places that skip for no such reason stay as they are: a row may be missing.
    """
    is_dense = set(places) == set(range(1, len(set(places)) + 1))
    by_player = [place for place, size in zip(places, sizes, strict=True) for _ in range(size)]
    return ranks(places) if is_dense or ranks(by_player) == by_player else places
