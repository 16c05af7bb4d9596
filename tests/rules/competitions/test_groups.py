"""Groups and divisions."""

from collections import defaultdict
from random import Random

import pytest

from bot.league.competitions.formats import TypedFormat, parse_format
from bot.rules.competitions import rulings
from bot.rules.competitions.definitions import Format
from bot.rules.competitions.engine import play
from bot.rules.competitions.kinds.divisions import Divisions
from bot.rules.competitions.kinds.groups import Groups
from bot.rules.competitions.promotion import promoted_seeds
from bot.rules.competitions.state import Clinch, clinched
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.points.payouts import table_points
from tests.rules.competitions.league import League, first


def typed(words):
    return parse_format(TypedFormat(words)).stages


def tables(stage):
    groups = defaultdict(list)
    for row in stage.table:
        groups[row.group].append(row.player)
    return dict(groups)


def next_stage(state):
    return len(state.stages) > 1


def test_groups_are_dealt_in_a_snake_and_divisions_in_order():
    assert Groups().deal(first(8)) == {"A": [1, 4, 5, 8], "B": [2, 3, 6, 7]}
    assert Groups().deal(first(10)) == {"A": [1, 6, 7], "B": [2, 5, 8], "C": [3, 4, 9, 10]}
    assert list(Groups().deal(first(512)))[25:28] == ["Z", "AA", "AB"]
    assert Divisions(group_size=3).deal(first(7)) == {"1": [1, 2, 3], "2": [4, 5], "3": [6, 7]}


def test_formats_are_typed_as_organizers_say_them():
    assert typed("double round robin divisions of 6 with 1 up in order") == (
        Divisions(group_size=6, double=True, promoted=1, in_order=True),
    )
    assert typed("qualifier, then 2 groups of 3")[1] == Groups(group_size=3, size=6)
    with pytest.raises(Refusal, match="group size"):
        typed("groups of 33")
    with pytest.raises(Refusal, match="2 groups of 4"):
        typed("qualifier, then groups of 4")


def test_winners_are_seeded_by_points_and_scores_per_game(league):
    cup = league.start(typed("groups of 4, then knockout of 4"), first(7))
    for pair in (1, 4), (1, 5), (4, 5):
        league.play(cup, *pair, score=(3, 0))
    for pair in (2, 3), (2, 6), (2, 7), (3, 6), (3, 7), (6, 7):
        league.play(cup, *pair, score=(2, 0))
    # 1 has fewer points than 2, but as many a game and a wider margin. 3 won two thirds, 4 half.
    assert list(league.state(cup).stages[0].places) == [1, 2, 3, 4, 6, 5, 7]
    assert [f.players for f in league.state(cup).open_fixtures()] == [(1, 3), (2, 4)]
    assert {row.player for row in league.state(cup).stages[0].table if row.through} == {1, 2, 3, 4}


def test_a_clash_is_removed_by_the_nearest_seed_of_the_same_place(league):
    cup = league.start(typed("groups of 4, then knockout of 8"), first(16))
    state = league.play_out(cup, until=next_stage)
    assert state.stages[1].seeds == (1, 2, 3, 4, 6, 5, 8, 7)


@pytest.mark.parametrize("after", ["swiss of 6", "double elimination of 6", "2 groups of 3"])
def test_no_kind_of_stage_opens_with_two_of_one_group(league, after):
    for size in 9, 12:
        cup = league.start(typed(f"groups of 4, then {after}"), first(size))
        groups, following = league.play_out(cup, pick=max, until=next_stage).stages
        group = {row.player: row.group for row in groups.table}
        pairs = [f.players for f in following.rounds[0] if len(f.players) == 2]
        assert pairs and all(group[one] != group[other] for one, other in pairs)


def test_an_organizers_pairings_stay_within_a_group(league):
    cup = league.start([Groups()], first(8), pairings=[[(5, 1), (6, 2)]])
    assert [f.players for f in league.state(cup).stages[0].rounds[0]] == [(5, 1), (6, 2)]
    assert len(league.state(cup).fixtures) == 12
    with pytest.raises(Refusal, match="different tables"):
        league.start([Groups()], first(8), pairings=[[(1, 2)]])


def test_a_place_in_a_group_is_clinched_while_other_groups_play(league):
    cup = league.start(typed("groups of 4, then knockout of 4"), first(8))
    for loser in 2, 3, 6:
        league.play(cup, 7, loser)
    assert clinched(league.state(cup), 8) == [Clinch(0, 7, 1)]
    assert {finish.place for finish in league.state(cup).stages[0].finishes(8)[7]} == {1, 2}


