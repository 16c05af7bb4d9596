import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bot.rules.game import DAY, DRAW, HOUR, LOSS, WIN, Adjustment, FixtureId
from bot.rules.ratings import grouped
from bot.rules.ratings.base import expected_score
from tests.rules.build import A, B, C, D, game, rated

TITLE = FixtureId(1, 1, 0, 0, title_match=True)


def close(expected):
    return approx(expected, abs=0.0005)


def three_games():
    games = [game(A, B), game(A, C, LOSS, hour=8), game(A, D, hour=30)]
    return rated("circuit", games, {A: 1300, B: 1270, C: 1340, D: 1200})


def test_overlapping_groups():
    ratings = three_games()
    assert [ratings.step(i).change(A) for i in range(3)] == close([18.277, -18.229, 13.905])
    assert ratings.current == close({A: 1313.953, B: 1251.723, C: 1357.708, D: 1186.557})


def test_the_rulebooks_slip_explains_its_printed_figure():
    after_one, before_three = three_games().step(0).after(A), three_games().step(2).before(A)
    change = sum(40 * (1 - expected_score(at, 1200)) for at in (after_one, 1305.569)) / 2
    assert change == close(13.773)
    assert 40 * (1 - expected_score(1305.569, 1200)) == close(14.103)
    assert before_three + change == close(1313.821)


@pytest.mark.parametrize(
    ("outcomes", "hours_apart", "expected"),
    [
        ([WIN, WIN], 24, {A: 1336.555, B: 1233.445}),
        ([WIN, WIN], 25, {A: 1334.492, B: 1235.508}),
        ([WIN, WIN, LOSS, DRAW], 20, {A: 1306.533, B: 1263.467}),
    ],
)
def test_one_pair(outcomes, hours_apart, expected):
    games = [game(A, B, outcome, hour=i * hours_apart) for i, outcome in enumerate(outcomes)]
    assert rated("circuit", games, {A: 1300, B: 1270}).current == close(expected)


def test_a_title_match_is_rated_at_its_first_games_ratings():
    games = [
        game(A, B, fixture_id=TITLE),
        game(A, C, LOSS, hour=72),
        game(A, B, hour=144, fixture_id=TITLE),
        game(B, A, hour=216, fixture_id=TITLE),
    ]
    ratings = rated("circuit", games, {A: 1900, B: 1650, C: 1800})
    assert ratings.current == close({A: 1856.995, B: 1666.998, C: 1826.007})


def test_a_title_game_belongs_to_its_group():
    games = [game(A, B, fixture_id=TITLE), game(A, C, hour=20)]
    assert rated("circuit", games, dict.fromkeys((A, B, C), 1300)).of(A) == 1340


def test_a_set_rating_starts_a_new_group_and_is_the_opening_rating():
    later = [Adjustment((HOUR, 1), A, 1500)]
    ratings = rated("circuit", [game(A, B), game(A, C, hour=2)], {C: 1500}, later)
    assert ratings.current == {A: 1520, B: 1180, C: 1480}


def by_the_letter(games):
    """The rules transcribed with no thought for speed."""
    changes = {}

    def rating(player, counted):
        return 1200 + sum(changes[each, player] for each in counted)

    def evaluate(played, player, at):
        opponent = played.duel.seen_by(player).second
        earlier = [
            g for g in games if g.involves(opponent) and played.played_at - g.played_at > DAY
        ]
        return 40 * (played.outcome_for(player) - expected_score(at, rating(opponent, earlier)))

    for played in games:
        for player in played.players:
            own = [each for each in games if each.involves(player)]
            runs = [own[i:j] for i in range(len(own)) for j in range(i + 1, len(own) + 1)]
            runs = [run for run in runs if run[-1].played_at - run[0].played_at <= DAY]
            groups = [run for run in runs if not any(set(run) < set(other) for other in runs)]
            holding = [group for group in groups if played in group]
            at = [rating(player, own[: own.index(group[0])]) for group in holding]
            first = groups.index(holding[0])
            if first and set(before := groups[first - 1]) & set(holding[0]):
                start = rating(player, own[: own.index(before[0])])
                at.append(start + sum(evaluate(each, player, start) for each in before))
            changes[played, player] = sum(evaluate(played, player, x) for x in at) / len(at)
    return {p: rating(p, [g for g in games if g.involves(p)]) for _, p in changes}


@given(
    st.lists(
        st.tuples(st.permutations([A, B, C]), st.sampled_from([WIN, DRAW]), st.integers(0, 25)),
        max_size=12,
    )
)
def test_agrees_with_a_literal_reading_of_the_rules(plan):
    games = [game(a, b, outcome, hour=4 * step) for (a, b, _), outcome, step in plan]
    ratings = rated("circuit", games)
    assert ratings.current == approx(by_the_letter(ratings.games))


@pytest.mark.parametrize("stretch", [1, 2, 7, 50])
def test_a_history_rated_in_stretches_is_the_same(stretch, monkeypatch):
    dice = random.Random(stretch)
    games = [game(*dice.sample([A, B, C, D], 2), hour=dice.randrange(200) * 4) for _ in range(200)]
    games += [game(A, B, hour=hour, fixture_id=TITLE) for hour in (100, 110, 400)]
    later = [Adjustment((hour * HOUR, 0), A, 1500) for hour in (96, 500)]
    at_once = rated("circuit", games, adjustments=later)
    monkeypatch.setattr(grouped, "STRETCH_GAMES", stretch)
    monkeypatch.setattr(grouped, "STRETCH_WINDOWS", 0)
    assert rated("circuit", games, adjustments=later).steps == at_once.steps


def test_numpy_rates_a_crowded_day_as_the_loop_does(monkeypatch):
    dice = random.Random(1)
    games = [
        game(*dice.sample([A, B, C], 2), dice.choice([WIN, DRAW, LOSS]), hour=n / 4)
        for n in range(300)
    ]
    games += [
        game(A, B, hour=75 + n / 4, fixture_id=TITLE if n % 9 == 0 else None) for n in range(150)
    ]
    with_numpy = rated("circuit", games, {}).steps
    monkeypatch.setattr(grouped, "MANY", 10**9)
    by_loop = rated("circuit", games, {}).steps
    assert with_numpy != by_loop  # they round differently, so both ways have run
    assert list(with_numpy) == approx(list(by_loop), abs=1e-8)
