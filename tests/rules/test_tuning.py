import random
from math import log

import pytest

from bot.files.rule_edits import PRESET_OF, usual_settings
from bot.rules.game import BEGINNING, DRAW, LOSS, WIN, Adjustment, Game, Side
from bot.rules.ratings.base import Setup, expected_score
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.rate import rate
from bot.rules.tuning import replay as replaying
from bot.rules.tuning.comparison import compare
from bot.rules.tuning.replay import SeasonGames, latest, replay
from tests.rules.build import A, B, C, D, game

ELO, GLICKO = usual_settings("elo"), usual_settings("glicko")


def history(count, spread, seed=1):
    """Twelve players whose true ratings are `spread` apart, and a game every five hours."""
    dice, games = random.Random(seed), []
    for number in range(count):
        first, second = dice.sample(range(12), 2)
        is_won = dice.random() < expected_score(first * spread, second * spread)
        games.append(game(first, second, WIN if is_won else LOSS, hour=5 * number))
    return games


def replayed(system, games):
    return replay(system, Results(), [SeasonGames(games)])


def test_a_game_is_scored_by_the_chance_that_it_had_beforehand():
    found = replayed(ELO, [game(A, B), game(B, A, LOSS, hour=1), game(C, D, DRAW, hour=2)])
    assert found.losses == pytest.approx([log(2), -log(expected_score(1216, 1184)), log(2)])
    assert found.picked == 0.75  # half of the first, the second, and no draw
    assert replayed(ELO, [game(A, B, DRAW)]).picked is None


def test_sides_are_rated_by_their_mean_and_level_losers_are_not_compared():
    pod = Game(0, 1, (Side((A, B), 1), Side((C,), 2), Side((D,), 2)))
    given = [Adjustment(BEGINNING, A, 1600)]
    found = replay(ELO, Results(), [SeasonGames([pod], adjustments=given)])
    assert (found.log_loss, found.picked) == (pytest.approx(-log(expected_score(1400, 1200))), 1)


@pytest.mark.parametrize(("carry", "lead"), [(1, 32), (0.5, 16), (0, 0)])
def test_a_season_starts_as_it_really_did(carry, lead):
    seasons = [SeasonGames([game(A, B)]), SeasonGames([game(A, B, hour=1)], carry)]
    assert replay(ELO, Results(), seasons).losses[1] == pytest.approx(-log(expected_score(lead, 0)))


@pytest.mark.parametrize("name", PRESET_OF)
def test_no_prediction_knows_its_own_game_or_a_later_one(name):
    system, games = usual_settings(name), history(120, 40)
    going_in = [*rate(Setup(system), games).going_in()]
    assert len({each.value for each in going_in}) > 50
    for count in 7, 60, 110:
        other_future = [*games[:count], game(*games[count].players, DRAW, hour=5 * count)]
        known = [each.value for each in rate(Setup(system), other_future).going_in()]
        assert known == pytest.approx([each.value for each in going_in[: len(known)]], abs=0.001)


def test_a_lead_is_clear_with_many_games_and_not_with_few():
    slow = ELO.model_copy(update={"k": 4})
    found = compare(slow, [ELO, GLICKO], Results(), [SeasonGames(history(300, 60))])
    assert found.is_clear and found.tried == 20
    assert [each.system.system for each in found.trials] == ["glicko", "elo", "elo"]
    assert found.own == found.trials[-1] and found.trials[0].picked > 0.7
    for seed in range(10):
        few = [SeasonGames(history(40, 20, seed))]
        assert not compare(ELO, [ELO, GLICKO], Results(), few).is_clear


def test_only_the_end_of_a_long_history_is_replayed(monkeypatch):
    games = history(30, 0)
    seasons = [SeasonGames(games[:10]), SeasonGames(games[10:20], 1), SeasonGames(games[20:], 1)]
    assert latest(seasons) == seasons
    monkeypatch.setattr(replaying, "MOST_COST", 3 * 14)
    assert [each.games for each in latest(seasons)] == [games[16:20], games[20:]]
