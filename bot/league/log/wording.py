"""Puts an audit line's action and parameters into words: plain text, not yet escaped.

A line from an export can lack any parameter, so each wording matches the ones that it needs.
"""

from collections.abc import Callable
from datetime import time
from fractions import Fraction
from itertools import groupby, repeat
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.league.base.times import show, show_dates, show_end
from bot.league.imports.plan import counted
from bot.league.posts.scheduling import show_schedule
from bot.league.results.wording import MOST_NAMES, in_words
from bot.league.roles.earning import describe
from bot.league.seasons.closing import show_carry
from bot.rules.audit import TAG, Params
from bot.rules.calendar import Dates
from bot.rules.competitions.amounts import format_points
from bot.rules.game import DRAW, LOSS, WIN, Side
from bot.rules.schedule import Schedule
from bot.rules.scores import write_score
from bot.store.roles import RoleTier

_VERBS = {WIN: "beat", DRAW: "drew with", LOSS: "lost to"}


class _Played(NamedTuple):
    """One player's part in a logged game."""

    name: str
    place: int
    score: float | None
    dnf: bool
    drawn_games: int
    side: int


def detail(action: str, params: Params, name_of: Callable[[int], str], zone: ZoneInfo) -> str:
    names = [name_of(each) for each in params.get("players", [])]
    if "text" in params:
        in_turn = iter(names)
        return TAG.sub(lambda _: next(in_turn, "?"), params["text"])
    if "match" in params:
        return _of_match(zone, action, params, names)
    if "edition" in params or action in ("competition post", "competition series"):
        return params.get("name", "") + _of_edition(zone, action, params, names)
    if action.startswith("queue "):
        swap = f": {' in place of '.join(reversed(names))}" if names else ""
        return params.get("name", "") + swap  # the name is its size
    if names:
        return _of_players(zone, action, params, names)
    return _of_league(zone, action, params)


def _of_match(zone: ZoneInfo, action: str, params: Params, names: list[str]) -> str:
    number = params["match"]
    played = [
        _Played(*each)
        for each in zip(
            names,
            params.get("places", []),
            params.get("scores") or repeat(None),
            params.get("dnfs") or repeat(False),
            params.get("drawn_games") or repeat(0),
            params.get("sides") or range(len(names)),
            strict=False,
        )
    ]
    match action, params:
        case "dismiss pair", _:
            return f"the pair of match #{number}"
        case "same game", _ if not names:
            return f"#{number} was reported twice"
        case "same game", {"other_matches": [replaced]}:
            return f"{_game(number, played)}, in place of #{replaced}"
        case _, {"edited": (split, old_time, new_time)}:
            old = f"{_game(number, played[:split])} on {show(old_time, zone)}"
            new = f"{_game(number, played[split:])} on {show(new_time, zone)}"
            # A sentence leaves out the back of a large field, which may be all that changed.
            if split > MOST_NAMES and (moves := _moves(played[:split], played[split:])):
                old = f"#{number} moved: {moves}; was {old}"
            moved = f", in {params['name']}" if "name" in params else ""
            return f"{old}, now {new}{', independent' if params.get('independent') else moved}"
        case _, {"state": "pending"}:
            return f"{_game(number, played)}: waits for an answer again"
        case _, {"state": "agreed"}:
            return f"{_game(number, played)}: agreed, but it doesn't count yet"
        case _, {"state": state}:
            return f"{_game(number, played)}: {state}"
    return _game(number, played)


def _game(number: int, played: list[_Played]) -> str:
    sides = []
    for _, group in groupby(range(len(played)), lambda index: played[index].side):
        indexes = tuple(group)
        first = played[indexes[0]]
        sides.append(Side(indexes, first.place, first.score, first.dnf, first.drawn_games))
    if len(sides) < 2:
        return f"#{number}"
    if len(played) > 2 or any(side.dnf for side in sides):
        return f"#{number} {in_words(sides, lambda index: played[index].name)}"
    own, other = played  # a duel is told from the side of its reporter
    verb = _VERBS[sides[0].outcome_against(sides[1])]
    return f"#{number} {own.name} {verb} {other.name} {write_score(*sides)}".rstrip()


def _moves(old: list[_Played], new: list[_Played]) -> str:
    """Like "Ann 7 to 8, Bo 8 to 7"."""
    before, after = ({p.name: "DNF" if p.dnf else p.place for p in each} for each in (old, new))
    return ", ".join(
        f"{name} {before.get(name, 'absent')} to {after.get(name, 'absent')}"
        for name in before | after
        if before.get(name) != after.get(name)
    )


def _of_edition(zone: ZoneInfo, action: str, params: Params, names: list[str]) -> str:
    """What follows the name of the edition or series."""
    match action, params:
        case "competition deadline", {"round": number, "due": due}:
            return f", round {number}: {show_end(due, zone)}"
        case "competition deadline", _:
            return ": none"
        case "competition enter", {"count": count}:
            return f": a cap of {count}" if count else ": no cap"
        case "competition finish", {"count": count}:
            return f": {count} forfeited"
        case "competition record", {"places": places}:
            placed = zip(places, names, strict=False)
            return ": " + ", ".join(f"{place}. {name}" for place, name in placed)
        case "competition forfeit", {"round_name": round_name, "notice": notice}:
            return f", {round_name}: {' and '.join(names)}, with{'' if notice else 'out'} notice"
        case "undo forfeit", {"round_name": round_name}:
            return f", {round_name}: {' and '.join(names)}"
        case "competition post", {"live_table": live}:
            return f": live standings {'on' if live else 'off'}"
        case "competition series", {"changes": changes}:
            return f": {'; '.join(changes) or 'no change'}"
        case "seeds lock", {"stalled": True}:
            return " could not start"
        case "clock", _:
            return ": takes entries again"
    special = _of_rounds(action, params, names) or _of_ladder(action, params, names)
    return special or (f": {', '.join(names)}" if names else "")


