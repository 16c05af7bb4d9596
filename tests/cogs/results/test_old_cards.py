from tests.server import words


async def test_the_latest_cards_follow_a_void_and_a_new_name_and_older_ones_stay(server):
    await server.create()
    for opponent in [server.bo, server.cy, *[server.di] * 20]:
        await server.enter(server.ann, opponent)
    assert not any(card.edited_at for card in server.posts("Match #"))
    second, third = words(server.card(2)), words(server.card(3))
    assert "1216 to 1231" in second and "1231 to 1246" in third

    answer = await server.says(server.boss, "result void", match=1, reason="Never played")
    assert "older ones keep their figures" in answer
    assert words(server.card(2)) == second and "1216 to 1231" in words(server.card(3))

    await server.card(21).delete()
    await server.run(server.boss, "player rename", player="Di", name="Diana")
    assert "Diana" in words(server.card(22))
    assert not server.posts("Match #21:")
