"""Series of one-off competitions."""

from tests.cogs.test_exports import export, move_in
from tests.server import labels, words


async def test_a_series_adds_up_its_nights_and_follows_every_change(server, circuit):
    await circuit.one_off("knockout", "Ann Bo Cy", "Week 1", series="March")
    await server.enter(server.bo, server.cy)
    await server.enter(server.bo, server.ann)
    await circuit.one_off("swiss, then knockout of 2", "Ann Di", "Week 2")
    await server.enter(server.ann, server.di, score="2-0")
    await server.enter(server.di, server.ann)
    await circuit.organize("series", add="Week 2")
    await circuit.organize("post", competition="March", live=True)

    async def table():
        await server.wait(minutes=1)
        (post,) = server.posts("Live table")
        return [line for line in post.embeds[0].description.splitlines() if line[0] == "`"]

    # A bye is no tie won, and the cut pays nothing.
    assert await table() == [
        "` 1` Bo **6** = 6 · –",
        "` 2` Ann **3** = 0 · 3",
        "` 3` Cy **0** = 0 · –",
        "` 3` Di **0** = – · 0",
    ]
    assert "March" in await server.offers(server.ann, "standings", "competition", "ma")
    await circuit.organize("series", places="10, 6, 2", turning_up="½", best=1)
    await server.run(server.boss, "result edit", match=2, result="loss", reason="Typo")
    assert (await table())[0] == "` 1` Ann **10½** = 10+½ · ~~6+½~~"
    own = await server.says(server.ann, "standings", competition="march")
    assert "Week 1: 10 for 1st + ½ for turning up\nWeek 2: ~~6 for 2nd" in own
    (sheet,) = (await export(server, "csv", competition="March")).values()
    assert sheet.decode("utf-8-sig").splitlines()[:2] == [
        "place,player,points,played,wins,draws,losses,nights,counted,1. Week 1,2. Week 2",
        "1,Ann,10.5,2,2,0,0,2,1,10.5,6.5",
    ]

    elsewhere = server.another_server()
    await move_in(elsewhere, *(await export(server)).values())
    await server.wait(minutes=1)
    assert words(elsewhere.posts("Live table")[0]) == words(server.posts("Live table")[0])

    await circuit.organize("series", places="match points", turning_up="0", best=0, rename="Spring")
    await circuit.organize("series", remove="Week 1")
    assert await table() == ["` 1` Ann **3** = 3", "` 2` Di **0** = 0"]
    assert "Spring: took out Week 1" in await server.says(server.boss, "league log")
    assert "the series is gone" in words(await circuit.organize("series", remove="Week 2"))
    await server.wait(minutes=1)
    assert not server.posts("Live table") and server.posts("no longer kept up to date")


async def test_merged_players_are_one_row_and_a_cancelled_night_pays_nothing(server, circuit):
    for name in "Sam", "Sammy", "Pat", "Absent":
        await server.run(server.boss, "player add", name=name)
    for night, guest in ("Week 1", "Sam"), ("Week 2", "Sammy"):
        opened = await circuit.organize("open", name=night, format="round robin", series="March")
        assert "counts towards the series **March**" in opened.content
        assert f"{night} (not started)" in words(await circuit.organize("series"))
        await circuit.organize("start", seeds=f"{guest}, Pat, Absent")
        await server.run(server.boss, "result add", player=guest, opponent="Pat", result="win")
    await circuit.organize("withdraw", competition="Week 2", player="Absent")
    await circuit.organize("series", turning_up="1")
    question = await server.run(server.boss, "player link", player="Sammy", into="Sam")
    await server.press(server.boss, question, "Link them")
    shown = await server.says(server.ann, "standings", competition="March")
    assert "Sam **5** = 1+1 · 2+1" in shown and "Absent **1** = 0+1 · 0\n" in shown

    question = await circuit.organize("cancel", competition="Week 2")
    await server.press(server.boss, question, labels(question)[0])
    assert "Sam **2** = 1+1\n" in await server.says(server.ann, "standings", competition="March")

    for command, options, cause in (
        ("series", {"places": "3, 5"}, "can't pay more"),
        ("series", {"turning_up": "-1"}, "not a number of points"),
        ("series", {"name": "April"}, "Which series?"),
        ("series", {"rename": "week 1"}, "name of a competition"),
        ("open", {"name": "March", "format": "swiss"}, "is taken"),
        ("open", {"title": "phoenix", "series": "March"}, "one-off"),
    ):
        assert cause in await circuit.refused(command, **options)

    await circuit.organize("series", rename="Pat Memorial")
    question = await server.run(server.boss, "player remove", player="Pat", anonymise=True)
    await server.press(server.boss, question, labels(question)[0])
    assert "Pat" not in await server.says(server.ann, "standings", competition="Memorial")
