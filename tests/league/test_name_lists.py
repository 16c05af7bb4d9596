import pytest

from bot.files.names import name_key
from bot.league.base.name_lists import split_names, split_pairings, split_placings, split_ratings
from bot.rules.errors import Refusal

AWKWARD = ["Tal, Misha", "a, b, c", "Henry V", "Spy vs Spy", "X - Y", "A; B", "Agent 47", "1. FC"]
KNOWN = set(map(name_key, [*AWKWARD, "Ann", "Henry", "Tal"]))


@pytest.mark.parametrize("name", [*AWKWARD, "@tal,misha", "Tal"])
def test_every_list_takes_any_name_of_the_league(name):
    assert split_names(f"Ann, {name}, <@1> <@2>", KNOWN) == ["Ann", name, "<@1>", "<@2>"]
    assert split_pairings(f"{name} v New, Ann vs {name}; bye v {name}", KNOWN) == [
        [[name, "New"], ["Ann", name]],
        [[name]],
    ]
    assert split_placings(f"{name} 32, 3. {name} 1½, {name}", KNOWN) == [
        (name, None, "32"),
        (name, 3, "1½"),
        (name, None, None),
    ]
    assert split_ratings(f"{name} 1,500, {name}=900", KNOWN) == [(name, 1500), (name, 900)]


@pytest.mark.parametrize("name", ["Tal, Misha", "So, Wesley", "Ann"])
@pytest.mark.parametrize("quotes", ['""', "“”", "„“"])
def test_quotes_hold_a_name_together(name, quotes):
    typed = name.join(quotes)
    assert split_names(f"{typed}, Bo,{typed}", KNOWN) == [name, "Bo", name]
    assert split_pairings(f"{typed} v {typed}; {typed} v bye", KNOWN) == [[[name, name]], [[name]]]
    assert split_placings(f"3. {typed} 32", KNOWN) == [(name, 3, "32")]
    assert split_ratings(f"{typed} 1500", KNOWN) == [(name, 1500)]


def test_other_quotes_are_part_of_a_name():
    names = ['"Ace"', 'Al "Rock" Jones', 'Bo 5"', 'Cy 6"']
    assert split_names(", ".join(names), KNOWN) == names


def test_part_of_a_name_is_not_taken_for_the_grammar():
    assert split_pairings("Henry v Ann", KNOWN) == [[["Henry", "Ann"]]]
    with pytest.raises(Refusal, match="needs a name and a rating"):
        split_ratings("Agent 47", KNOWN)
