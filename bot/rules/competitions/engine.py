"""Turns an edition's facts and games into its state, one stage after another."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial
from weakref import WeakValueDictionary

from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.fixtures import Pair, Seat
from bot.rules.competitions.resolver import Resolver
from bot.rules.competitions.stages import StageKind, StageSetup, StageState
from bot.rules.competitions.state import EditionState
from bot.rules.game import Game

# A state is reused for as long as anything holds it. Keeping them longer would fill the memory:
# each result of a large round robin makes a state with thousands of fixtures.
_states: WeakValueDictionary[tuple[Edition, tuple[Game, ...], int, bool], EditionState]
_states = WeakValueDictionary()
# These carry a state from the checks of a change to the snapshot that follows it.
_latest: deque[EditionState] = deque(maxlen=8)


def play(edition: Edition, games: tuple[Game, ...], holder_in_doubt: bool = False) -> EditionState:
    """`games` are the edition's own, in order.

    While the holder is in doubt, because a correction has reopened the edition before, the
    title match waits.
    """
    key = edition, games[-1:], len(games), holder_in_doubt  # hashing all the games would be slow
    if (state := _states.get(key)) is None or state.games != games:
        state = _states[key] = _replay(edition, games, holder_in_doubt)
        _latest.append(state)
    return state


def _replay(edition: Edition, games: tuple[Game, ...], holder_in_doubt: bool) -> EditionState:
    if edition.status is Status.RECORDED:
        placings = {placing.player: placing.place for placing in edition.placings}
        return EditionState(edition, games, placings=_best_first(placings))
    if edition.status is not Status.STARTED:
        return EditionState(edition, games)
    return play_stages(edition, games, Resolver(edition, games), holder_in_doubt)


def play_stages(
    edition: Edition, games: tuple[Game, ...], resolver: Resolver, holder_in_doubt: bool = False
) -> EditionState:
    field = edition.entrants[: intake(edition, edition.first_stage)]
    # In an edition entered at a later stage, the seeds left out were already out.
    placings = {
        player: final_place(edition, edition.first_stage - 1, place)
        for place, player in enumerate(edition.entrants[len(field) :], len(field) + 1)
    }
    stages: list[StageState] = []
    for index in range(edition.first_stage, len(edition.definition.stages)):
        seats = edition.definition.stages[index].seats(field, edition.holder, holder_in_doubt)
        stage = _play_stage(edition, index, seats, stages[-1] if stages else None, resolver)
        stages.append(stage)
        field = tuple(p for p, place in stage.places.items() if stage.sends_on(place))
        for player, place in stage.places.items():
            if not stage.sends_on(place):
                # First place stays empty if everyone has withdrawn.
                may_win = stage.is_last and stage.definition.drops_keep_place
                best = 2 if player in stage.withdrawn and not may_win else 1
                placings[player] = max(final_place(edition, index, place), best)
        if not stage.is_finished:
            break
    return EditionState(edition, games, tuple(stages), _best_first(placings), resolver.misfits())


def _play_stage(
    edition: Edition,
    index: int,
    seats: Sequence[Seat],
    previous: StageState | None,
    resolver: Resolver,
) -> StageState:
    definition, is_last = edition.definition.stages[index], _is_last(edition, index)
    seeds, left = tuple(seat for seat in seats if isinstance(seat, int)), survivors(edition, index)
    pairings = edition.pairings if index == edition.first_stage else ()
    decide = partial(resolver.decide, seeds)
    swiss = edition.swiss_in(index)
    setup = StageSetup(edition.id, index, seats, seeds, left, is_last, pairings, previous, decide)
    setup = setup._replace(balances_sides=edition.balances_sides, ladder=edition.ladder)
    if previous and not definition.is_title_match:
        seeds = previous.definition.seeds_after(
            previous, seeds, partial(_first_round, definition, setup)
        )
        setup = setup._replace(seats=seeds, seeds=seeds, decide=partial(resolver.decide, seeds))
    return StageState(
        index,
        definition,
        seeds,
        left,
        tuple(definition.fixtures(setup._replace(swiss=swiss))),
        is_last,
        withdrawn=edition.withdrawn_in(index).intersection(seeds),
        forfeits_break_ties=edition.is_revised(index),
        bonuses=edition.bonuses_in(index),
        swiss=swiss,
        ladder=edition.ladder,
        started_at=edition.entered_at or edition.started_at or 0,
        left_at=tuple((each.player, each.at) for each in edition.withdrawals),
    )


def _first_round(definition: StageKind, setup: StageSetup) -> list[Pair]:
    """Who would meet in a stage's first round."""
    fixtures = definition.fixtures(setup._replace(decide=lambda fixture: fixture))
    pairs = (fixture.players for fixture in fixtures if fixture.id.round == 1)
    return [(pair[0], pair[1]) for pair in pairs if len(pair) == 2]


def intake(edition: Edition, index: int) -> int:
    """The most entrants that a stage takes."""
    stage = edition.definition.stages[index]
    return stage.intake(len(edition.entrants), has_holder=edition.holder is not None)


def survivors(edition: Edition, index: int) -> int:
    """How many players are left when a stage ends."""
    if _is_last(edition, index):
        return 1
    later = intake(edition, index + 1)
    return min(later, *(intake(edition, i) for i in range(index + 1)), len(edition.entrants))


def final_place(edition: Edition, index: int, place: int) -> int:
    """Where a player ends who goes no further than `place` in a stage."""
    return place + 1 if edition.defender is not None and not _is_last(edition, index) else place


def _is_last(edition: Edition, index: int) -> bool:
    return index == len(edition.definition.stages) - 1


def _best_first(placings: Mapping[int, int]) -> dict[int, int]:
    return dict(sorted(placings.items(), key=lambda item: item[1]))
