import random
import tomllib
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.league.competitions.formats import TypedFormat, parse_format
from bot.rules.competitions import entries
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.engine import play
from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.kinds.double_elimination import DoubleElimination
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, WIN, Duel, Game
from bot.rules.points.independent import WinValues
from bot.rules.points.values import prospects
from tests.rules.competitions.league import League, first

PLACES = [1, 2, 3, 4, 5, 5, 7, 7, *[9] * 4, *[13] * 4, *[17] * 8, *[25] * 8, *[33] * 16, *[49] * 16]


def ties_of(state):
    return [each for each in state.fixtures if each.state is not FixtureState.BYE]


def losses_in(state):
    return Counter(player for tie in ties_of(state) for player in tie.losers)


def play_at_random(stages, size, dice):
    """Plays to the end, with drops, forfeits and corrections. Every bound on the way must hold."""
    league = League()
    edition, bounds = league.start(stages, first(size)), []
    while (state := league.state(edition)).is_running:
        roll, fixtures = dice.random(), state.open_fixtures()
        assert fixtures, "nobody can play"
        still_in = sorted({*state.stages[-1].seeds} - {*state.placings} - state.edition.withdrawn)
        if roll < 0.15:
            league.withdraw(edition, dice.choice(still_in))
            bounds.clear()
        elif roll < 0.3 and league.games:
            before = list(league.games)
            league.reverse(dice.choice(league.games[-3:]))
            if any(isinstance(each, Game) for each in league.state(edition).misfits):
                league.games = before  # a later game depends on it, so the bot refuses
            bounds.clear()
        else:
            bounds.append((len(state.stages) - 1, state.stages[-1].finishes(0)))
            for fixture in dice.sample(fixtures, 1 + len(fixtures) * 3 // 4):
                league.add(*dice.sample(fixture.players, 2), fixture_id=fixture.id)
    for index, finishes in bounds:
        for player, ways in finishes.items():
            assert min(ways).place <= state.stages[index].places[player] <= max(ways).place
    return state


def test_any_field_ends_with_two_losses_for_all_but_the_champion():
    for size in range(2, 65):
        reset = size % 4 > 0
        state = play_at_random([DoubleElimination(reset=reset)], size, random.Random(size))
        losses, ties = losses_in(state), ties_of(state)
        was_reset = ties[-1].round_name == "Grand final reset"
        assert was_reset == (reset and losses[state.winner] == 1)
        assert len(ties) == 2 * size - 2 + was_reset
        assert list(state.placings.values()) == PLACES[:size]
        _, runner_up, *rest = state.placings
        assert {losses[player] for player in rest} <= {2}
        assert losses[runner_up] == (2 if reset else 2 - losses[state.winner])
        assert not state.misfits
        restored = Edition.model_validate_json(state.edition.model_dump_json())
        assert play(restored.changed(name="Copy"), state.games).placings == state.placings


def test_before_another_stage_the_best_who_stayed_go_on():
    for size, cut in product((3, 6, 7, 12), (2, 4, 5)):
        stages = [DoubleElimination(), Knockout(size=cut)]
        state = play_at_random(stages, size, random.Random(size * cut))
        bracket, following = state.stages
        stayers = [player for player in bracket.places if player not in bracket.withdrawn]
        assert list(following.seeds) == stayers[:cut]
        assert sorted(state.placings) == first(size)


def test_a_bracket_of_16_has_no_rematch_in_three_losers_rounds(league):
    edition = league.start([DoubleElimination()], first(16))
    for seed in range(20):
        dice, league.games = random.Random(seed), []
        while (state := league.state(edition)).is_running:
            for fixture in state.open_fixtures():
                league.add(*dice.sample(fixture.players, 2), fixture_id=fixture.id)
        early = [
            f for f in state.fixtures if f.round_name[-7:] in ("round 1", "round 2", "round 3")
        ]
        early += [f for f in state.fixtures if f.round_name == "Winners' quarterfinal"]
        assert len({frozenset(each.players) for each in early}) == len(early) == 22


def test_rounds_have_the_names_that_players_use_and_finals_their_own_length(league):
    typed = TypedFormat("double elimination", first_to=2, finals_first_to=3)
    state = league.state(league.start(parse_format(typed).stages, first(8)))
    assert {each.round_name: each.wins_needed for each in state.fixtures} == {
        "Winners' quarterfinal": 2,
        "Winners' semifinal": 2,
        "Losers' round 1": 2,
        "Losers' round 2": 2,
        "Winners' final": 3,
        "Losers' semifinal": 2,
        "Losers' final": 3,
        "Grand final": 3,
    }
    assert state.tag() == "WQF"
    typed = TypedFormat("knockout with third place", finals_first_to=3)
    state = league.state(league.start(parse_format(typed).stages, first(4)))
    assert [each.wins_needed for each in state.fixtures] == [1, 1, 3, 1]


def test_byes_go_to_the_top_seeds_and_the_losers_bracket_has_none(league):
    state = league.play_out(league.start([DoubleElimination()], first(5)))
    assert sorted(f.winner for f in state.fixtures if f.state is FixtureState.BYE) == [1, 2, 3]
    assert state.placings == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5}


