from tests.server import labels, words


async def test_packs_owed_from_two_seasons_have_one_button(server):
    await server.create("event")
    for season in range(2):
        if season:
            question = await server.run(server.boss, "league season")
            await server.press(server.boss, question, labels(question)[0])
        for _ in range(3):
            await server.wait(hours=2)
            await server.enter(server.ann, server.bo)
    owed = await server.run(server.boss, "booster owed")
    assert "2 packs owed" in words(owed) and labels(owed) == ["+1 Bo"]
    owed = await server.press(server.boss, owed, "+1 Bo")
    assert "(season 1): 1 / 1 delivered" in words(owed) and labels(owed) == ["+1 Bo"]
