import time

from bot.files.presets import preset_text
from bot.league.base import budget, snapshot
from bot.league.base.budget import Budget
from bot.league.exports import exporting, moving_in
from bot.league.imports import planning
from bot.league.results import day_limit
from bot.league.seasons import closing, previews
from bot.turns import Turns, current_asker

CIRCUIT = "rules.toml", preset_text("circuit").encode()


def sheet(*hours):
    rows = (f"2025-12-31 {hour:02}:00,Ann,Bo" for hour in hours)
    return "games.csv", "\n".join(["date,winner,loser", *rows]).encode()


async def test_grouped_ratings_limit_a_players_games_in_a_day(server, monkeypatch):
    boss, ann, bo = server.boss, server.ann, server.bo
    await server.create()
    for hour in 1, 2, 3:
        await server.enter(ann, bo, played=f"2025-12-31 0{hour}:00")
    monkeypatch.setattr(day_limit, "MOST_GAMES_A_DAY", 2)
    limit = "Ann would have more than 2 games in 24 hours"
    assert limit in await server.refused(boss, "league rules", file=CIRCUIT)

    await server.create("circuit", "Tour", where=(tour := server.guild.create_text_channel("tour")))
    server.channel = tour
    assert limit in await server.refused(boss, "league import", file=sheet(1, 2, 3))
    for hour in 1, 2:
        await server.enter(ann, bo, played=f"2025-12-31 0{hour}:00")
    assert limit in await server.refused(ann, "report", opponent=server.cy, result="win")
    await server.wait(hours=1)
    await server.play(ann, server.cy)

    # What is stored past the limit still opens, and can be corrected.
    monkeypatch.setattr(day_limit, "MOST_GAMES_A_DAY", 1)
    await server.restart()
    await server.run(boss, "result edit", match=1, result="loss", reason="Swapped")


async def test_work_past_its_budget_is_stopped_and_stores_nothing(server, monkeypatch):
    def endless(*_, **__):
        monkeypatch.setattr(budget, "SECONDS_BETWEEN_CHECKS", 0.001)
        monkeypatch.setattr(budget, "perf_counter", lambda: float("inf"))
        try:
            while True:
                time.sleep(0.001)
        finally:
            monkeypatch.setattr(budget, "perf_counter", time.perf_counter)

    await server.create()
    await server.play(server.ann, server.bo)
    export = await server.run(server.boss, "league export", format="json")
    whole = "league.json", server.picture(export)
    monkeypatch.setattr(budget, "IN_THREAD", Budget(seconds=60, megabytes=1000))
    for module in previews, closing, exporting, moving_in:
        monkeypatch.setattr(module, "build_table", endless)
    monkeypatch.setattr(planning, "top_ten", endless)
    for command, options in (
        ("league rules", {"k": 10}),
        ("league season", {}),
        ("league import", {"file": sheet(1)}),
        ("league import", {"file": whole}),
        ("league export", {"format": "csv"}),
    ):
        said = await server.refused(server.boss, command, **options)
        assert "limit of 60 seconds, so I stopped it. Nothing was saved" in said
    assert not server.sql("SELECT * FROM drafts")


async def test_autocomplete_rates_no_game(server, monkeypatch):
    boss = server.boss
    await server.create("circuit")
    await server.play(server.ann, server.bo)
    await server.run(boss, "competition open", format="knockout", name="Cup")
    await server.run(boss, "competition enter", players="Ann, Bo")
    await server.run(boss, "competition start")
    server.bot.services.forget_idle(2**40)
    rated, rate = [], snapshot.rate
    monkeypatch.setattr(snapshot, "rate", lambda s, g, p: rated.extend(g) or rate(s, g, p))
    assert [*await server.offers(boss, "rating", "player", "a")] == ["Ann"]
    assert [*(await server.offers(boss, "result void", "match", "bo")).values()] == [1]
    assert await server.offers(boss, "result void", "match", "2") == {}
    assert [*await server.offers(boss, "competition finish", "competition")] == ["Cup"]
    assert await server.offers(boss, "competition open", "title", "raijin")
    assert not rated


async def test_commands_and_reactions_take_their_servers_turns_and_posts_wait(server, monkeypatch):
    await server.create()
    await server.run(server.boss, "league schedule", every="daily")
    asked, take = set(), Turns.take

    def noting(turns):
        asked.add((current_asker().server, current_asker().is_scheduled))
        return take(turns)

    monkeypatch.setattr(Turns, "take", noting)
    await server.play(server.ann, server.bo)
    await server.press(
        server.boss, await server.run(server.boss, "league season"), "Close season 1"
    )
    assert asked == {(server.guild.id, False)}
    asked.clear()
    await server.wait(hours=10)
    assert (server.guild.id, True) in asked and (server.guild.id, False) not in asked
