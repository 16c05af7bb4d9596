"""The options of /league rules for the system, the shape of a game and the points table."""

from itertools import permutations

import pytest

from bot.files.presets import preset_text
from bot.files.rule_edits import PRESET_OF
from bot.league.rulebook.requests import NewRules, edited
from bot.rules.errors import Refusal
from bot.rules.rulebook import parse_rules
from tests.cogs.test_rulebook import change
from tests.server import labels, words


def after(preset, values=None, **options):
    return parse_rules(edited(preset_text(preset), NewRules(values=values or {}, **options)))


@pytest.mark.parametrize(("old", "new"), [*permutations(PRESET_OF, 2)])
def test_a_switch_keeps_the_start_and_takes_the_new_systems_own_settings(old, new):
    before = parse_rules(preset_text(PRESET_OF[old])).rating
    usual = parse_rules(preset_text(PRESET_OF[new])).rating
    shape = {"results.sides": 2, "results.side_size": 1}
    rating = after(PRESET_OF[old], shape, system=new).rating
    assert (rating.system, rating.start) == (new, before.start)
    for key in dict(usual).keys() - dict(before):
        assert getattr(rating, key) == getattr(usual, key)


def test_a_switch_drops_a_presets_heading_and_keeps_an_organizers():
    elo, request = preset_text("elo"), NewRules(system="glicko")
    assert edited(elo, request).startswith("version")
    assert edited(f"# Ours\n{elo}", request).startswith("# Ours")


def test_a_points_table_is_read_by_outcome_or_by_place():
    scoring = after("racing", scoring="2 - 0.5 - 0").scoring
    assert (scoring.win, scoring.draw, scoring.loss, scoring.places) == (2, 0.5, 0, ())
    assert "countback" not in scoring.tie_order
    scoring = after("table", {"results.sides": 8, "scoring.best_of": 5}, scoring="5, 3, 1").scoring
    assert (scoring.places, scoring.best_of, scoring.tie_order) == ((5, 3, 1), 5, ("countback",))
    assert after("racing", scoring="10-6-4-3").scoring.min_sides == 6
    assert after("racing", {"results.sides": 4}).scoring.min_sides == 4
    assert after("table", scoring="Off").scoring is None


def test_a_roster_is_a_range_or_its_most():
    teams = preset_text("table").replace("[results]", '[results]\ncompetitors = "teams"')
    for typed, sizes in ("3-5", (3, 5)), ("4", (1, 4)):
        roster = parse_rules(edited(teams, NewRules(roster=typed))).roster
        assert (roster.least, roster.most) == sizes
    for typed, cause in ("5-3", "more than most"), ("few", "like 3-5"), ("99", "at most 30"):
        with pytest.raises(Refusal, match=cause):
            edited(teams, NewRules(roster=typed))


@pytest.mark.parametrize(
    ("preset", "values", "options", "cause"),
    [
        ("club", {"results.side_size": 2}, {}, "banded system rates only one against one"),
        ("event", {"results.sides": 4}, {}, "fit system rates only one against one"),
        ("glicko", {}, {"system": "grouped"}, "grouped system rates only one against one"),
        ("circuit", {"results.side_size": 2}, {"system": "glicko"}, "Ranking points are only"),
        ("circuit", {}, {"scoring": "3-1-0"}, "not both"),
        ("elo", {"rating.k": 20}, {"system": "glicko"}, '"glicko" rating system has no such'),
        ("elo", {"results.sides": 33}, {}, "results.sides: must be at most 32"),
        ("elo", {"results.winner_only": True}, {}, "Give sides as well"),
        ("elo", {"scoring.best_of": 3}, {}, "no points table"),
        ("elo", {}, {"scoring": "3, 1, 0"}, "write it like 3-1-0"),
        ("elo", {}, {"scoring": "3-1--1"}, "can't be negative"),
        ("elo", {}, {"scoring": "lots"}, "like 3-1-0"),
        ("elo", {}, {"scoring": "0-1-3"}, "a win must pay more"),
        ("elo", {}, {"roster": "3-5"}, "only a league of named teams"),
    ],
)
def test_options_that_cannot_work_are_refused_with_their_cause(preset, values, options, cause):
    with pytest.raises(Refusal, match=cause):
        after(preset, values, **options)


async def enter_doubles(server):
    ann, bo, cy, di = (each.mention for each in (server.ann, server.bo, server.cy, server.di))
    await server.run(server.boss, "result placings", order=f"{ann} + {bo}, {cy} + {di}")


async def test_a_club_switches_to_glicko_and_doubles_and_back_only_from_then_on(server):
    await server.create("club")
    await server.play(server.ann, server.bo, score="3-0")
    options = {"system": "glicko", "side_size": 2, "confirm": "all", "scores": "any"}
    question = await server.run(server.boss, "league rules", **options)
    assert "banded → glicko" in words(question) and "Ann 1010 → **1162?**" in words(question)
    assert "A game has 2 sides of up to 2 players." in words(question)
    await server.press(server.boss, question, "From now on")
    await enter_doubles(server)
    assert "each winner: the losers' mean 1000 ÷ 10 × 1 = 100" in words(server.card(2))
    refusal = await server.refused(server.boss, "league season", reopen=True)
    assert "Match #2 of season 2 is not one against one" in refusal

    question = await server.run(server.boss, "league rules", system="fit", side_size=1)
    assert "Season 2 can't be recomputed" in words(question) and "#2" in words(question)
    assert labels(question) == ["From now on", "Cancel"]
    await server.press(server.boss, question, "From now on")
    await server.play(server.ann, server.bo)
    assert (await server.ratings())["Ann"] == pytest.approx(1016.284, abs=0.001)


async def test_ranking_points_pass_over_the_doubles_of_an_earlier_season(server):
    await server.create("glicko")
    await enter_doubles(server)
    await server.run(server.boss, "result placings", order="Ann, Bo, Cy")
    question = await change(server, file=("rules.toml", preset_text("circuit").encode()))
    assert "can't be recomputed" in question
    await server.play(server.di, server.cy)
    assert "#3" in await server.says(server.di, "points")
    assert "#1" not in await server.says(server.ann, "points")
    await server.run(server.boss, "league rules", k=20)


async def test_unlinking_cannot_bring_doubles_back_under_a_system_for_duels(server):
    await server.create("glicko")
    await server.run(server.boss, "player add", name="Pam, Quin, Rex, Sal")
    await server.run(server.boss, "result placings", order="Pam + Quin, Rex + Sal")
    question = await server.run(server.boss, "player link", player="Pam", into="Rex")
    await server.press(server.boss, question, labels(question)[0])
    await change(server, system="fit", sides=2, side_size=1)
    question = await server.run(server.boss, "player unlink", player="Rex")
    assert "match #1" in await server.press_refused(server.boss, question, labels(question)[0])
