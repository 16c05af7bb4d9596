"""Who has entered a competition, and how they are seeded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.check_in import absentees
from bot.league.competitions.finding import edition_numbered
from bot.league.competitions.seeding import (
    due_to_lock,
    entry_lists,
    is_seeded_by_lot,
    seeds_now,
    waiting_holder,
)
from bot.queries.base import LeagueInfo
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.kinds.groups import SideBySide
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal


@dataclass(frozen=True)
class Entries:
    info: LeagueInfo
    edition: Edition
    players: list[int]
    locks_at: int | None  # when the seeds lock by themselves, or when they were locked
    waiting_holder: int | None = None  # sits out until the title match
    waiting: Sequence[int] = ()  # the waiting list
    absent: frozenset[int] = frozenset()  # have yet to check in

    @property
    def is_seeded_by_lot(self) -> bool:
        return is_seeded_by_lot(self.edition)

    groups: Mapping[int, str] = field(default_factory=dict)  # the name of each player's, if any


def entries(snapshot: Snapshot, number: int) -> Entries:
    """An edition's entrants, in the order they entered."""
    edition = edition_numbered(snapshot, number).edition
    players, waiting = entry_lists(snapshot, edition)
    locks_at = due_to_lock(snapshot).get(number)
    return Entries(LeagueInfo.of(snapshot), edition, players, locks_at, waiting=waiting)


async def get_entries(context: LeagueContext, number: int) -> Entries:
    """As `entries`, with who has yet to check in."""
    snapshot = await context.snapshot()
    found = entries(snapshot, number)
    async with context.store.read() as db:
        return replace(found, absent=frozenset(await absentees(db, snapshot, found.edition)))


def seeded_entries(snapshot: Snapshot, number: int, now: int) -> Entries:
    """An edition's entrants, in seed order. Call it off the event loop."""
    state = edition_numbered(snapshot, number)
    edition = state.edition
    if edition.status is Status.OPEN:
        seeds, locks_at = seeds_now(snapshot, state, now), due_to_lock(snapshot).get(number)
        waiting = waiting_holder(snapshot, edition)
    elif edition.started_at is not None:
        seeds = list(state.stages[0].seeds if state.stages else ())
        seeds += [player for player in edition.entrants if player not in seeds]
        locks_at, waiting = edition.started_at, edition.defender
    else:
        raise Refusal(f"{edition.name} has no seeds. /fixtures shows how it ended.")
    seeds = [player for player in seeds if player != waiting]
    waiting_list = entry_lists(snapshot, edition).waiting
    info, groups = LeagueInfo.of(snapshot), _groups(state, seeds)
    return Entries(info, edition, seeds, locks_at, waiting, waiting_list, groups=groups)


def _groups(state: EditionState, seeds: Sequence[int]) -> dict[int, str]:
    rules = state.edition.definition.stages[state.edition.first_stage]
    if not isinstance(rules, SideBySide):
        return {}
    dealt = rules.deal(state.stages[0].seeds if state.stages else seeds)
    return {p: rules.group_name(label) for label, players in dealt.items() for p in players}
