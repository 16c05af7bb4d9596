"""Fixtures, challenges, the queue and their clocks, where they meet each other and the seasons."""

from simcord.backend import serializers

from bot.league.challenges import timers
from bot.league.posts import follow_up
from tests.cogs.test_exports import export, move_in
from tests.cogs.test_meetings import start as start_cup
from tests.cogs.test_queue import agree, open_queue
from tests.cogs.test_queue import start as start_game
from tests.server import TICK, labels, words


async def start_ladder(server):
    """Bo challenges Ann, who is first. Gives the challenge's card."""
    await start_cup(server, server.ann, server.bo, server.cy, kind="challenge ladder")
    await server.run(server.bo, "challenge", opponent=server.ann)
    return server.posts("Challenge: open")[-1]


async def test_a_pair_with_a_fixture_and_another_game_are_asked_which_they_played(server):
    ann, bo = server.ann, server.bo
    await server.create()
    await start_cup(server, ann, bo, kind="double round robin")
    game = await start_game(server, await open_queue(server, "1v1"), [ann, bo])
    question = await server.run(ann, "report", opponent=bo, result="win")
    assert "in a game of the queue" in words(question)
    await server.press(ann, question, "Independent game")
    assert "An independent game" in words(server.card(1))
    assert "reported, as match #1" in words(server.fresh(game))
    await bo.react(server.card(1), TICK)

    await server.wait(hours=5)
    await server.run(ann, "challenge", opponent=bo)
    challenge = server.posts("Challenge: open")[-1]
    await server.press(bo, challenge, "Accept")
    question = await server.run(ann, "report", opponent=bo, result="win")
    assert "also have a friendly challenge" in words(question)
    await server.press(ann, question, "Cup")
    assert "Counts for **Cup**" in words(server.card(2))
    assert "Challenge: accepted" in words(server.fresh(challenge))
    moved = {"competition": "Independent game", "reason": "It was the friendly"}
    await server.run(server.boss, "result edit", match=2, **moved)
    assert "see match #2" in words(server.fresh(challenge))


async def test_a_challenge_or_a_queue_game_in_the_other_league_makes_a_report_ask(server):
    await server.create(name="Old")
    await server.create(name="New")
    await server.run(server.ann, "challenge", opponent=server.bo, league="Old")
    await start_game(server, await open_queue(server, "1v1", league="Old"), [server.cy, server.di])
    for player, opponent in (server.ann, server.bo), (server.cy, server.di):
        question = await server.run(player, "report", opponent=opponent, result="win")
        assert {"Old", "New"} <= {*labels(question)}


async def test_nothing_is_arranged_or_forfeited_between_two_seasons(server):
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    await server.create(ends="today")
    await server.enter(cy, di)
    card = await start_ladder(server)
    await server.run(cy, "challenge", opponent=di)
    await server.press(di, server.posts("Challenge: open")[-1], "Accept")
    late = await server.refused(cy, "schedule", times="today 20:00, in 3d", timezone="UTC")
    assert "would not count" in late
    await server.wait(hours=23)
    await server.run(ann, "challenge", opponent=di)
    friendly = server.posts("Challenge: open")[-1]
    await server.wait(hours=2)
    assert "has ended" in await server.press_refused(di, friendly, "Accept")

    await server.wait(days=40)
    assert not server.posts("🪜")
    await agree(server, "league season", starts="in 2d")
    await server.wait(days=1)
    await server.wait(days=1, minutes=1)
    await server.press(ann, server.fresh(card), "Accept")  # she has been given another day
    assert "Counts for **Cup**" in words(await server.play(bo, ann))


async def test_a_removal_ends_challenges_and_a_queue_follows_its_league(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await server.create(ends="in 1h")
    for player, opponent in (ann, bo), (cy, di):
        await server.run(player, "challenge", opponent=opponent)
    await server.run(boss, "player remove", player="Bo")
    await agree(server, "player remove", player="Cy", anonymise=True)
    cards = server.posts("Challenge: ")
    assert [("called off" in words(each), labels(each)) for each in cards] == [(True, [])] * 2

    game = await start_game(server, await open_queue(server, "1v1"), [ann, di])
    other = server.guild.create_text_channel("other")
    await server.run(boss, "league settings", channel=other)
    assert server.posts("When it fills", other) and not server.posts("When it fills")
    await server.wait(hours=2)
    assert "/report played:" in await server.press_refused(ann, game, "We won")


async def test_an_undone_import_leaves_challenges_and_the_export_whole(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create()
    await server.run(ann, "challenge", opponent=bo)
    await agree(
        server,
        "league import",
        file=("f.csv", b"date,winner,loser\n2026-01-01,Xu,Yo"),
    )
    pair = {"player": ann.mention, "opponent": bo.mention}
    await server.run(boss, "result edit", match=1, **pair, result="win", reason="Wrong names")
    (made,) = (await server.offers(boss, "league import", "undo")).values()
    await agree(server, "league import", undo=made)

    assert "To **Bo**" in await server.says(ann, "challenge")
    (data,) = (await export(server)).values()
    elsewhere = server.another_server()
    await server.env.settle()
    await move_in(elsewhere, data)
    assert server.sql("SELECT status FROM challenges") == [("open",)] * 2


async def test_a_league_is_neither_loaded_nor_forfeited_while_the_bot_is_removed(server):
    backend = server.env.backend
    await server.create()
    await server.run(server.boss, "league schedule", every="daily")
    card = await start_ladder(server)
    backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.wait(days=1)
    loaded, services = [], server.bot.services
    snapshot = services.snapshot
    services.snapshot = lambda league_id: loaded.append(league_id) or snapshot(league_id)
    for _ in range(2):
        await server.wait(days=4)
    assert not loaded

    guild = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
    backend.emit("GUILD_CREATE", {k: v for k, v in guild.items() if k != "unavailable"})
    await server.env.settle()
    assert "Challenge: open" in words(server.fresh(card))
    await server.wait(days=2)
    assert "Challenge: forfeited" in words(server.fresh(card))


async def test_clocks_load_no_idle_league_and_a_broken_one_stops_no_other(
    server, monkeypatch, caplog
):
    broken, idle = server.another_server(), server.another_server()
    await server.env.settle()
    for each in server, broken, idle:
        await each.create()
    card = await start_ladder(server)
    await start_ladder(broken)
    await start_cup(idle, idle.ann, idle.bo, kind="swiss")
    await open_queue(idle, "1v1")
    loaded, services = set(), server.bot.services
    idle_id, snapshot = (await idle.snapshot()).league.id, services.snapshot
    services.snapshot = lambda league_id: loaded.add(league_id) or snapshot(league_id)

    async def advance(services, snapshot):
        assert snapshot.league.guild_id != broken.guild.id
        return await timers.advance_ladders(services, snapshot)

    monkeypatch.setattr(follow_up, "advance_ladders", advance)
    await server.wait(days=5)
    assert "Challenge: forfeited" in words(server.fresh(card))
    assert loaded and idle_id not in loaded
    assert "follow-up job" in caplog.text
    caplog.clear()


async def test_erasing_a_team_member_reaches_the_names_of_competitions(server):
    await server.create("teams")
    zebulon = server.member("Zebulon")
    await server.run(server.boss, "team create", name="Reds", members=zebulon.mention)
    await server.run(
        server.boss, "competition open", name="Zebulon Cup", format="swiss", series="Zebulon Tour"
    )
    await agree(server, "team remove", member=zebulon.mention, anonymise=True)
    ((facts,),) = server.sql("SELECT facts FROM editions")
    assert "Zebulon" not in facts and "[removed] Cup" in facts
