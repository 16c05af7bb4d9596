"""A database that the first release wrote while questions were open and posts were unsent.

Each league in it has a channel of its own name, and one thing left unfinished. The JSON beside it
has the buttons that were posted, and the results and figures that the same release came to once
they were pressed. Never edit either file.
"""

import json
from unittest.mock import patch

from bot.store import backups
from bot.store.file import check
from bot.store.sql import VISIBLE
from tests.server import words
from tests.store.sample import FOLDER, figures

SAMPLE = json.loads((FOLDER / "1-in-use.json").read_text(encoding="utf-8"))


async def upgraded(first):
    """The sample's server. Ids come from the clock, so in the same minute they are the same."""
    await first.wait(minutes=1)
    server = first.another_server()
    channels = {name: server.guild.create_text_channel(name) for name in SAMPLE["channels"]}
    backend, bot_id = server.env.backend, server.bot.user.id
    await server.wait(hours=1)
    await server.go_down()
    for channel_id, message_id in SAMPLE["cards"]:
        with patch.object(backend, "snowflake", return_value=message_id):
            backend.create_message(channel_id, bot_id, "An old card", broadcast=False)
    for name, (_, custom_id) in SAMPLE["buttons"].items():
        button = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
        rows = [{"type": 1, "components": [button]}]
        backend.create_message(channels[name].id, bot_id, "Asked", components=rows, broadcast=False)
    backups.restore(FOLDER / "1-in-use.db", server.database)
    await server.come_back()
    return server, channels


async def test_what_was_unfinished_can_be_finished_after_the_upgrade(server):
    server, channels = await upgraded(server)
    answers = {}
    for name, (who, _) in SAMPLE["buttons"].items():
        (question,) = server.posts("Asked", channels[name])
        answers[name] = words(await server.press(getattr(server, who), question, "Old"))
    await server.wait(minutes=30)

    assert "−1.4" in answers["moved"] and "Bo beat Cy 2-0" in answers["moved"]
    assert "−0.8" in answers["moved"] and "Never played" in answers["moved"]
    (card,) = server.posts("Match #1", channels["card"])
    assert [card.channel.id, card.id] in SAMPLE["cards"] and "1216" in words(card)
    assert len(server.posts("unlocked a booster", channels["outbox"])) == 1
    assert len(server.posts("Match #4", channels["outbox"])) == 1
    results = server.sql(
        f"""SELECT name, r.id, state, edition FROM results r JOIN leagues l ON l.id = league_id
            WHERE guild_id AND {VISIBLE} ORDER BY 1, 2"""
    )
    assert [" ".join(map(str, row)) for row in results] == SAMPLE["results"]
    assert server.sql("SELECT kind FROM drafts") == []
    assert await figures(server.database) == SAMPLE["figures"]
    check(server.database)
