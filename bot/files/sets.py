"""Set scores in columns of their own: Set 1, Set 2; W1, L1, W2, L2; or Home set 1, Away set 1."""

import re
from collections import defaultdict

from bot.files.headings import NUMBERED, SIDES, WINNER_AND_LOSER

SEPARATOR = "|"
_NOUN = "(?:set|satz|game|spiel|leg|frame|manche|juego|jogo|partita|セット|ケーム)"
_HEADINGS = (
    re.compile(rf"(?P<before>.*?){_NOUN}(?P<number>1\d(?!\d)|\d)(?P<after>.*)"),
    re.compile(rf"(?P<before>\D*?)第?(?P<number>\d\d?)(?:st|nd|rd|th|er|e|o)?{_NOUN}(?P<after>.*)"),
    re.compile(r"(?P<before>[wlsgab]|p[12][sg])(?P<number>\d)(?P<after>p[12]|[ab])?"),
)
_MARKS = [*NUMBERED, *SIDES, *WINNER_AND_LOSER, ("w", "l"), ("h", "a")]


def set_columns(keys: list[str], is_turned: bool) -> dict[str, int]:
    """Roles such as set1, or set1a and set1b for each side's number, with their positions.

    `is_turned` says that the second player's column stands left of the first's.
    """
    found: dict[int, list[tuple[str, int]]] = defaultdict(list)
    # Set 1_1, Set 1_2 and Set 2_1 have lost their punctuation: 11 is then no eleventh set.
    has_numbered_sides = any(re.fullmatch(f"{_NOUN}21", key) for key in keys) and not any(
        re.fullmatch(f"{_NOUN}1", key) for key in keys
    )
    for at, heading in enumerate(keys):
        key = re.sub(r"(?<=\d)(?=[12]$)", "p", heading) if has_numbered_sides else heading
        if match := next(filter(None, (each.fullmatch(key) for each in _HEADINGS)), None):
            side = re.sub(r"(?<!\D)[sg]$", "", match["before"]) + (match["after"] or "")
            side = re.sub("score|games|points", "", side)
            found[int(match["number"])].append((side, at))
            # One heading may be merged across both cells.
            if not side and keys[at + 1 : at + 2] == [""]:
                found[int(match["number"])].append(("", at + 1))
    layout: dict[str, int] = {}
    for number, columns in sorted(found.items()):
        sides, plain = dict(columns), [at for side, at in columns if not side]
        if marks := next((pair for pair in _MARKS if set(pair) <= sides.keys()), None):
            layout |= {f"set{number}a": sides[marks[0]], f"set{number}b": sides[marks[1]]}
        elif len(plain) == 2:
            layout[f"set{number}a"], layout[f"set{number}b"] = plain[:: -1 if is_turned else 1]
        elif plain:
            layout[f"set{number}"] = plain[0]
    return layout if len(found) > 1 else {}


def set_positions(layout: dict[str, int]) -> list[list[int]]:
    """For each set, the one or two positions that hold it."""
    positions = defaultdict(list)
    for role, position in layout.items():
        if role.startswith("set"):
            positions[role.rstrip("ab")].append(position)
    return list(positions.values())


def joined_sets(cells: list[str], positions: list[list[int]]) -> str:
    """A row's sets as one value, such as 6-4|3-6."""
    sets = (
        "-".join(filter(None, (cells[at] for at in each if at < len(cells)))) for each in positions
    )
    return SEPARATOR.join(filter(None, sets))
