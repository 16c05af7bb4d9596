"""Each of the circuit's seven titles, played to its end by /report and ✅."""

from fractions import Fraction

import pytest

from tests.server import words

FIVE, EIGHT = "Ann Bo Cy Di Ed", "Ann Bo Cy Di Ed Flo Gus Hal"


@pytest.mark.parametrize(
    ("title", "seeds", "style", "points"),
    [
        ("Daimyō-sen 大名戦", "Ann Bo Cy Di Ed Flo", "大名", "32 13 12 7 3 0"),
        ("Bosatsu", "Ann Bo Cy Di Ed Flo Gus", "菩薩", "24 15 10 7 4 2 2"),
        ("King of Force", FIVE, "Seiō 勢王", "21 14 11 9 7.5"),
        ("Phoenix", EIGHT, "鳳凰位", "11 7 3.5 3.5 1.5 1.5 1.5 1.5"),
        ("Raijin", FIVE, "雷神", "13.6 9.2 4.8 2.4 0"),
        ("CSL Masters", "Ann Bo Cy Di", "ﾏｽﾀｰｽﾞ戦優勝者", "10.5 7 5.25 3.5"),
        ("CSL Open", EIGHT, "CSL杯選手権者", "13 8 6 4 2 2 2 2"),
    ],
)
async def test_a_title_is_played_to_its_end(server, circuit, title, seeds, style, points):
    assert f"{style}: vacant" in await server.says(server.ann, "titles")
    await circuit.start(title, seeds)
    await circuit.play_out()

    assert await circuit.points() == dict(
        zip(seeds.split(), map(Fraction, points.split()), strict=True)
    )
    (news,) = server.posts("🏆 **Ann** wins")
    assert f"is {style}!" in news.content
    titles = await server.says(server.ann, "titles")
    assert f"{style}: **Ann**" in titles
    assert "Past winners: Ann (2026)" in titles
    assert style in (await circuit.text_of("table")).split("` Ann")[1].splitlines()[0]


async def test_a_holder_sits_out_the_league_and_defends(server, circuit):
    placings = f"{server.ann.mention} 32, {server.bo.mention} 13"
    await circuit.organize("record", title="daimyo", ended="2025-10-01", placings=placings)
    assert not server.posts()

    await circuit.start("daimyo", "Ann Bo Cy Di")
    assert "[R1]" in await server.says(server.ann, "titles")
    await circuit.play("Bo>Cy", "Bo>Di")
    assert "**Bo** is certain of 1st place" in words(server.posts("📌")[-1])
    await circuit.play("Cy>Di")
    (news,) = server.posts("challenges")
    assert "**Bo** challenges **Ann**" in news.content

    card = await circuit.play("Bo>Ann", "Ann=Bo")
    assert "Ann 0, Bo 1; first to 3. A draw decides nothing: play again." in words(card)
    await circuit.play("Ann>Bo", "Ann>Bo", "Ann>Bo")
    assert len(server.posts("has defended the title of 大名")) == 1
    assert await circuit.points() == {"Ann": 32 + 29, "Bo": 13 + 17, "Cy": 12, "Di": 7}
    assert "[End]" in await server.says(server.ann, "titles")


async def test_a_title_page_has_its_format_points_and_winners(server, circuit):
    await circuit.start("csl-masters", "Ann Bo")
    await circuit.play("Bo>Ann")
    titles = await server.run(server.cy, "titles")
    page = words(await server.press(server.cy, titles, "CSL Masters ＣＳＬ杯マスターズ"))
    assert "knockout of 4 with a third-place game" in page
    assert "1st 10½, 2nd 7, 3rd 5¼, 4th 3½" in page
    assert "2026**: Bo" in page


async def test_an_edition_waits_for_the_one_before(circuit):
    await circuit.start("phoenix", "Ann Bo")
    await circuit.organize("open", title="phoenix")
    assert "already taking entries" in await circuit.refused("open", title="phoenix")
    assert "still running" in await circuit.refused("start", seeds="Ann, Bo")


async def test_organizers_are_reminded_once_when_a_title_is_due(server, circuit):
    await server.wait(days=19)
    assert not server.posts("is due")
    await server.wait(days=1)
    await server.restart()
    await server.wait(days=5)
    (reminder,) = server.posts("is due")
    assert "Bosatsu League" in reminder.content
    assert server.pinged(reminder) == {server.boss.id}

    await circuit.organize("open", title="raijin")
    await server.wait(days=40)
    assert len(server.posts("is due")) == 1


async def test_an_edition_that_started_early_is_not_due_again_when_it_ends(server, circuit):
    await circuit.start("bosatsu", "Ann Bo")
    await server.wait(days=25)
    await circuit.play("Ann>Bo")
    assert not server.posts("is due")


async def test_last_years_edition_ending_late_leaves_this_years_due(server, circuit):
    await circuit.start("bosatsu", "Ann Bo", started="2025-01-21")
    await server.wait(days=25)
    await circuit.play("Ann>Bo")
    assert len(server.posts("is due")) == 1


async def test_an_edition_with_no_need_of_its_first_stage_is_announced_as_starting(server, circuit):
    await circuit.start("bosatsu", "Ann Bo Cy")
    assert "has started.\nSeeds: 1. Ann, 2. Bo, 3. Cy." in server.posts("🎲")[0].content
    await circuit.start("daimyo", "Ann", holder="Bo")
    assert "has started.\nSeeds: 1. Ann." in server.posts("🎲")[1].content
    assert not server.posts("📌")


async def test_cancelling_a_finished_edition_says_who_holds_the_title_now(server, circuit):
    await circuit.organize(
        "record", title="phoenix", ended="2025-03-01", placings=server.cy.mention
    )
    await circuit.start("phoenix", "Ann Bo")
    await circuit.play("Ann>Bo")
    question = await circuit.organize("cancel", competition="Phoenix Cup 鳳凰カップ 2026")
    await server.press(server.boss, question, "Cancel it")
    assert server.posts("is cancelled")[0].content.endswith("games. 鳳凰位: **Cy**.")
    await circuit.organize("cancel", undo=True)
    assert server.posts("is back on. 鳳凰位: **Ann**.")
