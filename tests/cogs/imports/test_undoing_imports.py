from tests.server import labels, words

SHEET = (
    "old.csv",
    b"date,winner,loser\n2025-03-01,Eve,Fay\n2025-03-02,Faye,Gus\n2025-03-03,Gus,Eve\n",
)


async def agree(server, command, **options):
    question = await server.run(server.boss, command, **options)
    await server.press(server.boss, question, labels(question)[0])
    return words(question)


async def test_undoing_an_import_after_links_leaves_only_the_members_under_their_names(server):
    await server.create()
    await server.enter(server.ann, server.bo)
    await agree(server, "league import", file=SHEET)
    await agree(server, "player link", player="Eve", member=server.ann)
    await agree(server, "player link", player="Faye", into="Fay")
    await agree(server, "player link", player="Gus", member=server.bo)
    await agree(server, "player unlink", player="Gus")
    await server.run(server.boss, "result void", match=4, reason="Twice")

    question = await agree(server, "league import", undo="old.csv")
    assert "**3 results and 2 players**" in question
    assert "corrections made to #4 go" in question
    assert "Eve will be called Ann again" in question
    assert sorted(p.name for p in (await server.snapshot()).players.values()) == ["Ann", "Bo"]
    assert await server.ratings() == {"Ann": 1216, "Bo": 1184}
