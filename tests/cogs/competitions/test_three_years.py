"""All seven titles for three years, by their commands, with forfeits and corrections."""

import random

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


async def test_points_always_add_up_and_the_third_edition_replaces_the_first(server, circuit):
    dice = random.Random(3)
    titles = (await server.snapshot()).rules.titles
    for _ in range(3):
        for title in titles:
            if not (await server.snapshot()).competitions.running(title.key):
                field = dice.sample(NAMES, 6 if title.key == "bosatsu" else 4)
                await circuit.start(title.key, " ".join(field))
            while state := (await server.snapshot()).competitions.running(title.key):
                await settle_one(server, circuit, state, dice)
                if dice.random() < 0.2:
                    await assert_adds_up(circuit, dice.choice(list(await circuit.points())))
            await server.wait(days=52)

    history = (await server.snapshot()).competitions
    oldest = [history.finished(title.key)[0].edition.name for title in titles]
    assert [len(history.finished(title.key)) for title in titles] == [3] * 7
    assert server.sql("SELECT 1 FROM audit WHERE action = 'result edit'")
    assert server.sql("SELECT 1 FROM audit WHERE action = 'competition forfeit'")
    for name in NAMES:
        sources = await assert_adds_up(circuit, name)
        assert not [source for source in sources if source.endswith(tuple(oldest))]


async def settle_one(server, circuit, state, dice):
    snapshot, name = await server.snapshot(), state.edition.name
    first, second = map(snapshot.name, dice.sample(state.open_fixtures()[0].players, 2))
    await server.wait(hours=1)
    if dice.random() < 0.1:
        missed = {"player": first, "opponent": second, "notice": dice.random() < 0.5}
        await circuit.organize("forfeit", competition=name, **missed)
        return
    result = "draw" if dice.random() < 0.1 else "win"
    await server.enter(circuit.member(first), circuit.member(second), result, competition=name)
    if dice.random() < 0.15:
        match = snapshot.league.last_result + 1
        await server.run(server.boss, "result edit", match=match, result="loss", reason="Misread")


async def assert_adds_up(circuit, name):
    total, lines = await circuit.points_page(name)
    assert total == sum(amount for amount, _ in lines) == (await circuit.points())[name]
    return [source for _, source in lines]
