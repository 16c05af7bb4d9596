"""Swiss pairing, in seeded random events and against a search of every pairing."""

import pickle
import random
from collections import Counter

import pytest

from bot.rules.competitions.edition import Edition
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.competitions.kinds.swiss import ChessSwiss, Swiss
from bot.rules.competitions.swiss import pairing, rounds
from bot.rules.competitions.swiss.gaps import gap_bound
from bot.rules.competitions.swiss.pairing import BLACK, WHITE, Entrant, Field, NoPairingLeft, pair
from bot.rules.game import DRAW, LOSS, WIN
from tests.rules.competitions.league import League, first


def every_pairing(entrants):
    """Those without a rematch or a second bye."""
    if len(entrants) % 2:
        entrants = [*entrants, None]
    if not entrants:
        yield []
        return
    one, *rest = entrants
    for other in rest:
        if other is None and not one.may_have_bye:
            continue
        if other is None or other.player not in one.met:
            for others in every_pairing([each for each in rest if each is not other]):
                yield [(one, other), *others]


def due(colours):
    if sum(colours):
        return BLACK if sum(colours) > 0 else WHITE
    return -colours[-1] if colours else None


def keeps_limits(colours, colour):
    is_too_many = abs(sum(colours) + colour) >= 3 and sum(colours) * colour > 0
    return not is_too_many and colours[-2:] != (colour, colour)


def colour_misses(white, black, has_limits):
    seats = (white.colours, WHITE), (black.colours, BLACK)
    if has_limits and not all(keeps_limits(*seat) for seat in seats):
        return float("inf")
    return sum(due(colours) == -colour for colours, colour in seats)


def cost(pairs, has_limits, may_turn):
    """By rules 2, 3 and 4. None if it breaks a colour limit."""
    games = [each for each in pairs if each[1]]
    misses = sum(
        min(colour_misses(*order, has_limits) for order in (game, game[::-1])[: 1 + may_turn])
        for game in games
    )
    bye = sum(-one.place for one, other in pairs if other is None)
    gaps = sum((one.points - other.points) ** 2 for one, other in games)
    return None if misses == float("inf") else (bye, gaps, misses)


def check_against_search(field):
    pairings = list(every_pairing(list(field.entrants)))
    if not pairings:
        with pytest.raises(NoPairingLeft):
            pair(field)
        return "none left"
    within_limits = list(filter(None, (cost(each, True, True) for each in pairings)))
    best = min(within_limits or [cost(each, False, True) for each in pairings])
    paired, by_id = pair(field), {each.player: each for each in field.entrants}
    made = [(by_id[one], by_id.get(other)) for one, other in paired.pairings]
    assert paired.lifted_colour_limits == (not within_limits)
    assert cost(made, bool(within_limits), False) == best
    return "paired" if within_limits else "lifted"


def play_event(dice, size, stages):
    """With random results, forfeits, drops and corrections. Gives each later round's field too."""
    league, fields, bounds = League(), [], []
    edition = league.start(stages, first(size))
    while rounds.running_swiss(state := league.state(edition)):
        bounds.append(state.stages[0].finishes(0))
        if state.open_fixtures():
            for fixture in state.open_fixtures():
                if dice.random() < 0.03:
                    league.forfeit(edition, fixture.players, dice.sample(fixture.players, 1))
                else:
                    league.add(*fixture.players, dice.choice([WIN, WIN, DRAW, LOSS]), fixture.id)
            continue
        if league.games and dice.random() < 0.2:
            league.reverse(dice.choice(league.games))
            bounds.clear()
        staying = sorted(set(first(size)) - state.edition.withdrawn)
        if dice.random() < 0.2:
            league.withdraw(edition, dice.choice(staying))
            bounds.clear()
        state = league.state(edition)
        try:
            fields.append(rounds.field_for(state))
            league.save(rounds.with_round(state, pair(fields[-1]).pairings, league.now))
        except NoPairingLeft:
            league.save(rounds.end_stage(state))
    for ways in bounds:
        for player, place in state.stages[0].places.items():
            assert min(ways[player]).place <= place <= max(ways[player]).place
    return league, state, fields


