"""Who has a place, their seeds, and when those lock."""

from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import title_of
from bot.league.competitions.ranking import ranking
from bot.league.tables.points import points_rows
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.entries import in_order
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.promotion import divisions_of, promoted_seeds
from bot.rules.competitions.rolling import lock_time, next_seeds
from bot.rules.competitions.state import EditionState


class EntryLists(NamedTuple):
    """The entrants and the waiting list, both in the order of entry."""

    entered: list[int]
    waiting: list[int]


def entry_lists(snapshot: Snapshot, edition: Edition) -> EntryLists:
    """The waiting list is whoever entered beyond the cap, so it moves up by itself."""
    players = [each for each in edition.entrants if each not in snapshot.standings.removed]
    if edition.cap is None or edition.status is not Status.OPEN:
        return EntryLists(players, [])
    holder = waiting_holder(snapshot, edition)  # takes no place
    waiting = [each for each in players if each != holder][edition.cap :]
    return EntryLists([each for each in players if each not in waiting], waiting)


def table_order(snapshot: Snapshot, at: int) -> list[int]:
    if snapshot.rules.points:
        return [row.player for row in ranking(snapshot, snapshot.season.number, at)]
    # By the season's points, if it has any. Ratings order those who are level or not on that table.
    places = {row.player: row.rank for row in points_rows(snapshot, snapshot.season.number, at)}
    players = dict.fromkeys([*snapshot.standings.ranks(at), *places])
    return sorted(players, key=lambda player: places.get(player, len(places) + 1))


def seeds_now(snapshot: Snapshot, state: EditionState, at: int) -> list[int]:
    """The seeds of an edition that is taking entries, were it to start. Use `compute`."""
    waiting = set(entry_lists(snapshot, state.edition).waiting)
    seeds = [player for player in seed_order(snapshot, state, at) if player not in waiting]
    return with_promotion(snapshot, state.edition, seeds)


def last_season(snapshot: Snapshot, edition: Edition) -> EditionState | None:
    """The edition with divisions that this one follows, or else that its title last played."""
    history = snapshot.competitions
    played = history.played.get(edition.title or "", ())
    last = history.states.get(edition.previous or 0) or next(reversed(played), None)
    return last if last and divisions_of(last) else None


def with_promotion(snapshot: Snapshot, edition: Edition, seeds: list[int]) -> list[int]:
    """Reorders the seeds of an edition that is taking entries, if it follows divisions."""
    last, title = last_season(snapshot, edition), title_of(snapshot, edition.title)
    return promoted_seeds(last, title or edition.definition, seeds) if last else seeds


def seed_order(snapshot: Snapshot, state: EditionState, at: int) -> list[int]:
    """As `seeds_now`, with the waiting list too, and before any promotion."""
    edition, history = state.edition, snapshot.competitions
    title = title_of(snapshot, edition.title)
    out = {waiting_holder(snapshot, edition), *snapshot.standings.removed}
    entrants = [player for player in edition.entrants if player not in out]
    order = table_order(snapshot, at)
    if title and title.rolling and edition.follows:
        return next_seeds(title.rolling, history.states[edition.follows.run], entrants, order)
    if isinstance(first := edition.definition.stages[0], SwissKind) and not first.seeds_by_lot:
        order = sorted(entrants, key=snapshot.standings.ratings.of, reverse=True)
    return in_order(entrants, order)


def is_seeded_by_lot(edition: Edition) -> bool:
    """Whether its start draws lots for those whom the organizer does not seed."""
    first = edition.definition.stages[0]
    return isinstance(first, SwissKind) and first.seeds_by_lot and not edition.follows


def waiting_holder(snapshot: Snapshot, edition: Edition) -> int | None:
    """Who would defend the title in an edition that is taking entries. They need no entry."""
    holder = snapshot.competitions.holders.get(edition.title or "")
    return holder if edition.definition.title_match else None


def due_to_lock(snapshot: Snapshot) -> dict[int, int]:
    """When each edition that starts by itself will do so."""
    times = {}
    for edition in snapshot.facts.editions.values():
        if edition.follows is None or edition.status is not Status.OPEN:
            continue
        title, follows = title_of(snapshot, edition.title), edition.follows
        run = snapshot.competitions.states[follows.run]
        if title and title.rolling and (at := lock_time(title.rolling, run, follows.confirmed_at)):
            times[edition.id] = at
    return times
