import pytest

from bot.files.presets import preset_text
from bot.rules.errors import Refusal
from bot.rules.game import Side
from bot.rules.ratings.definitions import Results
from bot.rules.rulebook import parse_rules
from bot.rules.sides import check_sides, ranked


@pytest.mark.parametrize("setting", ["sides = 3", "side_size = 2"])
def test_a_system_for_duels_refuses_rules_that_ask_for_more(setting):
    elo = parse_rules(f'[rating]\nsystem = "elo"\nstart = 0\nk = 9\n[results]\n{setting}')
    assert not elo.results.duels_only
    with pytest.raises(Refusal, match="The fit system rates only one against one"):
        parse_rules(preset_text("event").replace("[results]", f"[results]\n{setting}"))


def placed(*places, scores=()):
    return tuple(
        Side((index,), place, scores[index] if scores else None)
        for index, place in enumerate(places)
    )


@pytest.mark.parametrize(
    ("rules", "sides", "cause"),
    [
        ({}, placed(1), "at least two sides"),
        ({}, placed(1, 2, 3, 4, 5), "5 sides, and a game in this league has at most 4"),
        ({}, (Side((1, 2, 3), 1), Side((4,), 2)), "3 players on one side"),
        ({}, (Side((1, 2), 1), Side((2, 3), 2)), "P2 is in this game twice"),
        ({}, placed(1, 2, 4), "4 should be 3"),
        ({}, placed(1, 2, 2, 3), "3 should be 4"),
        ({}, placed(2, 2), "2 should be 1"),
        ({}, placed(1, 2, scores=(1, 3)), "Place 2 has a higher score"),
        ({}, placed(1, 2, scores=(1, None)), "both sides' scores"),
        ({}, placed(1, 2, 2, 4, scores=(9, 5, 3, 4)), "Place 4 has a higher score"),
        ({"draws": False}, placed(1, 1, 3), "no draws"),
        ({"winner_only": True}, placed(1, 2, 3), "Only the winner counts"),
        ({"scores": {"2-0": {}}}, (Side((1, 2), 1, 3), Side((3, 4), 2, 0)), "3-0 is not a score"),
    ],
)
def test_a_game_that_cannot_be_is_refused_with_its_cause(rules, sides, cause):
    with pytest.raises(Refusal, match=cause):
        check_sides(Results(sides=4, side_size=2, **rules), sides, "P{}".format)


def test_where_only_the_winner_counts_the_rest_are_level():
    rules = Results(sides=4, winner_only=True, draws=False)
    pod = ranked(rules, placed(3, 1, 2, 4, scores=(2, 9, 5, 0)))
    check_sides(rules, pod)
    assert [side.place for side in pod] == [2, 1, 2, 2]
    assert ranked(rules, placed(1, 1, 3, 4)) == placed(1, 1, 3, 3)
