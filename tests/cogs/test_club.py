import pytest

from tests.server import words


@pytest.fixture(autouse=True)
async def club(server):
    await server.create("club")
    await server.run(server.boss, "player rating", player=server.ann.mention, rating=1050)


async def merit(server, **options):
    return (await server.run(server.cy, "table", **options)).attachments[0].description


async def test_the_card_shows_the_working(server):
    card = words(await server.play(server.bo, server.ann, "loss", score="1-3"))
    for line in [
        "**Ann** +8, 1050 to 1058\n**Bo** −4, 1000 to 996",
        "Gap 50, band up to 50, favourite won: base 7",
        "7 × factor 0.9 + compensation 2 = 8.3",
        "−7 × factor 0.9 + compensation 2 = −4.3",
        "Merit for Ann: 1000 ÷ 10 × 0.9 = 90",
        "Merit for Bo: 10% of that = 9",
    ]:
        assert line in card


async def test_merit_is_a_table_for_each_year(server):
    await server.play(server.bo, server.ann, score="3-2", played="yesterday")
    await server.play(server.cy, server.di, score="3-0")
    assert (await merit(server, by="merit")).endswith("merit 2026: 1. Cy 100.0; 2. Di 0.0")
    assert (await merit(server, year=2025)).endswith("merit 2025: 1. Bo 78.8; 2. Ann 19.7")
    assert "Last result Wed 31 Dec 2025" in await server.says(server.cy, "table", year=2025)
    assert "Nobody has merit in 2024" in await server.says(server.cy, "table", year=2024)
    assert "**100** in 2026, #1 of 2" in await server.says(server.cy, "rating")
    assert "merit 78.75" in await server.says(server.bo, "history")
    by_rating = await server.run(server.cy, "table")
    assert "merit 2026" in words(await server.press(server.cy, by_rating, "By merit"))


async def test_voiding_a_match_takes_back_its_merit(server):
    await server.play(server.ann, server.bo, score="3-1")
    before = await merit(server, by="merit")
    await server.play(server.bo, server.ann, score="4-3")
    assert await merit(server, by="merit") != before
    await server.run(server.boss, "result void", match=2, reason="practice")
    assert await merit(server, by="merit") == before


async def test_win_chances_come_from_the_band_table(server):
    said = await server.says(server.bo, "versus", opponent="Ann")
    assert "**Bo** 1000 · 41% to win\n**Ann** 1050 · 59% to win" in said
    assert "**If Ann wins 3-1 or 4-1**\n**Ann** +8, 1050 to 1058" in said and "draw" not in said

    await server.run(server.boss, "player rating", player="Ann", rating=1501)
    said = await server.says(server.bo, "versus", opponent="Ann")
    assert "~100% to win" in said and "**If Ann wins**\n**Ann** ±0, 1501 to 1501" in said


async def test_a_change_that_rounding_enlarges_is_explained(server):
    await server.run(server.boss, "player rating", player="Ann", rating=1000.4)
    card = words(await server.play(server.ann, server.bo, score="3-1"))
    assert "**Ann** +10, 1000 to 1010" in card and "= 9.2" in card
    assert "Ann went from 1000.4 to 1009.6, which shows as +10" in card and "Bo went" not in card
