import re

import pytest

from bot.files.presets import PRESETS
from tests.server import labels, words


async def test_the_table_marks_the_asker_and_shares_ranks(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await server.play(server.cy, server.di)
    picture = await server.run(server.di, "table")
    assert "You are **#3** of 4" in words(picture)
    table = words(await server.press(server.di, picture, "Text"))
    assert re.findall(r"` (\d)` (\w+)", table) == [
        *zip("1133", ("Ann", "Cy", "Bo", "Di"), strict=True)
    ]
    assert "Di **1184** · 0-0-1 ◀ you" in table and table.count("◀ you") == 1


async def test_a_long_table_pages_even_after_a_restart(server):
    await server.create()
    members = [server.member(f"P{number:02}") for number in range(45)]
    for first in 0, 15, 30:
        ratings = ", ".join(f"{members[n].mention} {2000 - n}" for n in range(first, first + 15))
        await server.run(server.boss, "player rating", player=ratings)
    last, table = members[-1], await server.run(members[-1], "table")
    await server.restart()
    table = await server.press(last, table, "▶")
    assert "Page 2 of 5" in words(table) and ": 11. P10 1990" in table.attachments[0].description
    table = await server.press(last, await server.press(last, table, "▶"), "Text")
    assert "Page 2 of 3" in words(table) and "`21` P20 **1980**" in words(table)
    table = await server.press(last, table, "My row")
    assert "`45` P44 **1956**" in words(table) and not table.attachments
    table = await server.press(last, table, "Picture")
    assert table.attachments[0].description.endswith("45. P44 1956")
    assert len(await server.offers(last, "rating", "player")) == 25


async def test_players_are_named_by_name_or_mention(server):
    await server.create()
    await server.play(server.ann, server.member("Joanna"))
    for typed in " aNN ", "@Ann", server.ann.mention:
        assert "Beat **Joanna**" in await server.says(server.cy, "history", player=typed)
    assert list(await server.offers(server.cy, "history", "player", "an")) == ["Ann", "Joanna"]
    assert "/report your first game" in await server.refused(server.cy, "rating")
    assert "Bo hasn't played" in await server.refused(server.cy, "rating", player=server.bo.mention)
    assert "Did you mean Joanna?" in await server.refused(server.cy, "rating", player="Jo")

    server.guild.remove_member(server.ann)
    assert "**1216**" in await server.says(server.cy, "rating", player=server.ann.mention)


async def test_tables_that_a_league_does_not_have_are_refused(server):
    await server.create()
    assert "no merit table" in await server.refused(server.ann, "table", by="merit")
    assert "points" in await server.refused(server.ann, "table", by="points")
    assert "no season 2" in await server.refused(server.ann, "table", season=2)
    assert "merit table" in await server.refused(server.ann, "table", by="rating", year=2025)


async def test_versus_gives_the_record_and_the_chance(server):
    await server.create()
    assert "never met" in await server.says(server.ann, "versus", opponent=server.bo.mention)
    assert server.sql("SELECT * FROM players") == []
    await server.play(server.ann, server.bo)
    said = await server.says(server.cy, "versus", player="Bo", opponent="Ann")
    assert "**Bo** 1184 · 45% to win\n**Ann** 1216 · 55% to win" in said
    assert "Head-to-head for Bo: 0 won, 1 lost" in said
    assert "two different players" in await server.refused(server.ann, "versus", opponent="Ann")


@pytest.mark.parametrize("preset", PRESETS)
async def test_playing_an_outcome_next_gives_what_versus_said(server, preset):
    await server.create(preset)
    if preset == "teams":
        for member, name in (server.ann, "Ann"), (server.bo, "Bo"), (server.cy, "Cy"):
            await server.run(member, "team create", name=name)
    # Games 10 hours apart, so that in a circuit each new one regroups earlier ones.
    for result in ["win", "loss", "loss" if preset == "club" else "draw", "win", "win", "loss"]:
        await server.wait(hours=10)
        await server.enter(server.cy, server.bo, score="3-0")
        versus = await server.run(server.ann, "versus", opponent="Bo")
        heading = {"win": "If Ann wins", "loss": "If Bo wins", "draw": "If they draw"}[result]
        (promised,) = (
            field.value
            for field in versus.embeds[0].fields
            if field.name.startswith(heading) and (field.name == heading or "3-2" in field.name)
        )
        score = "1-1" if result == "draw" else "3-2"
        assert promised in words(await server.play(server.ann, server.bo, result, score=score))


async def test_rules_and_help_are_written_from_the_leagues_settings(server):
    assert "/league create" in await server.says(server.ann, "help")
    await server.create("club", timezone="Lisbon")
    await server.run(server.boss, "league settings", expire_hours=48, auto_confirm=True)
    rules = await server.says(server.ann, "rules")
    for fact in "Europe/Lisbon", "48 h the report is confirmed", "Gap up to 50: 7 / 10", "no draws":
        assert fact in rules
    assert "Gap up to 50: 59% / 41%" in rules and "~100% / ~0%" in rules
    assert "Only equal ratings share a rank" in rules
    for_player = await server.run(server.ann, "help")
    assert "with the score" in words(for_player) and server.channel.mention in words(for_player)
    assert "/league review" not in words(for_player) and labels(for_player) == ["Share"]
    assert "/league review" in await server.says(server.boss, "help")
