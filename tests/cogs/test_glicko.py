"""Glicko and games of several players, as players and organizers read them."""

import csv
import io

from PIL import Image, ImageColor

from bot.files.presets import preset_text
from bot.views.pictures import theme
from tests.server import labels, within_limits, words


async def place(server, order, **options):
    await server.run(server.boss, "result placings", order=order, **options)
    return words(server.card((await server.snapshot()).league.last_result))


async def agree(server, command, **options):
    question = await server.run(server.boss, command, **options)
    await server.press(server.boss, question, labels(question)[0])
    return words(question)


async def tab(server, actor, label):
    return words(await server.press(actor, await server.run(actor, "rating"), label))


def mentions(*sides):
    return ", ".join(" + ".join(each.mention for each in side) for side in sides)


async def test_doubles_explain_why_a_new_player_moves_further(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await server.create("glicko")
    await server.run(boss, "player rating", player=ann.mention, rating=1600, deviation=60)
    said = await server.says(
        boss, "player rating", player=f"{cy.mention} 1550, {di.mention} 1450", deviation=100
    )
    assert "start rating 1550 ±100" in said
    assert "Di 1450 ±100" in await server.says(boss, "league log")

    versus = await server.run(ann, "versus", player=f"Ann + {bo.mention}", opponent="Cy + Di")
    assert "**Ann + Bo** 1550? ±178 · 56% to win" in words(versus)
    assert "If Ann + Bo win**\n**Ann** +3, 1600 to 1603\n**Bo** +119, 1500? to 1619?" in words(
        versus
    )

    card = await place(server, mentions([ann, bo], [cy, di]), score="10-7")
    assert "**Bo** +119, 1500? to 1619?" in card
    assert "mean rating: 1550 v 1500" in card
    assert "Ann (±60): 8.1 × (1 − 0.57) = +3.5\nBo (±350): 276.6 × (1 − 0.57) = +119.0" in card
    history = await server.says(bo, "history")
    assert "Beat **Cy** and **Di** 10-7, with **Ann**: +119, 1500? to 1619?" in history
    assert "At ±350: 276.6 × (1 − 0.57) = +119.0" in history

    await place(server, mentions([cy, ann], [bo, di]))
    await place(server, "Cy, Bo = Ann, Di")
    assert "Joint 2nd of 4 against **Cy**, **Ann** and **Di**" in await server.says(bo, "history")
    page = await server.run(bo, "rating")
    assert "Best partners**\n**Ann**: 1 won, 0 lost" in words(page)
    assert "Hardest opponents**\n**Ann**: 0 ahead, 1 level, 1 behind\n**Cy**" in words(page)
    assert "A rating with ? is provisional, until it has 15 games" in words(page)
    picture = Image.open(io.BytesIO(server.picture(page))).convert("RGB")
    assert ImageColor.getrgb(theme.BAND_FILL) in {c for _, c in picture.getcolors(2**24)}
    assert "1 ahead, 2 behind" in await tab(server, bo, "Opponents")
    assert "Top: **Ann**" in await tab(server, bo, "Day by day")
    assert "to 1600 ±60" in await tab(server, bo, "Timeline")

    versus = await server.run(ann, "versus", player="Bo + Ann", opponent="Cy + Di")
    assert "Head-to-head for Bo + Ann: 1 won, 0 lost" in words(versus)
    await server.press(ann, versus, "Share")
    assert server.posts("Bo + Ann v Cy + Di")
    assert "1 ahead, 2 behind" in await server.says(bo, "versus", opponent="Cy")
    assert "Ann is there twice" in await server.refused(ann, "versus", opponent="Ann + Bo")

    await server.run(boss, "result void", match=1, reason="A practice")
    assert "Correction, voided: **−" in await tab(server, bo, "Who moved you")


async def test_the_largest_games_stay_within_discords_limits(server):
    await server.create("glicko")
    crowd = [server.member(f"{number:02}" + "*" * 30) for number in range(32)]
    halves = crowd[:16], crowd[16:]
    for sides in halves, [[each] for each in crowd]:
        card = await place(server, mentions(*sides))
        assert "more. /history has everyone's own." in card
    assert "17th of 32" in words(within_limits(await server.run(crowd[16], "history")))
    own, other = (mentions(half) for half in halves)
    versus = within_limits(await server.run(crowd[0], "versus", player=own, opponent=other))
    assert "1 won, 0 lost" in words(versus)
    assert all(field.value.endswith("more") for field in versus.embeds[0].fields)


async def test_deviations_through_files_the_table_and_a_new_season(server):
    boss = server.boss
    await server.create("glicko")
    ratings = b"player,rating,RD\nEve,1700,75\nFay,1800,\n"
    await agree(server, "league import", file=("ratings.csv", ratings))
    table = words(await server.press(boss, await server.run(boss, "table"), "Text"))
    assert "Fay **1800?**" in table and "Eve **1700**" in table

    hiding = preset_text("glicko").replace("hide_provisional = false", "hide_provisional = true")
    await agree(server, "league rules", file=("rules.toml", hiding.encode()))
    assert "not ranked by rating while yours is provisional" in await server.says(boss, "rules")
    assert "Not ranked" in await server.says(boss, "rating", player="Fay")
    export = await server.run(boss, "league export", format="csv")
    rows = csv.DictReader(io.StringIO(server.picture(export).decode("utf-8-sig")))
    assert [(row["player"], float(row["deviation"])) for row in rows] == [("Eve", 75)]

    whole = await server.run(boss, "league export", format="json")
    elsewhere = server.another_server()
    await agree(elsewhere, "league import", file=("league.json", server.picture(whole)))
    assert "**1700** ±75" in await elsewhere.says(elsewhere.boss, "rating", player="Eve")

    assert "from 1 to 350" in await server.refused(
        boss, "player rating", player="Eve", rating=1500, deviation=351
    )
    await place(server, "Eve, Fay")
    assert "Eve 1713 → **1606?**" in await agree(
        server, "league season", ratings="soften", percent=50
    )
    page = await server.run(boss, "rating", player="Eve")
    why = words(await server.press(boss, page, "Who moved you"))
    assert "Carried over from last season: **1606." in why and "Nothing has moved it" in why
    await agree(server, "result void", match=1, reason="A practice")
    page = await server.run(boss, "rating", player="Eve")
    assert "**−6.3**, so now **1600.0?**" in words(await server.press(boss, page, "Who moved you"))


async def test_elo_explains_sides_and_has_no_deviation(server):
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    await server.create()
    assert "at most 1" in await server.refused(ann, "versus", opponent=mentions([cy, di]))
    assert "Only Glicko" in await server.refused(
        server.boss, "player rating", player=ann.mention, rating=1500, deviation=50
    )
    pods = preset_text("elo").replace("[results]", "[results]\nsides = 4")
    await agree(server, "league rules", file=("rules.toml", pods.encode()))
    card = await place(server, mentions([ann], [bo], [cy], [di]))
    assert "**Bo** +5, 1200 to 1205" in card and "Bo: 32 × (0.667 − 0.5) = +5.3" in card
