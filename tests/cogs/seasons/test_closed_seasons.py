import json

from tests.server import labels, words


async def close(server, **options):
    question = await server.run(server.boss, "league season", **options)
    await server.press(server.boss, question, "Close season 1")
    return words(question)


async def names(server, season, league=None):
    snapshot = await server.snapshot(league)
    return [snapshot.name(p) for p in snapshot.by_season[season].ranks(server.bot.services.now())]


async def test_a_closed_table_keeps_who_was_on_it_and_who_was_not(server):
    await server.create()
    await server.enter(server.ann, server.bo)
    await server.enter(server.cy, server.bo)
    await server.run(server.boss, "player remove", player="Cy")
    await close(server)
    await server.run(server.boss, "player remove", player="Ann")
    await server.run(server.boss, "player restore", player="Cy")
    assert (await names(server, 1), await names(server, 2)) == (["Ann", "Bo"], ["Cy", "Bo"])

    exported = server.picture(await server.run(server.boss, "league export", format="json"))
    earlier = {key: value for key, value in json.loads(exported).items() if key != "removals"}
    for data, table in (exported, ["Ann", "Bo"]), (json.dumps(earlier).encode(), ["Cy", "Bo"]):
        other = server.another_server()
        await server.env.settle()
        question = await other.run(other.boss, "league import", file=("league.json", data))
        await other.press(other.boss, question, "Import")
        assert await names(other, 1) == table

    question = await server.run(server.boss, "league season", reopen=True)
    await server.press(server.boss, question, "Reopen season 1")
    assert await names(server, 1) == ["Cy", "Bo"]
    await close(server)
    assert await names(server, 1) == ["Cy", "Bo"]


async def test_a_season_closed_late_hands_its_later_games_to_the_next(server):
    await server.create()
    await server.enter(server.ann, server.bo)
    await server.wait(days=2, hours=12)
    await server.enter(server.cy, server.di)
    await server.report(server.bo, server.di)
    await server.wait(days=1)
    refusal = await server.refused(server.boss, "league season", starts="2025-12-01")
    assert "it would close empty" in refusal

    question = await close(server, starts="yesterday", ratings="reset")
    assert "takes over the 1 result played since" in question
    assert "Cy" not in question and "unconfirmed" not in question
    assert (await names(server, 1), await names(server, 2)) == (["Ann", "Bo"], ["Cy", "Di"])


async def test_a_spreadsheet_marks_the_seasons_and_deleting_unpins_the_live_table(server):
    await server.create()
    await server.run(server.boss, "league schedule", live=True)
    await server.enter(server.ann, server.bo)
    await close(server)
    await server.enter(server.cy, server.di)
    answer = await server.run(server.boss, "league export", format="csv")
    assert "season **2**, and 2 results of all seasons" in answer.content
    sheets = [server.env.backend.cdn.get(each.url) for each in answer.attachments]
    standings, results = ([row.split(b",")[-1] for row in each.splitlines()] for each in sheets)
    assert (standings, results) == ([b"season", *[b"2"] * 4], [b"season", b"1", b"2"])

    (live,) = server.posts("Live table")
    assert live.pinned
    question = await server.run(server.boss, "league delete")
    await server.press(server.boss, question, "Delete the league")
    assert not server.fresh(live).pinned and "has been deleted" in server.fresh(live).content


async def test_a_removal_after_a_link_stays_with_the_account_when_it_is_undone(server):
    async def agree(command, **options):
        question = await server.run(server.boss, command, **options)
        await server.press(server.boss, question, labels(question)[0])

    await server.create()
    await server.run(server.boss, "player add", name="Old")
    await server.run(
        server.boss, "result add", player="Old", opponent=server.bo.mention, result="win"
    )
    await server.enter(server.ann, server.bo)
    await server.run(server.boss, "player remove", player="Old")
    await close(server)
    await agree("player link", player="Old", into="Ann")
    await agree("league season", reopen=True)
    await server.run(server.boss, "player remove", player="Ann")
    await close(server)
    await agree("player unlink", player="Ann")
    assert "Ann" not in await names(server, 1)
