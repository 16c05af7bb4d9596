"""Home and away in a round robin."""

from collections import Counter, defaultdict
from itertools import combinations, groupby, pairwise, permutations
from random import Random

import pytest

from bot.rules.competitions.kinds.round_robin import RoundRobin
from bot.rules.competitions.schedule import balanced_rounds
from tests.rules.competitions.league import first


def venues(rounds):
    at_home = defaultdict(list)
    for pairs in rounds:
        assert len({player for pair in pairs for player in pair}) == 2 * len(pairs)
        for home, away in pairs:
            at_home[home].append(True)
            at_home[away].append(False)
    return list(at_home.values())


def spread(rounds):
    counts = list(map(sum, venues(rounds)))
    return max(counts) - min(counts)


@pytest.mark.parametrize("double", [False, True])
def test_home_and_away_are_even_and_alternate(double):
    for size in range(2, 65):
        rounds = balanced_rounds(first(size), double)
        games = sorted(pair if double else tuple(sorted(pair)) for r in rounds for pair in r)
        assert games == list((permutations if double else combinations)(first(size), 2))
        assert len(rounds) == (size - 1 + size % 2) * (1 + double)
        assert spread(rounds) <= 1
        breaks = sum(a == b for own in venues(rounds) for a, b in pairwise(own))
        # Only two players of an even field can alternate throughout a half.
        in_one_half, in_both = (0, 1) if size % 2 else (size - 2, 2 * size * (size > 2))
        assert breaks == (in_both if double else in_one_half)
        assert {1, 2} in map(set, balanced_rounds(first(size), False)[-1])


def test_a_double_round_robin_keeps_a_pairs_games_apart_and_has_no_three_at_home():
    for size in range(3, 65):
        rounds, met_in = balanced_rounds(first(size), True), defaultdict(list)
        for number, pairs in enumerate(rounds):
            for pair in pairs:
                met_in[frozenset(pair)].append(number)
        assert min(later - earlier for earlier, later in met_in.values()) == len(rounds) // 2 - 1
        for own in venues(rounds):
            assert max(len(list(run)) for _, run in groupby(own)) <= 2


def test_the_rest_evens_out_an_organizers_first_round():
    for size in range(3, 25):
        players = Random(size).sample(first(size), size)
        given = list(zip(players[::2], players[1::2], strict=False))
        rounds = balanced_rounds(first(size), False, [given])
        assert rounds[0] == given
        met = Counter(frozenset(pair) for pairs in rounds for pair in pairs)
        assert met == dict.fromkeys(map(frozenset, combinations(players, 2)), 1)
        assert spread(rounds) <= 1


def test_an_edition_of_the_first_release_keeps_its_fixtures(league):
    number = league.start([RoundRobin(double=True)], first(3))
    league.save(league.editions[number].changed(balances_sides=False))
    pairs = [fixture.players for fixture in league.state(number).fixtures]
    assert pairs == [(2, 3), (3, 1), (1, 2), (3, 2), (1, 3), (2, 1)]