def test_own_pairings_keep_the_places_whole(league):
    pairings = [[(1, 2), (3, 4), (5, None), (6, None)]]
    state = league.play_out(league.start([DoubleElimination()], first(6), pairings=pairings))
    assert list(state.placings.values()) == first(6)


def test_forfeits_drop_players_into_the_losers_bracket_and_finishing_ends_it(league):
    edition = league.start([DoubleElimination()], first(4))
    league.forfeit(edition, (1, 4), (1,))
    league.forfeit(edition, (2, 3), (2, 3))
    assert not league.state(edition).open_fixtures()
    league.forfeit(edition, (2, 3), (2, 3), goes_on=3)
    assert [f.players for f in league.state(edition).open_fixtures()] == [(4, 3), (1, 2)]
    league.finish(edition)
    assert league.state(edition).placings == {1: 1, 3: 2, 4: 3, 2: 4}


@pytest.mark.parametrize("kind", [DoubleElimination, Knockout])
def test_a_player_can_drop_after_a_walkover_and_a_win(league, kind):
    edition = league.start([kind()], first(8))
    league.withdraw(edition, 8)
    league.play(edition, 4, 5)
    league.play(edition, 1, 4)
    league.withdraw(edition, 1)
    assert not league.state(edition).misfits
    assert league.play_out(edition).placings[1] == (3 if kind is DoubleElimination else 2)


@pytest.mark.parametrize(
    ("outcome", "score", "cause"),
    [
        (WIN, None, "needs a score"),
        (DRAW, (1, 1), "can't be a draw"),
        (WIN, (3, 1), "3-1 can't be its score"),
        (WIN, (1, 0), "1-0 can't be its score"),
        (WIN, (2, 0.5), "2-0.5 can't be its score"),
    ],
)
def test_a_whole_tie_needs_its_score(league, outcome, score, cause):
    state = league.state(league.start([DoubleElimination(wins_needed=2)], first(4)))
    game = Game(0, 1, Duel(1, 4, outcome, score).sides, state.fixtures[0].id)
    with pytest.raises(Refusal, match=cause):
        state.check_game(game)


def test_a_title_match_in_one_report_pays_by_its_score(league):
    edition = league.open("daimyo")
    table, match = edition.definition.stages
    stages = table, match.model_copy(update={"report": "tie"})
    definition = edition.definition.model_copy(update={"stages": stages})
    started = edition.changed(definition=definition, entrants=(1, 2), status="started")
    number = league.save(started.changed(started_at=league.now, first_stage=1, revised_from=0))
    league.play(number, 2, 1, score=(3, 1))
    assert league.totals([2, 1]) == [29, 17]


def test_a_titles_points_end_within_their_outlook_even_after_a_no_show(league):
    title = Title.model_validate(
        tomllib.loads("""
        key = "major"
        name = "Major"
        stages = [{ kind = "double_elimination", reset = false }]
        points = { places = [20, 12, 8, 6], lower = 2 }
        """)
    )
    edition = Edition(id=1, name="Major", title="major", definition=title)
    league.save(entries.start(edition, league.history, first(8), league.now))
    league.forfeit(1, (1, 8), (1,))
    outlook = prospects(league.state(1), WinValues(league.rules, league.opening), 0)
    league.play_out(1)
    totals = league.totals(first(8))
    assert totals[:2] == [Fraction(20 * 5, 6), 12]  # the champion missed one tie of six
    for player, total in enumerate(totals, 1):
        assert outlook[player].least.total <= total <= outlook[player].most.total
    assert league.history.holders == {"major": 1}
