import pytest

from bot.files.names import name_key
from bot.league.results.order import split_order, split_side
from bot.league.results.wording import in_words
from bot.rules.errors import Refusal
from bot.rules.game import Side
from bot.rules.scores import parse_scores

KNOWN = {*map(name_key, ("Tal, Misha", "C++", "A=B", "Tom & Jerry", "1. FC Köln", "DNF King"))}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Ann, Bo = Cy, Di", "1 Ann|2 Bo|2 Cy|4 Di"),
        ("Ann + Bo, Cy+Di; Eve & Fay", "1 Ann/Bo|2 Cy/Di|3 Eve/Fay"),
        ("<@1> <@2><@!3>", "1 <@1>|2 <@2>|3 <@!3>"),
        ("<@1> + <@2> <@3> + <@4> = <@5>", "1 <@1>/<@2>|2 <@3>/<@4>|2 <@5>"),
        ("@Ann Lee @Bo > Agent 47,", "1 @Ann Lee|2 @Bo|3 Agent 47"),
        ("1. Ann 2) Bo 2. <@3> 4.Di", "1 Ann|2 Bo|2 <@3>|4 Di"),
        ("Ann, Bo (dnf), Cy, <@4> DNF", "1 Ann|3 Bo!|2 Cy|3 <@4>!"),
        ("Ann, Bo DNF: Cy, Di", "1 Ann|2 Bo|3 Cy!|3 Di!"),
        ("Tal, Misha, C++ + A=B = Tom & Jerry", "1 Tal, Misha|2 C++/A=B|2 Tom & Jerry"),
        ("1. FC Köln, DNF King DNF", "1 1. FC Köln|2 DNF King!"),
    ],
)
def test_a_finishing_order_is_read(typed, read):
    sides = split_order(typed, KNOWN)
    assert "|".join(f"{s.place} {'/'.join(s.names)}{'!' * s.dnf}" for s in sides) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ann Bo Cy", "at least two sides"),
        ("DNF", "at least two sides"),
        ("= Ann, Bo", 'missing before "="'),
        ("Ann + , Bo", 'missing after "\\+"'),
        ("Ann, Bo =", 'missing after "="'),
    ],
)
def test_an_order_that_cannot_be_read_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        split_order(typed, KNOWN)


def test_the_names_of_a_side_and_the_scores_of_several_are_read():
    assert split_side("<@1> <@2>, C++ + Tal, Misha", KNOWN) == ["<@1>", "<@2>", "C++", "Tal, Misha"]
    for typed in "52, 40, 3.5", "52-40-3.5", "52,40,3.5", "52 40 3,5":
        assert parse_scores(typed, 3) == [52, 40, 3.5]
    for typed in "5, -4, -30", "5,-4,-30", "5 –4 −30", "5/-4/-30":
        assert parse_scores(typed, 3) == [5, -4, -30]
    assert parse_scores("-1 - 2 - 3", 3) == [-1, 2, 3]
    for typed in "52, 40", "52, 40, x", "52, 40, -":
        with pytest.raises(Refusal, match="as 3 scores"):
            parse_scores(typed, 3)


def alone(*places):
    return [Side((index,), place) for index, place in enumerate(places)]


@pytest.mark.parametrize(
    ("sides", "words"),
    [
        ([Side((0, 1), 2, 7), Side((2, 3), 1, 10)], "C and D beat A and B 10-7"),
        ([Side((0, 1, 2, 3, 4), 1), Side((5,), 1)], "A, B, C and 2 more drew with F"),
        (alone(2, 1, 2, 2), "B won, ahead of A, C and D"),
        (alone(1, 2, 2, 4), "A won, then B = C, D"),
        (alone(1, 1, 3), "A and B shared first place, ahead of C"),
        (alone(1, 1, 1), "A, B and C drew"),
        (alone(*[1] * 7, 8), "A, B, C, D, E, F and 1 more shared first place of 8"),
        (alone(*range(1, 13)), "A won, then B, C, D, E, F and 6 more"),
        (
            [Side((0, 1), 1, 9), Side((2,), 2, 4), Side((3,), 3, dnf=True)],
            "A + B (9) won, then C (4), D (DNF)",
        ),
    ],
)
def test_a_game_is_put_in_a_sentence(sides, words):
    assert in_words(sides, "ABCDEFGHIJKL".__getitem__) == words
