"""Notes and proof images."""

import json
from types import SimpleNamespace

import discord

from bot.store import proofs
from tests.server import CROSS, TICK, labels, words

PNG, JPEG = b"\x89PNG\r\n\x1a\nfirst", b"\xff\xd8\xffsecond"
LINK = "https://example.com/my_deck_1"


def images(server, message):
    return [server.env.backend.cdn.get(each.url) for each in server.fresh(message).attachments]


def kept(server):
    return [data for (data,) in server.sql("SELECT data FROM proof_images ORDER BY proof_id")]


async def test_a_card_keeps_its_proof_and_organizers_see_both(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create()
    note = f"**Elves** @everyone [x](https://evil.example) {LINK}"
    card = await server.report(ann, bo, note=note, proof=("../a b.exe", PNG))
    assert [each.filename for each in card.attachments] == ["proof-1.png"]
    assert r"\*\*Elves\*\*" in words(card) and r"\[x\]" in words(card)
    assert f"<{LINK}>" in words(card) and server.pinged(card) == {bo.id}

    await bo.react(card, CROSS)
    await server.run(bo, "dispute", match=1, reason="I won")
    await server.run(bo, "dispute", match=1, note="Game 3", proof=("b.jpg", JPEG))
    (notice,) = server.posts("is disputed.")
    assert images(server, notice) == [PNG, JPEG] and images(server, card) == [PNG]
    assert all(each in words(notice) for each in ("Elves", "I won", "Game 3", "report's and Bo's"))
    page = await server.press(boss, await server.run(boss, "league review"), "All about #1")
    assert len(page.attachments) == 2

    await server.wait(days=31)
    assert kept(server) == [PNG, JPEG]  # while it is disputed
    await bo.react(card, TICK)
    await server.wait(minutes=1)
    assert kept(server) == []
    await server.run(boss, "result edit", match=1, reason="Typo", score="2-1")
    assert images(server, card) == [PNG] and LINK in await server.says(bo, "history")
    await server.run(boss, "result edit", match=1, reason="No", note="none", proof=("c", JPEG))
    assert images(server, card) == [JPEG] and "Elves" not in words(server.fresh(card))


async def test_a_proof_outlasts_its_link_a_question_and_a_restart(server, monkeypatch):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create()
    await server.report(ann, bo)
    again = await server.run(ann, "report", opponent=bo, result="win", note="B", proof=("a", PNG))
    sure = await server.run(
        boss, "result placings", order=f"{ann.mention}, {bo.mention}", proof=("b", JPEG)
    )
    monkeypatch.delattr("discord.Attachment.read")
    await server.restart()
    with monkeypatch.context() as stopped:
        stopped.setattr(server.bot.services, "wake", lambda league: None)
        await server.press(ann, again, "Another game")
    assert not server.posts("Match #2:")
    await server.restart()
    await server.press(boss, sure, labels(sure)[0])
    assert images(server, server.card(2)) == [PNG] and "📝 B" in words(server.card(2))
    assert images(server, server.card(3)) == [JPEG]


async def test_a_proof_is_limited_in_type_size_and_room(server, monkeypatch):
    await server.create()
    game = {"opponent": server.bo, "result": "win"}
    for data, cause in (b"<svg/>", "must be a PNG"), (PNG + bytes(8 * 2**20), "larger than 8 MB"):
        assert cause in await server.refused(server.ann, "report", **game, proof=("a.png", data))
    await server.refused(server.bo, "report", **game, proof=("a.png", PNG))
    assert kept(server) == []
    monkeypatch.setattr(proofs, "MOST_BYTES_A_SERVER", len(PNG + JPEG))
    for data in PNG, JPEG, PNG:
        await server.report(server.ann, server.bo, proof=("a", data))
    assert kept(server) == [JPEG, PNG]

    bare = server.channel_without("attach_files")
    await server.create(name="Bare", where=bare)
    card = await server.report(server.ann, server.bo, proof=("a", PNG), where=bare)
    assert not card.attachments and "I need Attach Files" in card.content


async def test_notes_and_answers_are_exported_and_erased(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await server.create("glicko")
    order = " ".join(each.mention for each in (ann, bo, cy, di))
    await server.run(ann, "placings", order=order, note=LINK, proof=("a", PNG))
    await bo.react(server.card(1), TICK)
    await server.run(cy, "dispute", match=1, note="Ann conceded")
    await server.enter(bo, cy, note="=Lent by Ann")
    exported = server.picture(await server.run(boss, "league export", format="json"))
    assert [each["note"] for each in json.loads(exported)["results"]] == [LINK, "=Lent by Ann"]

    question = await server.run(boss, "player remove", player="Ann", anonymise=True)
    await server.press(boss, question, labels(question)[0])
    notes = server.sql("SELECT note FROM results UNION ALL SELECT note FROM statements")
    assert notes[0] == (None,) and "Ann" not in str(notes) and "Lent by" in str(notes)
    assert kept(server) == [] and images(server, server.card(1)) == []

    other = server.another_server()
    await server.env.settle()
    question = await other.run(other.boss, "league import", file=("league.json", exported))
    await other.press(other.boss, question, labels(question)[0])
    review = await other.says(other.boss, "league review")
    assert LINK in review and "Disputed by **Cy**" in review and "Ann conceded" in review


async def test_a_proof_outlasts_the_question_of_which_league(server, monkeypatch):
    for name in "Chess", "Darts":
        await server.create(name=name)
        await server.report(server.ann, server.bo, league=name)
    question = await server.run(server.bo, "dispute", match=1, proof=("a", PNG))
    monkeypatch.delattr("discord.Attachment.read")
    await server.press(server.bo, question, next(x for x in labels(question) if "Chess" in x))
    (notice,) = server.posts("is disputed.")
    assert "Chess" in words(notice) and images(server, notice) == [PNG]


async def test_a_disputes_note_outlasts_the_dispute(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create()
    card = await server.report(ann, bo, note="Elves")
    await server.run(bo, "dispute", match=1, reason="I won", note="Game 3")
    await bo.react(card, TICK)
    await server.run(ann, "dispute", match=1, reason="Wrong day")
    review = await server.says(boss, "league review")
    assert "Wrong day" in review and "Game 3" not in review and "I won" not in review
    assert "In a dispute, Bo: Game 3" in await server.says(ann, "history")
    sheet = (await server.run(boss, "league export", format="csv")).attachments[-1]
    assert b"Elves (In a dispute, Bo: Game 3)" in server.env.backend.cdn.get(sheet.url)

    exported = server.picture(await server.run(boss, "league export", format="json"))
    other = server.another_server()
    await server.env.settle()
    question = await other.run(other.boss, "league import", file=("league.json", exported))
    await other.press(other.boss, question, labels(question)[0])
    assert "Bo: Game 3" in await other.says(other.boss, "history", player="Ann")
    assert "Game 3" not in await other.says(other.boss, "league review")

    question = await server.run(boss, "player remove", player="Bo", anonymise=True)
    await server.press(boss, question, labels(question)[0])
    assert "In a dispute" not in await server.says(ann, "history")


async def test_a_message_goes_without_a_proof_that_discord_refuses(server, monkeypatch):
    def refusing_files(call):
        async def checked(*args, **options):
            if options.get("files") or options.get("attachments"):
                response = SimpleNamespace(status=400, reason="Bad Request")
                raise discord.HTTPException(response, {"code": 20009, "message": "Explicit"})
            return await call(*args, **options)

        return checked

    await server.create()
    for kind, method in (discord.TextChannel, "send"), (discord.PartialMessage, "edit"):
        monkeypatch.setattr(kind, method, refusing_files(getattr(kind, method)))
    card = await server.report(server.ann, server.bo, proof=("a", PNG))
    assert not card.attachments and "Discord refused" in card.content
    await server.run(server.bo, "dispute", match=1, proof=("b", JPEG))
    (notice,) = server.posts("is disputed.")
    assert not notice.attachments and "Discord refused" in notice.content
    await server.bo.react(card, TICK)
    assert "Match #1: confirmed" in words(server.fresh(card))
