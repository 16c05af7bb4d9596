from datetime import date, timedelta

from bot.files.presets import preset_text
from bot.league.rulebook import tuning
from bot.league.rulebook.requests import NewRules, edited
from bot.rules.rulebook import parse_rules
from bot.rules.tuning.settings import settings_to_try
from tests.cogs.test_rulebook import change
from tests.rules.test_tuning import history
from tests.server import labels, words


async def import_games(server, games):
    rows = [
        f"{date(2025, 1, 1) + timedelta(number)},P{game.duel.winner},P{game.duel.loser}"
        for number, game in enumerate(games)
    ]
    file = "games.csv", "\n".join(["date,winner,loser", *rows]).encode()
    preview = await server.run(server.boss, "league import", file=file)
    await server.press(server.boss, preview, labels(preview)[0])


async def test_better_settings_are_found_previewed_and_applied(server):
    await server.create()
    await change(server, k=4)
    await import_games(server, history(200, 60))
    answer = await server.run(server.boss, "league tune")
    said = words(answer)
    assert "all 200 games" in said and "predicts your games best" in said
    assert "**Elo with K 4** (yours now)\nPicked the winner" in said
    assert all(name in said for name in ("Glicko", "Grouped Elo", "The fit"))
    assert "banded" not in said  # it has no draws, and this league does

    await server.restart()
    question = await server.press(server.boss, answer, "Preview and apply")
    assert (await server.snapshot()).rules.rating.k == 4
    await server.press(server.boss, question, "Recompute the season")
    again = await server.run(server.boss, "league tune")
    assert "Keep your settings" in words(again) and labels(again) == []


async def test_few_games_tell_nothing_and_doubles_rule_out_the_systems_for_duels(
    server, monkeypatch
):
    await server.create("glicko")
    assert "Only organizers" in await server.refused(server.ann, "league tune")
    assert "Too few games to tell" in await server.says(server.boss, "league tune")
    await import_games(server, history(40, 60))
    await server.run(server.boss, "result placings", order="P1 + P2, P3 + P4")
    await change(server, sides=2, side_size=1)
    monkeypatch.setattr(tuning, "MOST_IN_A_THREAD", 10)
    answer = await server.run(server.boss, "league tune")
    assert "Too few games to tell" in words(answer) and labels(answer) == []
    assert "Elo with K" in words(answer) and "The fit" not in words(answer)


def test_other_bands_can_be_written_to_a_clubs_file():
    club = preset_text("club")
    halved = settings_to_try(parse_rules(club).rating)[0]
    bands = parse_rules(
        edited(club, NewRules(values={"rating.bands": halved["bands"]}))
    ).rating.bands
    assert [(each.gap_up_to, each.underdog_wins) for each in bands[-2:]] == [(500, 16), (None, 32)]
