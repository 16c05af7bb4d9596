"""No file that is accepted may leave a league that can't be worked out or shown."""

import math
from dataclasses import replace

import pytest
import tomlkit

from bot.files.presets import preset_text
from bot.league.base.snapshot import Snapshot
from bot.rules.game import DAY, WIN, Duel, Game
from tests.server import labels

MOST = 1_000_000
BAND = {"favourite_wins": 1000, "underdog_wins": 1000, "favourite_chance": 100}
HARSH_SCORE = {"winner_factor": 1000, "loser_factor": 1000, "consolation": 1}
SYSTEMS = {
    "wild-elo": {"system": "elo", "start": 0, "k": 1000, "lock_after_games": MOST},
    "still-elo": {"system": "elo", "start": 100_000, "k": 1e-300, "equal_within": 1},
    "grouped": {"system": "grouped", "start": 0, "k": 1000, "group_hours": 1},
    "banded": {
        "system": "banded",
        "start": 100_000,
        "bands": [{"gap_up_to": gap, **BAND} for gap in range(49)] + [BAND],
        "compensation": 1000,
        "compensation_up_to": MOST,
    },
    "wide-fit": {
        "system": "fit",
        "start": 100_000,
        "sigma": 1000,
        "games_per_pair": MOST,
        "tolerance": 0.000001,
    },
    "narrow-fit": {"system": "fit", "start": 0, "sigma": 1, "games_per_pair": 1},
}


def rules(system):
    circuit = tomlkit.parse(preset_text("circuit")).unwrap()
    return tomlkit.dumps(
        {
            "rating": {**SYSTEMS[system], "decimals": 3},
            "results": {"draws": False, "scores": {f"{n}-0": HARSH_SCORE for n in range(1, 101)}},
            "table": {"hide_after_days": 36600},
            "merit": {"divisor": 0.001, "year_starts_month": 12},
            "alpha": {"name": "*" * 50, "min_matches": 1},
            "boosters": {"losses_per_pack": 1, "opponent_cap": MOST, "cap_restart_days": 3660},
            "worth_a_look": {"min_games": 1, "win_share": 1},
            "points": circuit["points"],
        }
    )


async def test_every_page_shows_as_a_league_goes_from_one_extreme_to_the_next(server):
    await server.create()
    await server.play(server.ann, server.bo)
    for system in "banded", "wild-elo", "grouped", "wide-fit", "narrow-fit", "still-elo":
        file = "rules.toml", rules(system).encode()
        question = await server.run(server.boss, "league rules", file=file)
        await server.press(server.boss, question, "From now on")
        await server.play(server.bo, server.ann, score="100-0")
        await server.run(server.ann, "versus", opponent="Bo")
        for command in "rules", "table":
            await server.run(server.ann, command)
        page = await server.run(server.ann, "rating")
        await server.press(server.ann, page, next(x for x in labels(page) if "moved" in x))
    assert (await server.snapshot()).season.number == 7


async def test_ratings_stay_finite_and_do_not_depend_on_the_rules_before(server):
    await server.create()
    facts = (await server.snapshot()).facts
    one_day = [Game(0, number, Duel(1, 2, WIN, (1, 0)).sides) for number in range(1, 400)]
    games = [
        *one_day,
        Game(2 * DAY, 400, Duel(2, 1, WIN, (1, 0)).sides),
        Game(4 * DAY, 401, Duel(2, 1, WIN, (1, 0)).sides),
    ]
    under = {
        system: replace(facts, games=games, seasons=[facts.seasons[0]._replace(toml=rules(system))])
        for system in SYSTEMS
    }
    fresh = {system: Snapshot(under[system]) for system in SYSTEMS}
    for system, snapshot in fresh.items():
        ratings = snapshot.standings.ratings.current
        assert all(map(math.isfinite, ratings.values()))
        for previous in fresh.values():
            resumed = Snapshot(under[system], previous).standings.ratings.current
            assert resumed == pytest.approx(ratings, abs=1e-4)
