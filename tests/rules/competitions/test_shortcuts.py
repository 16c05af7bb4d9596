"""The fast ways to an answer give what the plain, slow ways give."""

import weakref
from copy import copy
from itertools import product
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.competitions import outcomes, rulings
from bot.rules.competitions.edition import Forfeit
from bot.rules.competitions.engine import play
from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.competitions.kinds.ladder import Ladder
from bot.rules.competitions.kinds.round_robin import RoundRobin, tally_of
from bot.rules.competitions.kinds.title_match import TitleMatch
from bot.rules.competitions.stages import Finish
from bot.rules.competitions.table import Tiebreak
from bot.rules.competitions.tiebreaks import TiebreakStep
from bot.rules.game import DRAW, LOSS, WIN, Duel, Game
from tests.rules.competitions.league import League, first

UNPLAYED = FixtureState.OPEN, FixtureState.NEEDS_RULING
PAYS = (1, "½", 0), (3, 1, 0), (2, 1, 1), (999_999, "1/9999991", "1/9999999")
FORMATS = (
    [RoundRobin(double=True)],
    [Knockout(third_place=True, wins_needed=2)],
    [Ladder(), TitleMatch()],
    [Knockout(), RoundRobin(size=3)],
    [Knockout(), TitleMatch()],
    [RoundRobin(), Ladder(size=4), Knockout(size=2)],
    [RoundRobin(), TitleMatch(wins_needed=2)],
)


def happen(league, edition, dice):
    """A game, a forfeit or a withdrawal."""
    state = league.state(edition)
    fixture = dice.choice(state.open_fixtures())
    kind = dice.random()
    if kind < 0.1:
        league.withdraw(edition, dice.choice(fixture.players))
    elif kind < 0.25:
        missed = dice.sample(fixture.players, dice.choice([1, 2]))
        league.save(rulings.forfeit(state, Forfeit(fixture_id=fixture.id, missed=missed, at=0)))
    else:
        score = dice.randrange(2), dice.randrange(2)
        league.add(*fixture.players, dice.choice([WIN, DRAW, LOSS]), fixture.id, score)


def by_brute_force(state):
    left = state.open_fixtures()
    active = {player for fixture in left for player in fixture.players}

    def unless_unknown(step):
        if not step.name.startswith("score"):
            return step
        return TiebreakStep(
            step.name, lambda tied: None if active & {*tied} else step.measure(tied)
        )

    ways = {player: set() for player in state.edition.entrants}
    for results in product([WIN, DRAW, LOSS], repeat=len(left)):
        games = [
            Game(0, 0, Duel(*f.players, r).sides, f.id) for f, r in zip(left, results, strict=True)
        ]
        stage = play(state.edition, (*state.games, *games)).stages[0]
        tally = copy(tally_of(stage, stage.definition))
        tally.steps = list(map(unless_unknown, tally.steps))
        above = 0
        for players, _ in tally.tiers():
            for player, place in product(players, (above + 1, above + len(players))):
                ways[player].add(Finish(place, tally.points[player], sum(tally.points.values())))
            above += len(players)
    return ways


@settings(max_examples=80, deadline=None)
@given(
    st.integers(2, 7),
    st.booleans(),
    st.sampled_from(PAYS),
    st.lists(st.sampled_from([*get_args(Tiebreak), "seed"]), unique=True),
    st.integers(1, 4),
    st.sampled_from([0, 1]),
    st.randoms(use_true_random=True),
)
def test_the_outlook_is_that_of_playing_every_outcome(
    size, double, pays, tiebreaks, left, revised_from, dice
):
    league, (win, draw, loss) = League(), pays
    rules = RoundRobin(double=double, win=win, draw=draw, loss=loss, tiebreaks=tiebreaks)
    group = league.start([rules], first(size))
    league.save(league.editions[group].changed(revised_from=revised_from))
    while len((state := league.state(group)).open_fixtures()) > left:
        happen(league, group, dice)
    exact = by_brute_force(state)
    assert state.stages[0].finishes(8) == exact
    for player, bounds in state.stages[0].finishes(0).items():
        assert min(bounds).place <= min(exact[player]).place
        assert max(bounds).place >= max(exact[player]).place


def test_outcomes_taken_in_batches_give_the_same_outlook(league, monkeypatch):
    group = league.start([RoundRobin()], first(4))
    state = league.play_out(group, until=lambda state: len(state.games) == 2)
    monkeypatch.setattr(outcomes, "BATCH", 7)
    assert state.stages[0].finishes(8) == by_brute_force(state)


def finished_round_by_round(state):
    playable = [fixture for fixture in state.fixtures if fixture.state in UNPLAYED]
    absent = {player for fixture in playable for player in fixture.players}
    while not state.is_finished:
        seeds, wave = state.stages[-1].seeds, []
        for fixture in (each for each in state.fixtures if each.state in UNPLAYED):
            missed = [player for player in fixture.players if player in absent] or fixture.players
            leader = min((-fixture.wins(p), seeds.index(p), p) for p in missed)[-1]
            goes_on = leader if len(missed) == 2 and fixture.wins_needed else None
            notice = fixture not in playable
            wave += [
                Forfeit(fixture_id=fixture.id, missed=missed, at=0, notice=notice, goes_on=goes_on)
            ]
        state = play(rulings.with_forfeits(state.edition, wave), state.games)
    return state


@settings(max_examples=150, deadline=None)
@given(
    st.sampled_from(FORMATS),
    st.integers(2, 9),
    st.integers(0, 14),
    st.randoms(use_true_random=True),
)
def test_finishing_in_one_pass_is_finishing_round_by_round(stages, size, events, dice):
    league = League()
    cup = league.start(stages, first(size))
    for _ in range(events):
        if league.state(cup).open_fixtures():
            happen(league, cup, dice)
    state = league.state(cup)
    if state.is_running:
        slow, last = finished_round_by_round(state), rulings.forfeits_to_finish(state, 0, False)
        state = play(rulings.with_forfeits(state.edition, last), state.games)
        assert state.fixtures == slow.fixtures
    assert state.is_finished
    assert sorted(state.placings) == first(size)
    assert state.winner not in {each.player for each in state.edition.withdrawals}


def test_an_edition_is_replayed_only_when_it_changes_and_old_states_are_freed(league):
    cup = league.start("raijin", first(6))
    league.play(cup, 1, 2)
    assert league.ledger.total(1)
    early = weakref.ref(league.state(cup))
    assert league.state(cup) is early()
    league.play_out(cup)
    assert early() is None