@pytest.mark.parametrize(
    ("gone", "new", "expected"),
    [
        ((), (), [[1, 2, 3, 6, 7], [4, 5, 8, 11, 12], [9, 10, 13, 14, 15]]),
        # 8 and 13 fill the gaps: the relegated are not reprieved.
        ((1,), (16,), [[2, 3, 6, 7, 8], [4, 5, 11, 12, 13], [9, 10, 14, 15, 16]]),
        # With a fourth division each is smaller, and the promoted still go up.
        ((), (16,), [[1, 2, 6, 7], [3, 4, 11, 12], [5, 8, 9, 10], [13, 14, 15, 16]]),
    ],
)
def test_the_next_season_follows_promotion_gaps_and_newcomers(league, gone, new, expected):
    rules = Divisions(group_size=5)
    state = league.play_out(league.start([rules], first(15)))
    moves = {row.player: row.move for row in state.stages[0].table if row.move}
    assert moves == dict.fromkeys((4, 5, 9, 10), "down") | dict.fromkeys((6, 7, 11, 12), "up")
    entrants = [*new, *(player for player in reversed(first(15)) if player not in gone)]
    seeds = promoted_seeds(state, Format(stages=[rules]), entrants)
    assert list(rules.deal(seeds).values()) == expected


def test_at_most_half_of_a_division_moves(league):
    state = league.play_out(league.start([Divisions(group_size=4, promoted=3)], first(7)))
    assert [row.move for row in state.stages[0].table] == [*[None] * 3, "down", "up", None, None]


FORMATS = (
    "groups of 4, then knockout of 8",
    "divisions of 5",
    "double groups of 3, then knockout of 6",
    "groups of 2",
    "qualifier, then 2 groups of 4, then title match",
    "divisions of 4, then knockout of 4",
)
PAYOUT = {"places": [20, 12, 8, 6, 4, 3, 2], "lower": 1, "shared": 30}


@pytest.mark.parametrize("size", range(2, 65))
def test_any_field_ends_through_drops_and_corrections(size):
    dice, league = Random(size), League()
    number = league.start(typed(FORMATS[size % len(FORMATS)]), first(size))
    edition = league.editions[number]
    league.save(edition.changed(definition=Format(stages=edition.definition.stages, points=PAYOUT)))
    while (state := league.state(number)).is_running:
        fixtures, luck = state.open_fixtures(), dice.random()
        player = dice.choice(dice.choice(fixtures).players)
        if luck < 0.15:
            league.withdraw(number, player)
        elif luck < 0.25 and state.stages[-1].definition.has_table:
            league.save(rulings.add_bonus(state, player, -1))
        elif luck < 0.4 and league.games and league.games[-1].fixture_id[:3] == fixtures[0].id[:3]:
            league.reverse(league.games[-1])
        elif luck < 0.45:
            league.finish(number)
        else:
            # Before a round of results with no rulings, the bounds must hold those after it.
            before = table_points(state, 0)
            for fixture in dice.sample(fixtures, min(len(fixtures), size)):
                outcome = dice.choice([WIN, DRAW, LOSS])
                league.add(*fixture.players, outcome, fixture.id)
            after = league.state(number)
            if not (after.edition.withdrawals or after.edition.bonuses):
                for each, span in table_points(after, 0).items():
                    assert before[each].least <= span.most and span.least <= before[each].most
    assert sorted(state.placings) == first(size)
    assert not state.misfits and state.winner not in state.edition.withdrawn
    assert all(span.least == span.most for span in table_points(state, 0).values())
    stored = type(state.edition).model_validate_json(state.edition.model_dump_json())
    assert play(stored, state.games).placings == state.placings
    for stage, following in zip(state.stages, [*state.stages[1:], None], strict=True):
        if not stage.table:
            continue
        sizes = [len(players) for players in tables(stage).values()]
        assert max(sizes) - min(sizes) <= 1
        assert list(stage.places.values()) == first(len(stage.seeds))
        if following and following.rounds and len(sizes) > 3 and stage.definition.kind == "groups":
            group = {row.player: row.group for row in stage.table}
            assert all(
                len({*map(group.get, f.players)}) == len(f.players) for f in following.rounds[0]
            )