def _of_ladder(action: str, params: Params, names: list[str]) -> str:
    match action, params:
        case "competition ladder", {"changes": changes}:
            return f": {'; '.join(changes).replace('_', ' ')}"
        case "challenge" | "challenge accept" | "challenge decline" | "challenge cancel", _:
            return f": {' v '.join(names)}"
        case "away", {"count": days}:
            return f": {', '.join(names)}, {f'for {days} days' if days else 'back'}"
        case "ladder clock", {"count": silent}:
            what = ["did not answer"] * min(silent, len(names)) + ["slipped"] * len(names)
            done = ", ".join(map(" ".join, zip(names, what, strict=False)))
            return f": {done or 'deadlines and absences brought up to date'}"
    return ""


def _of_rounds(action: str, params: Params, names: list[str]) -> str:
    match action, params:
        case "competition next", {"round": number, "stalled": True}:
            return f", round {number} could not be paired"
        case "competition next" | "bye" | "undo bye", {"round": number}:
            return f", round {number}" + (f": {' v '.join(names)}" if names else "")
        case "swiss settings", {"changes": changes}:
            return f": {'; '.join(changes).replace('_', ' ')}"
    return ""


def _of_players(zone: ZoneInfo, action: str, params: Params, names: list[str]) -> str:
    who = ", ".join(names)
    match action, params:
        case "player rename" | "team rename", {"name": name}:
            return f'{who} was called "{name}"'
        case "team create" | "team invite", {"count": count} if count:
            return f"{who}: {count} invited"
        case _, {"name": members} if members and action.startswith("team "):
            left = f", from {', '.join(names[1:])}" if names[1:] else ""
            return f"{names[0]}: {members}{left}"
        case "player name", _:
            return f"{who} has a new name in Discord"
        case "player rating", {"ratings": ratings}:
            rated = zip(names, ratings, strict=False)
            unsure = f" ±{params['deviation']:g}" if "deviation" in params else ""
            return ", ".join(f"{name} {rating:g}{unsure}" for name, rating in rated)
        case "player link", {"name": name, "other_name": other}:
            ended = (
                f"; #{number} {'void' if number in params.get('voided', []) else 'cancelled'}"
                for number in params.get("other_matches", [])
            )
            return f'"{name}" and "{other}" became {who}{"".join(ended)}'
        case "player unlink", _:
            return " and ".join(names) if names[1:] else f"{who} no longer has an account"
        case _, {"points": points}:
            amount = format_points(Fraction(points).limit_denominator())
            ways = {"player deduct": "from", "player award": "to", "undo award": "back from"}
            return f"{amount} {ways.get(action, 'back to')} {who}"
        case _, {"due": time} if action.startswith(("schedule ", "no-show ")):
            return f"{' v '.join(names)}, {show(time, zone)}"
        case "booster deliver", {"count": count}:
            return f"{count:+} for {who}"
    return who


def _of_league(zone: ZoneInfo, action: str, params: Params) -> str:
    match action, params:
        case "league create", {"name": name, "other_name": model}:
            return f"{name}, with the rules of {model}"
        case "league settings" | "team settings" | "league web", _:
            changes = [_setting(key, *values) for key, values in params.get("settings", {}).items()]
            if "dates" in params:
                changes.append(f"dates: {show_dates(Dates(*params['dates']), zone)}")
            return "; ".join(changes)
        case "league rules", {"changes": changes}:
            more = f"; and {params['count']} more" if params.get("count") else ""
            since = f"; from season {params['season']}" if "season" in params else ""
            return ("; ".join(changes) or "comments and layout") + more + since
        case "league season", {"season": season, "carry": carry}:
            return f"closed season {season}; {show_carry(carry)}"
        case "league season", {"season": season}:
            return f"reopened season {season}"
        case "league schedule", _:
            live = {True: "; live table on", False: "; live table off", None: ""}
            return show_schedule(_schedule(params)) + live[params.get("live_table")]
        case "league tiers", {"tier": (kind, threshold)}:
            return f"{params.get('name', 'no role')} for {describe(RoleTier(0, kind, threshold))}"
        case "competition role", {"name": role, "other_name": title}:
            return f"{role} for {title}"
        case _, {"name": filename, "count": count, "imported": imported}:
            return f"{filename}: {counted(count, imported)}"
        case "league import", {"name": name}:
            return f"{name} moved here from its export"
    return ""


def _setting(column: str, old: str | bool | None, new: str | bool | None) -> str:
    if isinstance(new, bool):
        old, new = ("on" if each else "off" for each in (old, new))
    return f"{column.removesuffix('_id').replace('_', ' ')}: {old or 'none'} to {new or 'none'}"


def _schedule(params: Params) -> Schedule | None:
    match params:
        case {"every": every, "minute": minute, "day": day} if every != "weekly" or day < 7:
            return Schedule(every, time(*divmod(minute, 60)), day)
    return None
