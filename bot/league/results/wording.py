"""A game of any shape in one sentence, for messages, lists of choices and the log."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from bot.rules.game import Side
from bot.rules.scores import write_score
from bot.rules.sides import NameOf

MOST_NAMES = 6


def in_words(sides: Sequence[Side], name: NameOf, most: int = MOST_NAMES) -> str:
    """Like "Ann and Bo beat Cy and Di 10-7" or "Ann won, then Bo = Cy, Di", in `most` names."""
    best_first = sorted(sides, key=lambda side: (side.place, -(side.score or 0)))
    if len(sides) > 2:
        return _several_sides(best_first, name, most)
    ahead, behind = best_first
    first, second = (listed(_names(side, name, most // 2)) for side in best_first)
    verb = "drew with" if ahead.place == behind.place else "beat"
    return f"{first} {verb} {second}{' (DNF)' * behind.dnf} {write_score(ahead, behind)}".rstrip()


def listed(items: Iterable[str]) -> str:
    *rest, last = [*items] or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def _several_sides(sides: list[Side], name: NameOf, most: int) -> str:
    totals = accumulate(min(len(side.players), most // 2) for side in sides)
    shown = [side for side, total in zip(sides, totals, strict=True) if total <= most]
    words = [_side(side, name, most // 2) for side in shown]
    winners, hidden = sum(side.place == 1 for side in sides), len(sides) - len(shown)
    more = [f"{hidden} more"] if hidden else []
    if winners == len(sides):
        return f"{listed(words + more)} drew"
    if winners >= len(shown):
        tied = [f"{winners - len(shown)} more"] if winners > len(shown) else []
        return f"{listed(words + tied)} shared first place of {len(sides)}"
    first = listed(words[:winners]) + (" won" if winners == 1 else " shared first place")
    if sides[winners].place == sides[-1].place:
        return f"{first}, ahead of {listed(words[winners:] + more)}"
    rest = words[winners]
    for index in range(winners + 1, len(shown)):
        is_tied = shown[index].place == shown[index - 1].place and not shown[index].dnf
        rest += f"{' = ' if is_tied else ', '}{words[index]}"
    return f"{first}, then {listed([rest, *more])}"


def _side(side: Side, name: NameOf, most: int) -> str:
    remark = " (DNF)" if side.dnf else "" if side.score is None else f" ({side.score:.12g})"
    return " + ".join(_names(side, name, most)) + remark


def _names(side: Side, name: NameOf, most: int) -> list[str]:
    hidden = len(side.players) - most
    return [*map(name, side.players[:most]), *([f"{hidden} more"] if hidden > 0 else [])]
