"""Which title or edition a command means."""

from collections.abc import Callable

from bot.files.names import name_key
from bot.league.base.snapshot import Snapshot
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Status
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal

Fits = Callable[[EditionState], bool]


def is_open(state: EditionState) -> bool:
    return state.edition.status is Status.OPEN


def is_running(state: EditionState) -> bool:
    return state.is_running


def is_current(state: EditionState) -> bool:
    return is_open(state) or state.is_running


def is_cancelled(state: EditionState) -> bool:
    return state.edition.status is Status.CANCELLED


def is_undrawn(state: EditionState) -> bool:
    """Whether its draw can be made, or made again."""
    return is_current(state) and not state.games


def is_any(state: EditionState) -> bool:
    return True


def editions_that(snapshot: Snapshot, fits: Fits) -> list[EditionState]:
    """Those running, those taking entries, the rest, and then the cancelled; the newest first."""
    found = filter(fits, reversed(snapshot.competitions.states.values()))
    return sorted(
        found, key=lambda state: (not state.is_running, not is_open(state), is_cancelled(state))
    )


def find_edition(
    snapshot: Snapshot, typed: str | int | None, fits: Fits, wanted: str
) -> EditionState:
    """A full name finds any edition; part of one, or none, finds the one that `fits`.

    `wanted` says what fitting means, as in "that is taking entries". A button gives a number.
    """
    if isinstance(typed, int):
        return edition_numbered(snapshot, typed)
    key = name_key(typed or "")
    # A cancelled edition gives up its name, so several can have one.
    if named := editions_that(snapshot, lambda state: name_key(state.edition.name) == key):
        return min(named, key=lambda s: (not fits(s), is_cancelled(s)))
    fitting = editions_that(snapshot, fits)
    found = [state for state in fitting if is_meant(state, key)]
    found = [state for state in found if is_current(state)] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"Which competition? Pick one in the competition option: {_names(found)}.")
    called = f' called "{typed}"' if typed else ""
    others = f" Pick one of these: {_names(fitting)}." if fitting else ""
    hint = others or _how_to_open(snapshot)
    raise Refusal(f"{snapshot.league.name} has no competition{called} {wanted}.{hint}")


def _how_to_open(snapshot: Snapshot) -> str:
    return "" if snapshot.facts.editions else " An organizer can hold one with /competition open."


def find_open(snapshot: Snapshot, typed: str | int | None) -> EditionState:
    return find_edition(snapshot, typed, is_open, "that is taking entries")


def find_running(snapshot: Snapshot, typed: str | int | None) -> EditionState:
    return find_edition(snapshot, typed, is_running, "that is running")


def find_started(snapshot: Snapshot, typed: str | None) -> EditionState:
    return find_edition(
        snapshot, typed, lambda state: state.is_running or state.is_finished, "that has started"
    )


def any_meant(snapshot: Snapshot, typed: str | None, fits: Fits) -> bool:
    return any(is_meant(state, name_key(typed or "")) for state in editions_that(snapshot, fits))


def edition_to_show(snapshot: Snapshot, typed: str | None, *preferred: Fits) -> EditionState:
    """The likeliest edition. A lookup shows it rather than ask which is meant."""
    key = name_key(typed or "")
    found = editions_that(snapshot, lambda state: is_meant(state, key))
    if not found:
        called = f' called "{typed}"' if typed else " yet"
        raise Refusal(f"{snapshot.league.name} has no competition{called}.{_how_to_open(snapshot)}")
    return min(
        found, key=lambda s: [name_key(s.edition.name) != key, *(not fits(s) for fits in preferred)]
    )


def edition_numbered(snapshot: Snapshot, number: int) -> EditionState:
    if number not in snapshot.competitions.states:
        raise Refusal(f"{snapshot.league.name} has no such competition.")
    return snapshot.competitions.states[number]


def find_title(snapshot: Snapshot, typed: str) -> Title:
    titles, key = snapshot.rules.titles, name_key(typed)
    exact = [title for title in titles if key in (title.key, name_key(title.name))]
    found = exact or [title for title in titles if key in name_key(title.name) or key in title.key]
    if len(found) == 1:
        return found[0]
    if not titles:
        raise Refusal(f"{snapshot.league.name} has no titles. /league rules can add some.")
    names = ", ".join(title.name for title in (found or titles)[:10])
    raise Refusal(f'Which title is "{typed}"? Pick one from the list: {names}.')


def title_of(snapshot: Snapshot, key: str | None) -> Title | None:
    """None for a one-off competition, and for a title that has left the rules."""
    return next((title for title in snapshot.rules.titles if title.key == key), None)


def is_meant(state: EditionState, key: str) -> bool:
    return key in name_key(state.edition.name) or key == state.edition.title


def _names(states: list[EditionState]) -> str:
    return ", ".join(state.edition.name for state in states[:8]) + (", …" if states[8:] else "")
