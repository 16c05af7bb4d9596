from tests.cogs.imports.test_imports import accept, bring, games, preview
from tests.files.test_pgn import pgn
from tests.server import words

CROSS_TABLE = "Name,1,2,3\nAl,*,1,½\nBea,0,*,1\nCat,½,0,*"


async def test_cross_tables_and_pgn_are_imported_once(server):
    await server.create("elo")
    await bring(server, CROSS_TABLE)
    assert len(await games(server)) == 3
    assert "3 rows already in the league" in words(await preview(server, CROSS_TABLE))

    shown = await preview(server, pgn("Ａｌ", "Bea.", "0-1", Date="2025.03.01") + pgn(result="*"))
    for said in '"Bea" and "Bea." are nearly the same', "New players (1)", "1 unplayed fixture":
        assert said in words(shown)
    await accept(server, shown)
    assert len(await games(server)) == 4


async def test_a_command_takes_the_scores_and_dates_that_a_file_does(server):
    await server.create("elo")
    await bring(server, "date,winner,loser,score\n31/01/2025,Al,Bea,11-7 9-11 11-3")
    typed = {"player": "Al", "opponent": "Bea", "result": "win", "score": "11-7 9-11 11-3"}
    await server.run(server.boss, "result add", **typed, played="31/01/2025 09:00 JST")
    imported, added = await games(server)
    assert (added.played_at, added.duel.score) == (imported.played_at, (2, 1))
    refusal = await server.refused(server.boss, "result add", **typed, played="1000-01-01")
    assert "before 1800" in refusal
