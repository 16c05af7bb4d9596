"""Standings: looked up, shared, posted, kept live and exported."""

import csv
import io

import pytest
from openpyxl import load_workbook

from tests.cogs.test_exports import export, files
from tests.server import labels, words


def lines(data):
    return data.decode("utf-8-sig").splitlines()


async def test_a_swiss_table_explains_its_order_and_is_exported(server, circuit):
    await circuit.one_off("swiss, then knockout of 2", "Ann Bo Cy Di Ed")
    await server.enter(server.ann, server.cy, score="2-1")
    await server.enter(server.bo, server.di, score="2-0")

    page = await server.run(server.ann, "standings")
    assert server.picture(page).startswith(b"\x89PNG")
    assert "**3rd** of 5 · 3 pts · 1-0-0" in words(page)
    assert "**Ed** is above you on game-win, 100.0% to 66.7%." in words(page)
    assert "Bo is above Ed on seed, 2 to 5." in words(page)
    page = await server.press(server.ann, page, "Text")
    assert "Swiss · after 1 of 3 rounds" in words(page)
    assert "Bo **3** · 1-0-0 · 33.3% · 100.0% · 33.3% · _ahead on seed" in words(page)
    assert words(page).count("goes on") == 2
    await server.press(server.ann, page, "Share")
    assert "**You**" not in words(server.posts("Shared by")[0])

    made = files(server, await server.run(server.boss, "league export", competition="Cup"))
    assert list(made) == ["cup-2026-01-01-standings.csv", "cup-2026-01-01-fixtures.csv"]
    standings, fixtures = map(lines, made.values())
    assert standings[0] == "place,player,points,played,wins,draws,losses,omw,gw,ogw"
    third = list(csv.DictReader(standings))[2]
    assert (third["player"], float(third["gw"])) == ("Ann", pytest.approx(2 / 3))
    assert fixtures == [
        "stage,group,round,table,player1,player2,score1,score2,state",
        "1,,1,1,Ann,Cy,2,1,played",
        "1,,1,2,Bo,Di,2,0,played",
        "1,,1,3,Ed,,2,,bye",
    ]
    (book,) = (await export(server, "xlsx", competition="Cup")).values()
    assert load_workbook(io.BytesIO(book)).sheetnames == ["Standings", "Fixtures"]
    for options, cause in ({"format": "json"}, "whole league"), ({"season": 1}, "Leave season"):
        assert cause in await server.refused(
            server.boss, "league export", competition="Cup", **options
        )


async def test_groups_and_a_bracket_share_one_page_and_one_file(server, circuit):
    await circuit.one_off("groups of 2, then knockout of 2", "Ann Bo Cy Di")
    await server.enter(server.di, server.ann)
    await server.enter(server.bo, server.cy)
    assert "` –` Bo **0-0** · still in · Final" in await circuit.text_of("standings")
    await server.enter(server.di, server.bo)

    shown = await circuit.text_of("standings")
    assert "` 1` Di **1-0** · 🏆\n` 2` Bo **0-1** · Final" in shown
    assert "**Group A**\n` 1` Di **1**" in shown and "**2nd** of 2 in Group A" in shown
    standings, _ = map(lines, (await export(server, "csv", competition="Cup")).values())
    assert standings == [
        "place,player,points,played,wins,draws,losses,group,head_to_head,sonneborn_berger,wins",
        "1,Di,1,1,1,0,0,A,0,0,1",
        "2,Bo,1,1,1,0,0,B,0,0,1",
        "3,Ann,0,1,0,0,1,A,0,0,0",
        "4,Cy,0,1,0,0,1,B,0,0,0",
    ]


async def test_a_long_table_has_pages_of_whole_divisions(server, circuit, monkeypatch):
    monkeypatch.setattr("bot.views.competitions.table_pictures.ROWS_PER_PAGE", 5)
    await circuit.organize("open", name="Season", format="divisions of 2")
    assert "has not started" in await circuit.text_of("standings")
    assert "not been played" in await server.refused(
        server.boss, "league export", competition="Season"
    )
    await circuit.organize("start", seeds=circuit.mentions("Bo Cy Di Ed Fay Ann"))
    await server.enter(server.ann, circuit.member("Fay"))

    page = await server.run(server.ann, "standings")
    assert "**1st** of 2 in Division 3 · 1 pt · 1-0-0 · 🔼 goes up" in words(page)
    page = await server.press(server.ann, await server.press(server.ann, page, "My place"), "Text")
    assert "Page 2 of 2" in words(page) and "**Division 3**\n` 1` Ann" in words(page)
    assert "Division 2" not in words(page) and "My place" not in labels(page)
    standings, fixtures = map(lines, (await export(server, "csv", competition="Season")).values())
    assert (standings[5], fixtures[3]) == ("5,Ann,1,1,1,0,0,3,0,0,1", "1,3,1,3,Fay,Ann,0,1,played")


async def test_live_standings_follow_every_change_until_they_are_stopped(server, circuit):
    await circuit.one_off("knockout", "Ann Bo Cy Di")
    await server.run(server.boss, "league schedule", live=True)
    await server.refused(server.ann, "competition post")
    assert "no live standings" in await circuit.refused("post", live=False)
    answer = await circuit.organize("post")
    assert len(server.posts("won-lost")) == 1
    answer = await server.press(server.boss, answer, "Keep it live")

    async def live():
        await server.wait(minutes=1)
        (post,) = (each for each in server.posts("Live table") if "won-lost" in words(each))
        return post

    first = await live()
    assert first.pinned and len(server.posts("Live table")) == 2
    await server.enter(server.ann, server.di)
    assert "` 3` Di **0-1**" in words(await live())
    await server.restart()
    await server.run(server.boss, "result edit", match=1, result="loss", reason="Typo")
    await server.run(server.boss, "player rename", player="Ann", name="Anna")
    assert "` 3` Anna **0-1**" in words(await live()) and (await live()).id == first.id
    await server.boss.delete(first)
    second = await live()
    assert second.id != first.id and "Anna" in words(second)

    await server.press(server.boss, answer, "Stop updating")
    stopped = server.fresh(second)
    assert not stopped.pinned and "no longer kept up to date. /standings is." in stopped.content
    assert len(server.posts("Live table")) == 1
    assert "Cup: live standings off" in await server.says(server.boss, "league log")


async def test_standings_stay_live_without_a_pin_and_the_oldest_gives_way(
    server, circuit, monkeypatch
):
    monkeypatch.setattr("bot.league.posts.standings.MOST_LIVE", 1)
    channel = server.channel_without("pin_messages")
    await server.run(server.boss, "league settings", posts_channel=channel)
    for name in "One", "Two":
        await circuit.one_off("ladder", "Ann Bo", name)
        answer = await circuit.organize("post", competition=name, live=True)
    assert "the oldest has stopped" in answer.content and "Pin Messages" in answer.content
    (post,) = server.posts("Live table", channel)
    assert post.embeds[0].title == "Two" and not post.pinned
