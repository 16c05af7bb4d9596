"""The host caps what each server stores."""

from tests.cogs.test_exports import export, offer, small_league

TWO_GAMES = "games.csv", b"winner,loser\nEd,Flo\nFlo,Gus\n"


async def cap(server, monkeypatch, **caps):
    for name, value in caps.items():
        monkeypatch.setenv(f"LEAGUEBOT_MAX_{name.upper()}", str(value))
    await server.restart()


async def test_leagues_are_capped_however_they_are_made(server, monkeypatch):
    await cap(server, monkeypatch, leagues=2)
    data = await small_league(server)
    question = await offer(server, data)
    await server.create(name="Second")
    full = "limit of leagues: 2"
    assert full in await server.press_refused(server.boss, question, "Import")
    assert full in await server.refused(server.boss, "league create", name="3", preset="elo")
    assert full in await server.refused(
        server.boss, "league import", file=("x", data), where=server.channel_without("pin_messages")
    )
    await server.press(server.boss, await offer(server, data, league="Second"), "Import")
    other = server.another_server()
    await server.env.settle()
    await other.create()


async def test_results_are_capped_however_they_come_and_can_still_be_corrected(server, monkeypatch):
    await cap(server, monkeypatch, results=3)
    await small_league(server)
    question = await server.run(server.boss, "league import", file=TWO_GAMES)
    await server.enter(server.ann, server.cy)
    full = "4 results in this server, and its limit is 3"
    label = question.components[0].children[0].label
    answer = await server.boss.click(question, label=label)
    assert full in (answer.followups[-1] if answer.followups else answer.response).content
    assert len((await server.snapshot()).games) == 2
    assert full in await server.refused(server.boss, "league import", file=TWO_GAMES)
    (data,) = (await export(server)).values()
    assert full in await server.refused(server.boss, "league import", file=("x", data))

    await server.play(server.cy, server.di)
    assert full in await server.refused(server.ann, "report", opponent=server.di, result="win")
    await cap(server, monkeypatch, results=1)
    await server.run(server.boss, "result void", match=1, reason="Wrong")


async def test_the_oldest_previews_make_room_and_leave_nothing(server, monkeypatch):
    await cap(server, monkeypatch, previews=2)
    data = await small_league(server)
    oldest = await offer(server, data)
    await server.run(server.boss, "league import", file=TWO_GAMES)
    await server.run(server.boss, "league rules", k=10)
    newest = await offer(server, data)
    assert server.sql("SELECT kind FROM drafts") == [("rules",), ("archive",)]
    assert len(server.sql("SELECT * FROM leagues")) == 2
    assert not server.sql("SELECT * FROM import_files")
    assert "made room" in await server.press_refused(server.boss, oldest, "Import")
    await server.press(server.boss, newest, "Import")
