from fractions import Fraction

from tests.server import words


async def test_the_table_has_points_potential_rating_and_titles(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di Ed Flo Gus Hal")
    await circuit.play_out()
    await circuit.start("phoenix", "Ann Bo Cy Di Ed Flo Gus Hal")
    await circuit.play("Bo>Gus")
    table = await circuit.text_of("table")
    assert "` 1` Ann **11** · +11 · 1260.0 · Phoenix Cup 鳳凰位" in table
    assert "` 2` Bo **10½** · +7½" in table
    assert "` 3` Cy **3½** · +11 · 1200.0\n` 3` Di **3½**" in table
    assert "Last updated Thu 1 Jan 2026 08:00 (UTC)" in table
    assert "Rating · W-D-L" in await circuit.text_of("table", by="rating")
    assert "**11**, #1 of 8" in await server.says(server.ann, "rating")


async def test_the_table_says_which_step_broke_a_tie(circuit):
    await circuit.play("Ann>Bo", "Bo>Cy")
    first, second = (await circuit.text_of("table")).split("` 2`")
    assert "Ann **¾**" in first and "tie: recent head-to-head" in first
    assert "Bo **¾**" in second


async def test_every_point_has_a_source_and_an_end(server, circuit):
    await circuit.start("phoenix", "Ann Bo")
    await circuit.play("Ann>Bo", *["Ann>Cy"] * 11)
    await server.run(server.boss, "player deduct", player="Ann", points="1½", reason="*Late*")
    await circuit.start("bosatsu", "Ann Bo Cy Di Ed")
    await circuit.play("Ann>Ed")

    page = await server.says(server.ann, "points")
    assert "**+11** 1st in Phoenix Cup 鳳凰カップ 2026" in page
    assert "drops off after 2 more editions" in page
    assert "**−1½** conduct: \\*Late\\*" in page
    assert "**+¾** beat Cy (rated 1200.0), match #2" in page
    assert "drops off Sat 1 Jan 2028" in page
    assert "at least 4, at most 24; 4 counts now" in page
    total, lines = await circuit.points_page("Ann")
    assert total == sum(amount for amount, _ in lines) == Fraction("21.75")


async def test_points_expire_by_the_clock_and_the_live_table_follows(server, circuit):
    await server.run(server.boss, "league schedule", live=True)
    await circuit.play("Ann>Bo")
    await server.wait(days=729, hours=23)
    assert "Ann ¾" in server.posts("Live table")[0].attachments[0].description
    await server.wait(hours=1)
    assert "Ann 0" in server.posts("Live table")[0].attachments[0].description
    assert await circuit.points() == {"Ann": 0, "Bo": 0}


async def test_a_deduction_needs_an_amount_and_can_be_taken_back(server, circuit):
    await circuit.play("Ann>Bo")
    deduct = {"player": "Ann", "reason": "Rude"}
    for options, cause in (
        ({}, "how many"),
        ({"points": "lots"}, "must be points"),
        ({"undo": True}, "Nothing"),
    ):
        assert cause in await server.refused(server.boss, "player deduct", **deduct, **options)
    answer = await server.run(server.boss, "player deduct", **deduct, points="2")
    assert "until Sat 1 Jan 2028" in words(answer)
    assert (await circuit.points())["Ann"] == Fraction("-1.25")
    await server.run(server.boss, "player deduct", **deduct, undo=True)
    assert (await circuit.points())["Ann"] == Fraction("0.75")
