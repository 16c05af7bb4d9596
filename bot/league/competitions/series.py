"""Finding a series, changing its nights and how it pays.

Each night holds a copy of its series' settings, so a series lasts as long as it has a night.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from bot.files.names import name_key
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import find_edition, is_cancelled, is_meant
from bot.rules.competitions.amounts import format_points, parse_points
from bot.rules.competitions.edition import Edition, Series
from bot.rules.competitions.stages import MOST_ENTRANTS
from bot.rules.errors import Refusal
from bot.store import editions

_DEFAULT_PAY = {"match points", "match", "points", "default", "none", "off"}


class Changes(NamedTuple):
    """As an organizer typed them. What is None stays as it is."""

    add: str | None = None
    remove: str | None = None
    places: str | None = None
    turning_up: str | None = None
    best: int | None = None  # 0 for all
    rename: str | None = None


def all_series(snapshot: Snapshot) -> dict[int, Series]:
    """By id; the one with the newest night comes first."""
    found: dict[int, Series] = {}
    for edition in reversed([*snapshot.facts.editions.values()]):
        if edition.series:
            found.setdefault(edition.series.id, edition.series)
    return found


def series_numbered(snapshot: Snapshot, number: int) -> Series:
    if (series := all_series(snapshot).get(number)) is None:
        raise Refusal("There is no such series, or it has no nights any more.")
    return series


def series_meant(snapshot: Snapshot, typed: str | None) -> Series | None:
    """For an option that takes either: part of a name means a series if no competition fits."""
    if not (key := name_key(typed or "")):
        return None
    if named := _named(snapshot, key):
        return named
    if any(is_meant(state, key) for state in snapshot.competitions.states.values()):
        return None
    return next((s for s in all_series(snapshot).values() if key in name_key(s.name)), None)


def in_series(change: Change, edition: Edition, name: str) -> Edition:
    """The edition as a night of the series of this name, which is started if it is new."""
    if edition.title:
        raise Refusal(f"{edition.name} is played for a title. A series takes one-off competitions.")
    series = _named(change.snapshot, name_key(name))
    if series is None:
        series = Series(id=change.revision, name=_free_name(change.snapshot, name, edition))
    return edition.changed(series=series)


async def change_series(context: LeagueContext, typed: str | None, changes: Changes) -> int | None:
    """Gives the series' id, or None if its last night has been taken out."""
    context.require_organizer()
    if changes == Changes():
        return _find(await context.snapshot(), typed).id
    async with context.ruling("competition series") as change:
        snapshot = change.snapshot
        nights: dict[int, Edition] = {}
        if changes.add is not None:
            added = _edition(snapshot, changes.add, None)
            added = in_series(change, added, typed or _find(snapshot, None).name)
            nights[added.id], old = added, added.series
            assert old is not None
        else:
            old = _find(snapshot, typed)
        said = [f"added {night.name}" for night in nights.values()]
        nights |= {e.id: e for e in snapshot.facts.editions.values() if _is_in(e, old)}
        if changes.remove is not None:
            removed = _edition(snapshot, changes.remove, old)
            if nights.pop(removed.id, None) is None:
                raise Refusal(f"{removed.name} is not a night of {old.name}.")
            await editions.save(change.db, change.league_id, removed.changed(series=None))
            said.append(f"took out {removed.name}")
        new = _with_settings(snapshot, old, changes)
        for night in nights.values():
            await editions.save(change.db, change.league_id, night.changed(series=new))
        change.log(name=old.name, changes=said + _differences(old, new))
        return new.id if nights else None


def _find(snapshot: Snapshot, typed: str | None) -> Series:
    key, known = name_key(typed or ""), list(all_series(snapshot).values())
    fitting = [series for series in known if key in name_key(series.name)]
    if found := _named(snapshot, key) or (fitting[0] if len(fitting) == 1 else None):
        return found
    if not known:
        raise Refusal(
            f"{snapshot.league.name} has no series yet. Give a name, and its first night in the "
            "add option, or use the series option of /competition open."
        )
    names = ", ".join(series.name for series in (fitting or known)[:8])
    raise Refusal(f"Which series? Pick one in the name option: {names}.")


def _named(snapshot: Snapshot, key: str) -> Series | None:
    return next((s for s in all_series(snapshot).values() if name_key(s.name) == key), None)


def _is_in(edition: Edition, series: Series) -> bool:
    return edition.series is not None and edition.series.id == series.id


def _edition(snapshot: Snapshot, typed: str, series: Series | None) -> Edition:
    """A night of the series, or without one, a competition that can become a night."""
    if series:
        state = find_edition(snapshot, typed, lambda s: _is_in(s.edition, series), "in that series")
    else:
        state = find_edition(snapshot, typed, lambda s: not is_cancelled(s), "to add")
    return snapshot.facts.editions[state.edition.id]


def _free_name(snapshot: Snapshot, typed: str, *others: Edition) -> str:
    name = " ".join(typed.split())
    if not (key := name_key(name)):
        raise Refusal("A series needs a name.")
    if any(key == name_key(each.name) for each in (*snapshot.facts.editions.values(), *others)):
        raise Refusal(f'"{name}" is the name of a competition. Give the series another.')
    return name


def _with_settings(snapshot: Snapshot, series: Series, changes: Changes) -> Series:
    values = dict(series)
    if changes.rename is not None:
        if _named(snapshot, name_key(changes.rename)) not in (None, series):
            raise Refusal(f'There is already a series called "{changes.rename}".')
        values["name"] = _free_name(snapshot, changes.rename)
    if changes.places is not None:
        values["places"] = _parse_places(changes.places)
    if changes.turning_up is not None:
        values["turning_up"] = _parse_amount(changes.turning_up)
    if changes.best is not None:
        values["best"] = changes.best or None
    return Series(**values)


def _parse_places(typed: str) -> list[Fraction]:
    if " ".join(typed.lower().split()) in _DEFAULT_PAY:
        return []
    places = [_parse_amount(each) for each in re.findall(r"^-\S+|[^\s,;-]+", typed)]
    if not 1 <= len(places) <= MOST_ENTRANTS:
        raise Refusal(f"Give the points for 1 to {MOST_ENTRANTS} places, like 10, 7, 5, 3.")
    if places != sorted(places, reverse=True):
        raise Refusal("A place can't pay more than the one above it. Give the winner's first.")
    return places


def _parse_amount(typed: str) -> Fraction:
    try:
        return parse_points(typed)
    except ValueError:
        raise Refusal(f'"{typed}" is not a number of points. Write it like 2 or 1.5.') from None


def _differences(old: Series, new: Series) -> list[str]:
    before, after = (
        {
            "name": each.name,
            "places": "-".join(map(format_points, each.places)) or "match points",
            "turning up": format_points(each.turning_up),
            "best nights": str(each.best or "all"),
        }
        for each in (old, new)
    )
    return [f"{key}: {was} to {after[key]}" for key, was in before.items() if was != after[key]]
