"""The columns of games of several sides: a row for each player, or all of them in one row."""

import re

from bot.files.headings import (
    AGAINST_OPPONENT,
    ENTRANTS,
    MATCH_GROUPS,
    MATCHES,
    OWN_SCORES,
    PLACES,
    PLACES_IN_WORDS,
    PLAYERS,
    POINTS,
    SIDE_HEADINGS,
    SINGLES,
    TEAM_HEADINGS,
    WEAK_DATES,
    WINNERS,
    find,
)
from bot.files.partners import numbered

_OPPONENTS = ("vs", "versus", "against", "opp", *(other for _, other in AGAINST_OPPONENT))
_ORDINAL = re.compile(
    r"(\d\d?)(?:st|nd|rd|th)(?:place)?|(?:place|platz)(\d\d?)|(\d\d?)(?:位|platz)"
)
_ORDINAL_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def row_per_player(keys: list[str], found: dict[str, int]) -> dict[str, int] | None:
    """Match, date, player, place. `found` has the roles that any file of results may have."""
    player, place = find(keys, ENTRANTS), find(keys, [*PLACES, *PLACES_IN_WORDS])
    if player is None or any(key.startswith(_OPPONENTS) for key in keys):
        return None
    # Beside places, points are what the places paid.
    score = find(keys, [*OWN_SCORES, *POINTS, "total", "goals"] if place is None else OWN_SCORES)
    side = find(keys, [*SIDE_HEADINGS, *TEAM_HEADINGS])
    own = {"place": place, "score": score, "side": side}
    layout = {role: at for role, at in own.items() if at is not None and at != player}
    matches = [at for at, key in enumerate(keys) if key in MATCHES]
    groups = [at for at, key in enumerate(keys) if key in MATCH_GROUPS]
    layout = _with_shared(layout | {"player": player} | numbered("match", matches + groups), found)
    if find(keys, SINGLES["rating"]) is not None:  # a list of ratings may have ranks and dates
        return layout if matches and place is not None and keys[place] != "rank" else None
    # Without a match column each date is one game, unless a column might name an opponent.
    is_dated = "date" in layout and keys[layout["date"]] not in WEAK_DATES
    is_plain = find(keys, PLACES) is not None or len(layout) == sum(map(bool, keys))
    return layout if matches or (is_dated and is_plain) else None


def row_per_game(keys: list[str], found: dict[str, int]) -> dict[str, int] | None:
    """1st, 2nd, 3rd; or Player 1, Player 2, Player 3 with a winner, places or scores."""
    seats = max((_series(keys, f"{noun}{{}}", f"{noun}{{}}name") for noun in PLAYERS), key=len)
    losers = _series(keys, "loser{}")
    if "winner" in keys and len(losers) > 1:  # a pod, and not one against a team
        first = keys.index("winner")
        return _with_shared({"winner": first} | numbered("player", [first, *losers]), found)
    if len(seats) < 3:
        ranked = _ordinals(keys)
        return _with_shared(numbered("ranked", ranked), found) if len(ranked) > 2 else None
    layout: dict[str, int] = {}
    for role, words in ("place", PLACES), ("score", [*OWN_SCORES, *POINTS]):
        forms = [form for w in words for form in (w + "{}", "player{}" + w, "p{}" + w)]
        if len(columns := _series(keys, *forms)) == len(seats):
            layout |= numbered(role, columns)
    if not layout and (winner := find(keys, WINNERS)) is not None and not find(keys, ["score1"]):
        layout["winner"] = winner
    return _with_shared(layout | numbered("player", seats), found) if layout else None


def _series(keys: list[str], *forms: str) -> list[int]:
    """The columns numbered 1, 2, 3 and on, in any of these forms."""
    positions: list[int] = []
    while (at := find(keys, [form.format(len(positions) + 1) for form in forms])) is not None:
        positions.append(at)
    return positions


def _ordinals(keys: list[str]) -> list[int]:
    by_place = {}
    for at, key in enumerate(keys):
        if found := _ORDINAL.fullmatch(key):
            by_place[int("".join(found.groups("")))] = at
        elif (word := key.removesuffix("place")) in _ORDINAL_WORDS:
            by_place[_ORDINAL_WORDS.index(word) + 1] = at
    if 1 not in by_place and "winner" in keys:
        by_place[1] = keys.index("winner")
    is_whole = set(by_place) == set(range(1, len(by_place) + 1))
    return [by_place[place] for place in sorted(by_place)] if is_whole else []


def _with_shared(layout: dict[str, int], found: dict[str, int]) -> dict[str, int]:
    shared = {"date", "time", "status", "edition", "note"}
    return layout | {r: at for r, at in found.items() if r in shared and at not in layout.values()}
