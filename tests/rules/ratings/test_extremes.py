from dataclasses import replace

import pytest

from bot.rules.game import DAY, LOSS
from bot.rules.ratings.base import Setup
from bot.rules.ratings.rate import rate
from bot.rules.rulebook import TableRules
from tests.rules.build import A, B, game, rated, rules, standings


@pytest.mark.parametrize(("preset", "k"), [("elo", 32), ("circuit", 40)])
def test_a_gap_too_wide_for_a_float_is_certainty(preset, k):
    ratings = rated(preset, [game(A, B)], {A: 0, B: 200_000})
    assert ratings.current == {A: k, B: 200_000 - k}


def test_a_fit_does_not_start_from_another_systems_ratings():
    before = rated("elo", [game(B, A, LOSS)], {A: 0, B: 200_000})
    fitted = rate(Setup(rules("event").rating), before.games, before)
    assert fitted.of(A) == pytest.approx(1216.284, abs=0.001)


def test_a_game_last_season_keeps_a_player_on_the_table():
    hiding = rules("elo").model_copy(update={"table": TableRules(hide_after_days=30)})
    season = replace(standings("elo", []), rules=hiding, played_before={A: 0})
    assert season.is_ranked(A, 30 * DAY)
    assert not season.is_ranked(A, 31 * DAY) and not season.is_ranked(B, 0)
