"""The grammar of a typed finishing order: "Ann + Bo, Cy = Di, Eve DNF"."""

import re
from typing import NamedTuple

from bot.files.names import name_key
from bot.league.base.name_lists import MENTION, Known, masked
from bot.rules.errors import Refusal

ORDER_HELP = "Write it best first, like Ann, Bo = Cy, Di. Join teammates with +."

_WORD = rf"(?:(?!{MENTION})[^\s,;=+])+"
_SIGN = r"[,;\n=+]|[&>](?!\S)"
_PLACE = r"\d{1,2}[.)](?!\d)"
_DNF = r"\(?dnf\b\)?:?"
_PART = re.compile(
    rf"(?P<sign>{_SIGN})|(?P<place>{_PLACE})|(?P<dnf>{_DNF})"
    rf"|(?P<name>{MENTION}|{_WORD}(?: +(?!@|{_SIGN}|{_PLACE}|{_DNF}){_WORD})*)",
    re.IGNORECASE,
)


class TypedSide(NamedTuple):
    names: tuple[str, ...]
    place: int
    dnf: bool = False


def split_order(text: str, known: Known) -> list[TypedSide]:
    """Mentions need no commas, and places may be numbered. "DNF:" covers all who follow it."""
    sides: list[TypedSide] = []
    sign, number, rest_dnf = ",", None, False
    for kind, part in _parts(text, known):
        if sign in ("+", "=") and kind != "name":
            break
        if kind == "sign":
            if sign and part in "+&=":
                raise Refusal(f'A name is missing before "{part}". {ORDER_HELP}')
            sign = {"+": "+", "&": "+", "=": "="}.get(part, ",")
        elif kind == "place":
            sign, number = ",", int(part[:-1])
        elif kind == "dnf" and (sign or part.endswith(":")):
            sign, rest_dnf = ",", True
        elif kind == "dnf":
            sides[-1] = sides[-1]._replace(dnf=True)
        elif sign == "+":
            sides[-1], sign = sides[-1]._replace(names=(*sides[-1].names, part)), ""
        else:
            place = sides[-1].place if sign == "=" else 1 + sum(not side.dnf for side in sides)
            sides.append(TypedSide((part,), place if number is None else number, rest_dnf))
            sign, number = "", None
    if sign in ("+", "="):
        raise Refusal(f'A name is missing after "{sign}". {ORDER_HELP}')
    if len(sides) < 2:
        raise Refusal(f"A game needs at least two sides, with commas between them. {ORDER_HELP}")
    last = 1 + sum(not side.dnf for side in sides)
    return [side._replace(place=last) if side.dnf else side for side in sides]


def split_side(text: str, known: Known) -> list[str]:
    """The names on one side, however they are joined: "Ann, Bo", "Ann + Bo" or mentions."""
    parts = [(kind, part) for kind, part in _parts(text, known) if kind != "sign"]
    if not parts or any(kind != "name" for kind, _ in parts):
        raise Refusal(f'I can\'t read "{text}" as names. Write them like Ann, Bo.')
    return [part for _, part in parts]


def _parts(text: str, known: Known) -> list[tuple[str | None, str]]:
    """Each name, sign, place and DNF, with its kind. A name that the league has is never cut."""
    hidden = re.sub(
        _WORD,
        lambda word: "_" * len(word[0]) if name_key(word[0]) in known else word[0],
        masked(text, known),
    )
    return [(each.lastgroup, text[each.start() : each.end()]) for each in _PART.finditer(hidden)]
