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


async def test_eighteen_players_fit_one_picture_and_a_title_note_can_be_read(server, circuit):
    names = " ".join(f"P{seed}" for seed in range(1, 19))
    await circuit.one_off("round robin", names)
    assert "Page" not in await server.says(server.ann, "fixtures")
    await circuit.organize(
        "record", title="bosatsu", ended="2025-11-16", placings=circuit.mentions(names)
    )
    table = await server.run(server.ann, "table")
    assert "Page" not in words(table) and "P18" in table.attachments[0].description
    assert "Bosatsu League 菩薩" in await circuit.text_of("table")
