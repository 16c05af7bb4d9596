import sqlite3
from contextlib import closing

import pytest

from bot.league.players.removal import blanker
from tests.server import words


async def table(server):
    snapshot = await server.snapshot()
    return [snapshot.name(player) for player in snapshot.standings.ranks(server.bot.services.now())]


async def anonymise(server, player, **options):
    question = await server.run(
        server.boss, "player remove", player=player, anonymise=True, **options
    )
    return await server.press(server.boss, question, "Anonymise")


def dump(server):
    with closing(sqlite3.connect(server.database)) as db:
        return "\n".join(line for line in db.iterdump() if line.startswith("INSERT")).lower()


async def test_a_removed_player_leaves_the_table_and_can_come_back(server):
    await server.create()
    await server.play(server.ann, server.bo)
    done = await server.run(server.boss, "player remove", player="Ann", reason="moved away")
    assert await table(server) == ["Bo"] and (await server.ratings())["Bo"] == 1184
    assert "removed" in await server.refused(server.ann, "report", opponent=server.bo, result="win")
    assert "already" in await server.refused(server.boss, "player remove", player="Ann")
    await server.press(server.boss, done, "Put them back")
    assert await table(server) == ["Ann", "Bo"]
    assert "not been removed" in await server.refused(server.boss, "player restore", player="Ann")


async def test_anonymising_leaves_no_name_or_account_and_moves_no_rating(server):
    await server.create()
    zelda = server.member("Zelda")
    await server.run(server.boss, "player add", name="Z. Quill, Eve")
    await server.run(server.boss, "result add", player="Z. Quill", opponent="Eve", result="win")
    offer = await server.run(zelda, "report", opponent=server.bo, result="win")
    await server.press(zelda, offer, "Z. Quill")
    await server.press(server.boss, server.posts("says they are")[0], "Approve")
    await server.run(server.boss, "player rename", player="Z. Quill", name="Quillon")
    await server.play(server.cy, zelda)
    await server.run(server.cy, "dispute", match=3, reason=f"ZELDA's fault, ask {zelda.mention}")
    await server.run(server.boss, "result void", match=1, reason="z. quill was away")
    before = await server.ratings()
    assert all(trace in dump(server) for trace in ("zelda", "quill", str(zelda.id)))

    await anonymise(server, "Quillon", reason="Zelda asked")
    assert not any(trace in dump(server) for trace in ("zelda", "quill", str(zelda.id)))
    before["Former player"] = before.pop("Quillon")
    assert await server.ratings() == before and await table(server) == ["Cy"]
    assert "Former player" in words(server.card(2))
    assert "removed\\] was away" in await server.says(server.boss, "league log", match=1)


async def test_anonymising_reaches_a_competitions_name_wherever_it_was_written(server):
    await server.create()
    zelda = server.member("Zelda Quill")
    await server.enter(zelda, server.bo)
    await server.run(server.boss, "competition open", name="Zelda's Cup", format="round robin")
    await server.run(server.boss, "competition start", seeds="Zelda Quill, Bo")
    await server.run(server.boss, "result edit", match=1, competition="Cup", reason="Quill asked")
    await anonymise(server, "Zelda Quill")
    assert not any(trace in dump(server) for trace in ("zelda", "quill"))


async def test_an_organizer_who_anonymises_themselves_leaves_the_log_too(server):
    await server.create()
    await server.play(server.boss, server.bo)
    await anonymise(server, "Boss")
    assert not server.sql("SELECT * FROM audit WHERE user_id = ?", server.boss.id)
    assert "by a former member" in await server.says(server.boss, "league log")


async def test_anonymising_asks_first_and_only_about_the_player_as_shown(server):
    await server.create()
    await server.play(server.ann, server.bo)
    question = await server.run(server.boss, "player remove", player="Ann", anonymise=True)
    assert await table(server) == ["Ann", "Bo"]
    await server.run(server.boss, "player rename", player="Ann", name="Eve")
    assert "has changed" in await server.press_refused(server.boss, question, "Anonymise")


@pytest.mark.parametrize(
    ("name", "text", "blanked"),
    [
        ("Ann", "ann's plan, Anna and Ann Lee", "[removed]'s plan, Anna and Ann Lee"),
        ("player", "<player:3> is a player", "<player:3> is a [removed]"),
        ("大名", "大名が勝った", "[removed]が勝った"),
        ("Bo Kim", "bo_kim.csv", "[removed].csv"),
        ("Zoë Quill", "Zoe's cup; quill was late", "[removed]'s cup; [removed] was late"),
        ("The Lee Kid", "the Lee cup, for the kid", "the Lee cup, for the [removed]"),
        ("a(b", "x a(b y", "x [removed] y"),
    ],
)
def test_only_the_name_itself_is_blanked(name, text, blanked):
    assert blanker([name], ["Ann Lee"])(text) == blanked
