import json

import pytest

from bot.rules.audit import text_params
from tests.cogs.test_exports import VERSION_1, export, move_in
from tests.server import words


async def test_the_log_says_who_changed_what_and_why_in_todays_names(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await server.run(server.boss, "result void", match=1, reason="wrong *night*")
    await server.run(server.boss, "player rename", player="Ann", name="Eve")
    page = await server.run(server.boss, "league log")
    void = "#1 Eve beat Bo\nReason: wrong \\*night\\*\nby Boss, "
    assert f"**Result void**\n\\{void}" in words(page)
    assert "by Bo," not in words(page)
    assert "by Bo," in words(await server.press(server.boss, page, "Show reports too"))

    news, role = server.guild.create_text_channel("news"), server.guild.create_role("Judges")
    await server.run(server.boss, "league settings", posts_channel=news, organizer_role=role)
    judge = server.member("Judge", role)
    server.env.backend.remove_member(server.guild.id, server.boss.id)
    newest = (await server.run(judge, "league log")).embeds[0].fields[0].value
    assert f"channel: none to {news.mention}" in newest and f"role: none to <@&{role.id}>" in newest
    assert "by a former member" in newest


async def test_the_log_is_paged_and_filtered_by_match_or_player(server):
    await server.create()
    await server.enter(server.cy, server.di)
    for _ in range(10):
        await server.enter(server.ann, server.bo)
    first = await server.run(server.boss, "league log")
    assert "#11 " in words(first) and "Page 1 of 2" in words(first)
    assert "League create" in words(await server.press(server.boss, first, "▶"))
    for wanted in {"match": 1}, {"player": "Cy"}:
        (entry,) = (await server.run(server.boss, "league log", **wanted)).embeds[0].fields
        assert "#1 Cy beat Di" in entry.value
    assert "no match #12" in await server.refused(server.boss, "league log", match=12)
    assert "Only organizers" in await server.refused(server.ann, "league log")


async def test_a_page_of_the_longest_lines_fits(server):
    await server.create(name="_" * 60)
    first, second = "*" * 100, "_" * 100
    await server.run(server.boss, "player add", name=f"{first}, {second}")
    await server.run(server.boss, "result add", player=first, opponent=second, result="win")
    for result in ["loss", "win"] * 4:
        await server.run(server.boss, "result edit", match=1, result=result, reason="*" * 300)
    assert len((await server.run(server.boss, "league log", player=first)).embeds[0].fields) == 8


async def test_a_match_number_is_not_found_in_a_name(server):
    await server.create()
    await server.enter(server.ann, server.bo)
    await server.run(server.boss, "competition open", name="Weekly #1", format="knockout")
    await server.run(server.boss, "player rename", player="Bo", name="Fan #1")
    await server.run(server.boss, "player rename", player="Fan #1", name="Bo")
    page = await server.run(server.boss, "league log", match=1)
    assert [field.name for field in page.embeds[0].fields] == ["Result add"]


async def entries(server, **wanted):
    fields = (await server.run(server.boss, "league log", **wanted)).embeds[0].fields
    return [field.value.split("\n")[0].replace("\\", "") for field in fields]


async def test_old_lines_are_found_by_id_and_survive_an_export(server):
    document = json.loads(VERSION_1.read_bytes())
    # An export can lack any parameter.
    document["log"][-1] |= {"action": "result edit", "params": {"match": 2, "edited": [9, 0, 0]}}
    await server.create()
    await server.enter(server.ann, server.bo)  # so that the ids here differ from the file's
    await move_in(server, json.dumps(document).encode())
    bare, void = await entries(server, match=2, league="Tour")
    assert bare.startswith("#2 on ") and void == "#2 大名 beat Ann Lee 3-0"
    assert "1 from =1+1" in await entries(server, player="=1+1", league="Tour")

    (data,) = (await export(server, league="Tour")).values()
    other = server.another_server()
    await move_in(other, data)
    assert (await entries(other, match=2)) == [bare, void]


@pytest.mark.parametrize(
    ("action", "text", "ids"),
    [
        ("confirm", "#5 <player:3> beat <player:4> 3-1", {"match": 5, "players": [3, 4]}),
        ("same game", "#6 was reported twice", {"match": 6}),
        ("dismiss pair", "the pair of match #7", {"match": 7}),
        ("competition open", "#1 Weekly", {}),
        (
            "player link",
            '"A; #1 b" and "C" became <player:2>; #8 void; #9 cancelled',
            {"players": [2], "match": 8, "other_matches": [9]},
        ),
    ],
)
def test_an_old_line_gives_its_ids(action, text, ids):
    assert text_params(action, text) == {"text": text, **ids}


async def test_an_export_has_each_line_in_words_as_the_first_release_had(server):
    await server.create()
    await server.enter(server.ann, server.bo, score="3-1")
    exported = await server.run(server.boss, "league export", format="json")
    line = json.loads(server.picture(exported))["log"][-1]
    assert line["detail"] == "#1 <player:1> beat <player:2> 3-1"
    assert line["params"]["players"] == [1, 2]
