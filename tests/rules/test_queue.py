"""The queue's sides and turns, against trying every possibility."""

from itertools import combinations, product
from random import Random

import pytest

from bot.files.presets import preset_text
from bot.rules.errors import Refusal
from bot.rules.queue.definitions import Size, parse_size
from bot.rules.queue.games import Entry, Phase, QueueGame
from bot.rules.queue.splits import first_that_fill
from bot.rules.ratings.base import Rating
from bot.rules.rulebook import parse_rules

ELO, GLICKO = (parse_rules(preset_text(name)).rating for name in ("elo", "glicko"))


def game_of(party_sizes, sides_by="even"):
    parties = [party for party, size in enumerate(party_sizes) for _ in range(size)]
    entries = [
        Entry(user_id=n, name=f"P{n}", turn=n, party=party, active_at=0)
        for n, party in enumerate(parties)
    ]
    return QueueGame(size=Size(2, len(entries) // 2), entries=entries, since=0, sides_by=sides_by)


def keeps_friends(game, first):
    return len({(each.party, each.user_id in first) for each in game.entries}) == len(
        {each.party for each in game.entries}
    )


def first_side(game):
    return frozenset(each.user_id for each in game.sides[0])


@pytest.mark.parametrize("model", [ELO, GLICKO], ids=["elo", "glicko"])
@pytest.mark.parametrize("party_sizes", [[1] * 4, [1] * 10, [3, 2, 2, 1, 1, 1], [2] * 4 + [1] * 8])
def test_no_split_is_nearer_to_even(model, party_sizes):
    dice, game = Random(len(party_sizes)), game_of(party_sizes)
    ratings = {user: Rating(dice.gauss(1500, 300), dice.uniform(50, 350)) for user in game.users}

    def chance(first):
        sides = first, set(ratings) - set(first)
        return model.win_chance(*(model.side_rating([ratings[u] for u in s]) for s in sides))

    splits = [s for s in combinations(ratings, game.size.side_size) if keeps_friends(game, s)]
    game.draw(model, ratings, dice, 0)
    assert tuple(sorted(first_side(game))) in splits
    assert game.chance == pytest.approx(chance(first_side(game)))
    assert abs(game.chance - 0.5) == pytest.approx(min(abs(chance(s) - 0.5) for s in splits))


def test_random_sides_can_be_any_that_keep_friends_together():
    ratings, seen = {user: Rating(1000 + 300 * user) for user in range(6)}, set()
    for seed in range(150):
        game = game_of([2, 1, 1, 1, 1], "random")
        game.draw(ELO, ratings, Random(seed), 0)
        seen.add(first_side(game))
    assert seen == {frozenset(s) for s in combinations(range(6), 3) if keeps_friends(game, s)}


@pytest.mark.parametrize(
    "party_sizes", [[1] * 6, [2, 2], [3, 2, 1], [3, 3, 2, 1, 1], [2, 2, 2, 1, 1]]
)
def test_any_picks_end_in_full_sides_that_keep_friends_together(party_sizes):
    for dice in map(Random, range(20)):
        game = game_of(party_sizes, "captains")
        ratings = {user: Rating(dice.gauss(1500, 300)) for user in game.users}
        game.draw(ELO, ratings, dice, 0)
        while game.phase is Phase.PICKING:
            game.pick(dice.choice(game.choices), 0)
        game.draw(ELO, ratings, dice, 0)
        assert [len(side) for side in game.sides] == [game.size.side_size] * 2
        assert keeps_friends(game, first_side(game))
        assert [sum(each.is_captain for each in side) for side in game.sides] == [1, 1]


def test_the_earliest_parties_that_fit_play():
    for sizes in product((1, 2, 3), repeat=5):
        fitting = [
            [index for index, side in enumerate(sides) if side]
            for sides in product((0, 1, 2), repeat=5)
            if all(sum(n for n, s in zip(sizes, sides, strict=True) if s == k) == 3 for k in (1, 2))
        ]
        assert first_that_fill(sizes, (3, 3)) == min(fitting, default=None)


def test_sizes_are_read_as_people_write_them():
    read = [str(parse_size(each)) for each in ("2v2", " 5 VS 5", "3x3", "2", "4", "pod of 8")]
    assert read == ["2v2", "5v5", "3v3", "1v1", "pod of 4", "pod of 8"]
    for typed in "2v3", "0v0", "17v17", "1", "33", "2v2v2", "many", "²":
        with pytest.raises(Refusal):
            parse_size(typed)
