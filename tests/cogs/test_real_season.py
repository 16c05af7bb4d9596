import re

import pytest

from bot.files.options import ReadOptions
from bot.rules.game import DRAW, LOSS, WIN
from tests.files.rows import read_duels
from tests.server import TICK, words

RESULTS = {WIN: "win", DRAW: "draw", LOSS: "loss"}


async def test_a_season_reported_and_confirmed_gives_the_table_of_its_file(real_data, server):
    rows = read_duels((real_data / "epl_2015-16.csv").read_bytes(), ReadOptions()).rows
    clubs = {name: server.member(name) for name in sorted({row.first for row in rows})}
    await server.create("event", "Premier League")
    await server.run(server.boss, "league schedule", every="weekly", day="Monday")
    for row in rows:
        home, away, score = clubs[row.first], clubs[row.second], "{:g}-{:g}".format(*row.score)
        await away.react(await server.report(home, away, RESULTS[row.outcome], score=score), TICK)
    await server.wait(days=7)

    assert (await server.ratings())["Leicester City FC"] == pytest.approx(1322.59, abs=0.005)
    table = await server.run(server.boss, "table")
    (post,) = server.posts("Premier League: ratings")
    assert server.picture(table) == server.picture(post)
    assert "1. Leicester City FC 1323;" in post.attachments[0].description
    lines = re.findall("`.*", words(await server.press(server.boss, table, "Text")))
    assert len(lines) == 20 and lines[0].startswith("` 1` Leicester City FC **1323** · 23-12-3")
