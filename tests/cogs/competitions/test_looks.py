"""What the lookups say about competitions."""

from tests.server import words


async def test_the_stake_of_a_title_match_game_is_what_it_then_pays(server, circuit):
    await circuit.start("king-of-force", "Ann Bo Cy Di")
    await circuit.play("Cy>Di", "Bo>Cy", "Ann>Bo")
    assert "_[F] final_" in await server.says(server.ann, "titles")
    await server.wait(days=2)
    page = await server.run(server.ann, "versus", opponent="Bo")
    assert "Counts for **King of Force" in words(page)
    promised = next(each.value for each in page.embeds[0].fields if each.name == "If Ann wins")
    assert promised in words(await server.play(server.ann, server.bo))
