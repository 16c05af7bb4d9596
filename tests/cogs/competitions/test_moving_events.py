"""Events that come from another site, and events that move to another server half-way."""

import random

import pytest

from tests.cogs.imports.test_imports import accept, bring, preview
from tests.cogs.test_exports import export, move_in, rows_of
from tests.server import words

GAME_SCORES = ["2-0", "2-1", "1-2", "1-1-1", "0-0-3"]


async def organize(server, command, /, **options):
    return await server.run(server.boss, f"competition {command}", **options)


async def sheets(server, name="Cup"):
    """The standings and the fixtures."""
    return [rows_of(each) for each in (await export(server, "csv", competition=name)).values()]


async def test_a_swiss_moves_in_with_its_rounds_and_a_sheet_that_names_no_edition(server):
    await server.create()
    await organize(server, "open", name="Cup", format="swiss", rounds=3)
    rounds = '"So, Wesley" v 丁立人, Ян v Eve, Fay v bye; "So, Wesley" v Fay, Ян v 丁立人'
    unknown = await server.boss.slash(server.channel, "competition start", pairings=rounds)
    started = await server.press(server.boss, unknown.response.message, "Add and start")
    assert "Not in round 2: **Eve**. Use /competition withdraw" in started.content
    await organize(server, "withdraw", player="Eve")
    sheet = (
        'round,player1,player2,score\n1,"So, Wesley",丁立人,2-1\n1,Ян,Eve,1-1-1\n1,Fay,bye,2-0\n'
        '2,"So, Wesley",Fay,0-0-3\n2,Ян,丁立人,0-2\n'
    )
    assert 'have a fixture in "Cup", which would stay open' in words(await preview(server, sheet))
    shown = await preview(server, sheet, competition="cu")
    assert "stay open" not in words(shown)
    await accept(server, shown)
    standings, fixtures = await sheets(server)
    assert {each["state"] for each in fixtures} == {"played", "bye"}
    assert [(row["player"], row["points"], float(row["omw"])) for row in standings] == [
        ("Fay", "4", pytest.approx(2 / 3)),
        ("So, Wesley", "4", pytest.approx(7 / 12)),
        ("丁立人", "3", pytest.approx(1 / 2)),
        ("Ян", "1", pytest.approx(5 / 12)),
        ("Eve", "1", pytest.approx(1 / 3)),
    ]

    # The same scores are repeats in this competition, and new games in another.
    assert "Nothing to import" in words(await preview(server, sheet, competition="Cup"))
    await organize(server, "open", name="Week 2", format="swiss")
    await organize(server, "start", pairings=rounds)
    assert "Imported 4 results" in words(await bring(server, sheet, competition="Week 2"))


@pytest.mark.parametrize(
    "kind",
    ["swiss, then knockout of 4", "chess swiss", "groups of 4, then double elimination of 4"],
)
async def test_a_restart_and_a_move_to_another_server_change_nothing(server, kind):
    """After the move both servers get the same results, and must draw and rank alike."""
    dice, names = random.Random(kind), [f"P{number}" for number in range(9)]
    await server.create()
    await server.run(server.boss, "player add", name=", ".join(names))
    await organize(server, "open", name="Cup", format=kind)
    await organize(server, "start", seeds=", ".join(dice.sample(names, len(names))))
    if kind == "chess swiss":
        await server.run(server.boss, "bye", player="P0", round=3)
    await play_a_round([server], dice, kind)
    if "swiss" in kind:
        await organize(server, "next")
    await organize(server, "withdraw", player=(await open_pairs(server))[0][1])
    before = await sheets(server)
    await server.restart()
    other = server.another_server()
    await move_in(other, *(await export(server)).values())
    assert await sheets(server) == await sheets(other) == before

    while await open_pairs(server):
        await play_a_round([server, other], dice, kind)
        state = (await server.snapshot()).competitions.states[1]
        for each in (server, other) if state.is_running and not state.open_fixtures() else ():
            await organize(each, "next")
        assert await sheets(server) == await sheets(other)
    assert (await other.snapshot()).competitions.states[1].winner


async def open_pairs(server):
    _, fixtures = await sheets(server)
    return [(each["player1"], each["player2"]) for each in fixtures if each["state"] == "open"]


async def play_a_round(servers, dice, kind):
    pairs = await open_pairs(servers[0])
    scores = GAME_SCORES if "swiss" in kind and len(pairs) > 2 else GAME_SCORES[:3]
    rows = "".join(f"{first},{second},{dice.choice(scores)}\n" for first, second in pairs)
    for server in servers:
        await bring(server, f"player1,player2,score\n{rows}", competition="Cup", add_repeats=True)
