"""Games of every shape: in from a sheet, out again, and through a merge and an erasure."""

import pytest

from tests.cogs.imports.test_imports import accept, ask_undo, bring, games, preview, refused
from tests.cogs.players.test_player_links import link, unlink
from tests.cogs.test_exports import export, move_in, rows_of
from tests.server import labels, words

DOUBLES = "date,winner,loser,score,note\n2025-03-01,Al + Bea,Cat + Dan,10-8,=Al's table\n"
RACES = """race,date,driver,pos
1,2025-03-02,Al,1st
1,2025-03-02,Bea,T2
1,2025-03-02,Cat,T2
1,2025-03-02,Dan,Ret
1,2025-03-09,Dan,1
1,2025-03-09,Cat,2
1,2025-03-09,Alf,3
"""


async def shapes(server):
    snapshot = await server.snapshot()
    return [
        (game.played_at, [(*map(snapshot.name, side.players), *side[1:4]) for side in game.sides])
        for game in snapshot.games
    ]


async def test_a_league_of_duels_says_which_rule_to_change(server):
    await server.create("club")
    assert "/league rules system:glicko sides:4 " in await refused(server, RACES)
    columns = "date,winner1,winner2,loser1,loser2\n2025-03-01,Al,Bea,Cat,Dan"
    assert r"/league rules system:glicko side\_size:2 " in await refused(server, columns)


async def test_a_sheet_is_added_once_whatever_the_rules_have_become(server):
    await server.create("glicko")
    await bring(server, RACES)
    whole = await shapes(server)
    assert whole[0][1] == [
        ("Al", 1, None, False),
        ("Bea", 2, None, False),
        ("Cat", 2, None, False),
        ("Dan", 4, None, True),
    ]
    await set_rules(server, "winner_only = true")
    assert "Dan v Cat v Alf is match #2" in words(await preview(server, RACES))
    await accept(server, await ask_undo(server))
    await bring(server, RACES)
    assert [side.place for side in (await games(server))[0].sides] == [1, 2, 2, 2]
    await set_rules(server, "")
    assert "2 rows already in the league" in words(await preview(server, RACES))


async def set_rules(server, setting):
    rules = f'[rating]\nsystem = "glicko"\nstart = 1500\n[results]\nsides = 8\n{setting}'
    shown = await server.run(server.boss, "league rules", file=("rules.toml", rules.encode()))
    await server.press(server.boss, shown, next(e for e in labels(shown) if "Recompute" in e))


async def test_every_export_comes_back_the_same(server):
    await server.create("glicko")
    for sheet in DOUBLES, RACES, "match,date,player,side,place\n1,2025-04-01,Q + A,1,1\n1,,Al,2,1":
        await bring(server, sheet)
    before = await shapes(server), await server.ratings()
    for kind in "csv", "xlsx", "json":
        *_, data = (await export(server, kind)).values()
        other = server.another_server()
        if kind == "json":
            await move_in(other, data)
        else:
            assert "4 rows already in the league" in words(await preview(server, data))
            await other.create("glicko")
            await bring(other, data)
        assert (await shapes(other), await other.ratings()) == before
    assert server.sql("SELECT note FROM results WHERE note NOT NULL") == [("=Al's table",)] * 4


@pytest.mark.parametrize("note", [{}, {"note": "Dust II"}])
async def test_a_league_of_duels_keeps_its_columns(server, note):
    await server.create("glicko")
    await server.play(server.ann, server.bo, **note)
    (row,) = rows_of([*(await export(server, "csv")).values()][-1])
    assert ",".join(row) == ",".join(["date,player1,player2,score1,score2,result,edition", *note])


async def test_merging_unmerging_and_erasing_players_of_larger_games(server):
    await server.create("glicko")
    await bring(server, DOUBLES)
    await bring(server, RACES)
    before = await shapes(server), await server.ratings()

    question = await server.run(server.boss, "player link", player="Bea", into="Al")
    assert "for everyone in them" in words(question)  # as partners, and then as opponents
    await server.press(server.boss, question, "Link them")
    assert [game.id for game in await games(server)] == [3]
    assert "Nothing to import" in words(await preview(server, DOUBLES))
    await move_in(server.another_server(), *(await export(server)).values())
    await unlink(server, "Al")
    assert (await shapes(server), await server.ratings()) == before

    await link(server, "Alf", into="Al")
    assert "Nothing to import" in words(await preview(server, RACES))
    await server.run(server.boss, "result edit", match=3, order="Al, Bea, Dan, Cat", reason="Laps")
    await unlink(server, "Al")
    assert [side[0] for side in (await shapes(server))[2][1] if side[1] == 1] == ["Alf"]

    rated = await server.ratings()
    question = await server.run(server.boss, "player remove", player="Bea", anonymise=True)
    await accept(server, question)
    assert b"Bea" not in b"".join((await export(server)).values())
    assert (await server.ratings())["Cat"] == rated["Cat"]
