async def test_stored_names_that_differ_only_in_width_are_each_reached(server):
    await server.create()
    await server.run(server.boss, "player add", name="Eve, Fay")
    await server.go_down()
    server.sql("UPDATE players SET name = 'Ｅｖｅ' WHERE name = 'Fay'")
    await server.come_back()
    assert set(await server.offers(server.boss, "rating", "player", "ev")) == {"Eve", "Ｅｖｅ"}
    await server.run(server.boss, "result add", player="Eve", opponent="Ｅｖｅ", result="win")
    assert await server.ratings() == {"Eve": 1216, "Ｅｖｅ": 1184}
    await server.run(server.boss, "player rename", player="Eve", name="Fay")
    assert await server.ratings() == {"Fay": 1216, "Ｅｖｅ": 1184}