def test_every_event_ends_without_a_rematch_or_a_second_bye():
    for size in range(2, 65):
        kind = ChessSwiss if size % 3 else Swiss
        stages = [kind(), Knockout(size=4)][: 1 + size % 2]
        league, state, _ = play_event(random.Random(size), size, stages)
        stage = state.stages[0]
        met = Counter(
            frozenset(each.players) for each in stage.fixtures if kind is Swiss or not each.absences
        )
        assert stage.is_finished
        assert set(met.values()) <= {1}  # a bye is a set of one
        assert state.edition == Edition.model_validate_json(state.edition.model_dump_json())
        assert sorted(league.play_out(1).placings) == first(size)


def test_the_pairing_is_the_best_of_all():
    seen = Counter()
    for seed in range(48):
        size, kind = 3 + seed % 6, ChessSwiss if seed % 5 else Swiss
        _, _, fields = play_event(random.Random(seed), size, [kind(rounds=size)])
        seen.update(map(check_against_search, fields))
    assert seen.keys() == {"paired", "lifted", "none left"}


def test_leaving_out_distant_pairs_loses_nothing(monkeypatch):
    fields = [
        field
        for size in (15, 22, 31, 40)
        for field in play_event(random.Random(size), size, [ChessSwiss(rounds=9)])[2]
    ]

    def costs():
        for field in fields:
            paired, by_id = pair(field), {each.player: each for each in field.entrants}
            made = [(by_id[one], by_id.get(other)) for one, other in paired.pairings]
            yield cost(made, not paired.lifted_colour_limits, False)

    narrow = list(costs())
    monkeypatch.setattr(pairing, "NARROW_SEARCHES", 0)
    assert narrow == list(costs())


def test_no_pairing_beats_the_bound_on_its_gaps():
    dice = random.Random(1)
    for _ in range(30):
        entrants = [Entrant(p, p, p, dice.choice([0, 1, 3, 4, 6, 9])) for p in first(8)]
        entrants.sort(key=lambda each: -each.points)
        bound, sums = gap_bound(each.points for each in entrants), set()
        for pairs in every_pairing(entrants):
            sums.add(gaps := sum((one.points - other.points) ** 2 for one, other in pairs))
            assert all(gaps >= bound.least + bound.excess[a.points, b.points] for a, b in pairs)
        assert min(sums) == bound.least


def level(count, **changes):
    """Players on the same points, placed against their seeds. `changes` are by player: p1=..."""
    return tuple(
        Entrant(p, count + 1 - p, p, 0)._replace(**changes.get(f"p{p}", {})) for p in first(count)
    )


def pairs_of(entrants):
    return sorted(tuple(sorted(filter(None, each))) for each in pair(Field(entrants)).pairings)


def test_the_top_half_meets_the_bottom_half_as_nearly_as_it_can():
    assert pairs_of(level(8)) == [(1, 5), (2, 6), (3, 7), (4, 8)]
    assert pairs_of(level(4, p1={"met": {3}}, p3={"met": {1}})) == [(1, 4), (2, 3)]
    ahead = {"points": 1, "place": 0}
    assert pairs_of(level(8, p1=ahead, p2=ahead, p3=ahead)) == [(1, 2), (3, 4), (5, 7), (6, 8)]
    # Only 2 can meet the leader, so the halves are 1 and 3, and 4 and 5.
    leader = {**ahead, "met": {1, 3, 4, 5}}
    assert pairs_of(level(6, p6=leader)) == [(1, 4), (2, 6), (3, 5)]


@pytest.mark.parametrize(
    ("higher", "lower", "white"),
    [
        ((WHITE, BLACK), (WHITE, BLACK), "higher"),
        ((BLACK, WHITE), (BLACK, WHITE), "lower"),
        ((WHITE, BLACK), (BLACK,), "lower"),
        ((), (WHITE,), "higher"),
        ((BLACK,), (WHITE, WHITE, BLACK, BLACK), "lower"),
    ],
)
def test_who_has_white(higher, lower, white):
    field = Field(level(2, p2={"colours": higher}, p1={"colours": lower}), has_colours=True)
    assert pair(field).pairings == ((2, 1) if white == "higher" else (1, 2),)


def test_a_worker_process_can_take_a_field_and_refuse_it():
    field = Field(level(4))
    assert pair(pickle.loads(pickle.dumps(field))) == pair(field)
    assert str(pickle.loads(pickle.dumps(NoPairingLeft()))) == str(NoPairingLeft())
