"""The queue, from Join to the confirmed result."""

import asyncio
import json
import re

import discord
from simcord.backend.models import Overwrite

from bot.league.base import services as services_module
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.hosting.purging import erase_user
from bot.league.queue import playing, reporting, waiting
from bot.rules.errors import Refusal
from bot.rules.queue.definitions import Size
from tests.cogs.test_exports import export, move_in
from tests.server import CROSS, TICK, labels, words


def four(server):
    return server.ann, server.bo, server.cy, server.di


async def agree(server, command, **options):
    question = await server.run(server.boss, command, **options)
    await server.press(server.boss, question, labels(question)[0])


async def open_queue(server, size, **options):
    await server.run(server.ann, "queue open", size=size, **options)
    return server.posts("When it fills")[-1]


async def fill(server, queue, members):
    """Gives the ready check."""
    for member in members:
        await server.press(member, queue, "Join")
    return server.posts("ready?")[-1]


async def start(server, queue, members):
    """Gives the game's message."""
    check = await fill(server, queue, members)
    for member in members:
        await server.press(member, check, "Ready")
    return server.posts()[-1]


def sides(server, game):
    return {frozenset(each.value.split("\n")) for each in server.fresh(game).embeds[0].fields}


def pairs(*names):
    return {frozenset(each.split()) for each in names}


async def test_a_game_goes_from_join_to_a_confirmed_result(server, monkeypatch):
    ann, bo, cy, di = four(server)
    await server.create("glicko")
    await server.enter(ann, bo)
    await server.enter(cy, di)
    for name, rating in ("Ann", 1900), ("Bo", 1700), ("Cy", 1500), ("Di", 1200):
        await server.run(server.boss, "player rating", player=name, rating=rating)
    assert "No queue is open" in await server.refused(ann, "queue join")
    queue = await open_queue(server, "2v2")
    with monkeypatch.context() as patch:
        patch.setattr(services_module, "load", None)  # waiting needs no snapshot
        assert "You are in the 2v2 queue" in await server.says(ann, "queue join")
        await server.press(ann, queue, "Join")
        await server.press(bo, queue, "Join")
        assert "You have left" in await server.says(bo, "queue leave")
        assert "You are in no queue" in await server.press_refused(bo, queue, "Leave")
        assert "**1 of 4** waiting\n1. Ann" in words(server.fresh(queue))
        check = await fill(server, queue, (bo, cy, di))
    assert server.pinged(check) == {each.id for each in four(server)}
    assert "**0 of 4**" in words(server.fresh(queue))
    assert "not in this game" in await server.press_refused(server.boss, check, "Ready")
    assert labels(await server.press(ann, check, "Ready")) == labels(check)  # for a double tap
    await server.restart()
    answers = [await server.press(member, check, "Ready") for member in (bo, cy, di)]
    assert labels(answers[-1]) == []

    (game,) = server.posts("Your game is on")
    assert server.pinged(game) == {each.id for each in four(server)}
    assert sides(server, game) == pairs("Ann Di", "Bo Cy")
    assert sorted(re.findall(r"(\d+)% to win", words(game))) == ["45", "55"]
    assert labels(game) == ["We won", "We lost", "Draw", "Call off"]
    assert "in a game already" in await server.press_refused(ann, queue, "Join")
    copy = await server.run(cy, "queue show")
    await server.press(bo, game, "We lost")
    second = await server.press_refused(cy, copy, "We won")
    assert re.search(r"match #3, which is pending: (Ann and Di|Di and Ann) beat", second)

    # A cancelled report gives the buttons back, and a disputed one keeps nobody waiting.
    await server.run(bo, "cancel", match=3)
    await server.press(cy, server.fresh(game), "We won")
    await ann.react(server.card(4), CROSS)
    assert server.state(4) == "disputed"
    assert "You are in the 2v2" in words(await server.press(ann, server.fresh(game), "Queue again"))
    await ann.react(server.card(4), TICK)
    snapshot = await server.snapshot()
    places = {snapshot.name(p): s.place for s in snapshot.games[-1].sides for p in s.players}
    assert places == {"Bo": 1, "Cy": 1, "Ann": 2, "Di": 2}

    await server.run(server.boss, "result void", match=4, reason="The wrong way round")
    assert "We won" in labels(server.fresh(game))
    await server.run(server.boss, "result restore", match=4)
    assert labels(server.fresh(game)) == ["Queue again"]


async def test_the_slow_and_the_idle_are_dropped_and_a_game_lapses(server):
    ann, bo, cy, di = four(server)
    await server.create("glicko")
    queue = await open_queue(server, "3")
    check = await fill(server, queue, (ann, bo, cy))
    await server.press(di, queue, "Join")
    await server.press(cy, check, "Ready")
    copy = await server.run(bo, "queue show")
    await server.wait(minutes=1)
    assert "Ready" in labels(server.fresh(check))
    await server.wait(minutes=1)
    assert "without Ann and Bo" in words(server.fresh(check))
    assert "1. Cy\n2. Di" in words(server.fresh(queue))
    assert "press Join on the queue again" in await server.press_refused(bo, copy, "Ready")

    check = await fill(server, queue, [ann])
    await server.press(ann, check, "Can't play")
    await server.wait(minutes=30)
    await server.press(di, queue, "Join")
    await server.wait(minutes=30)
    assert "**1 of 3** waiting\n1. Di" in words(server.fresh(queue))

    game = await start(server, queue, (ann, bo, di))
    copy, spare = [await server.run(each, "queue show") for each in (bo, ann)]
    await server.go_down()
    await server.wait(hours=3)
    await server.come_back()
    assert "The game lapsed" in words(server.fresh(game))
    assert "/placings" in await server.press_refused(bo, copy, "Give the places")
    await server.press(bo, queue, "Join")
    await server.wait(days=4)
    assert server.sql("SELECT * FROM queue_games") == []
    assert "over for days" in await server.press_refused(ann, spare, "Give the places")


async def test_a_pod_gives_its_places_by_buttons(server):
    ann, bo, cy, di = four(server)
    await server.create("glicko")
    queue = await open_queue(server, "4")
    question = await server.press(bo, await start(server, queue, four(server)), "Give the places")
    for name in "Cy", "Ann", "Di":
        label = next(each for each in labels(question) if name in each)
        question = await server.press(bo, question, label)
    for member in ann, cy:
        await member.react(server.card(1), TICK)
    snapshot = await server.snapshot()
    places = {snapshot.name(side.players[0]): side.place for side in snapshot.games[0].sides}
    assert places == {"Cy": 1, "Ann": 2, "Di": 3, "Bo": 4}

    # A typed report ends the game too.
    game = await start(server, queue, four(server))
    order = f"me, {ann.mention}, {bo.mention}, {cy.mention}"
    await server.press(di, await server.run(di, "placings", order=order), "Another game")
    assert "reported, as match #2" in words(server.fresh(game))
    await server.run(server.boss, "queue close")
    assert "Closed" in words(server.fresh(queue))
    assert "has been closed" in await server.refused(ann, "queue join", size="4")


async def test_friends_substitutes_and_calling_off(server):
    ann, bo, cy, di = four(server)
    ed, boss = server.member("Ed"), server.boss
    await server.create("glicko")
    await server.enter(ann, cy)
    await server.enter(bo, di)
    queue = await open_queue(server, "2v2")
    await server.run(ann, "queue join", friend=bo)
    assert "Nobody here is asking" in await server.press_refused(cy, server.fresh(queue), "Team up")
    await server.press(bo, server.fresh(queue), "Team up")
    assert "1. Ann + Bo" in words(server.fresh(queue))
    game = await start(server, queue, four(server))
    assert sides(server, game) == pairs("Ann Bo", "Cy Di")  # the two winners

    swap = {"player": di, "replacement": ed}
    assert "Only organizers" in await server.refused(di, "queue substitute", **swap)
    taken = await server.refused(boss, "queue substitute", player=di, replacement=ann)
    assert "Ann is in a game already" in taken
    await server.run(boss, "queue substitute", **swap)
    (game,) = server.posts("Your game is on")
    assert sides(server, game) == pairs("Ann Bo", "Cy Ed") and ed.id in server.pinged(game)
    assert "not in this game" in await server.press_refused(di, game, "We won")
    for member in ann, ann, bo:
        await server.press(member, game, "Call off")
    assert "2 of the 3 needed" in words(server.fresh(game))
    await server.press(ed, game, "Call off")
    assert "was called off" in words(server.fresh(game))

    game = await start(server, queue, four(server))
    await server.press(boss, game, "Call off")
    assert "was called off" in words(server.fresh(game))
    log = await server.says(boss, "league log")
    assert "**Queue call off**\n2v2" in log
    assert "**Queue substitute**\n2v2: Ed in place of Di" in log


async def test_captains_pick_in_turn_until_one_is_too_slow(server):
    members = [*four(server), *map(server.member, ("Ed", "Flo", "Gus", "Hal"))]
    ann, bo, *_ = members
    await server.create("glicko")
    queue = await open_queue(server, "4v4")
    await server.enter(ann, server.cy)
    await server.enter(bo, server.di)
    await server.run(server.boss, "player rating", player="Ann", rating=2000)
    await agree(server, "league rules", queue_sides="captains")
    assert "two captains pick" in words(server.fresh(queue))
    picks = await start(server, queue, members)
    assert server.pinged(picks) == {ann.id, bo.id}
    assert "Bo's turn" in await server.press_refused(ann, picks, "Ed")
    await server.press(bo, picks, "Ed")
    await server.press(ann, server.fresh(picks), "Flo")
    await server.wait(minutes=2)
    (game,) = server.posts("Your game is on")
    first, second = (set(each.value.split("\n")) for each in game.embeds[0].fields)
    assert first > {"Bo (captain)", "Ed"} and second > {"Ann (captain)", "Flo"}
    assert len(first) == len(second) == 4


async def test_a_queue_beside_a_second_league_a_new_season_and_a_merge(server):
    ann, bo, cy, _ = four(server)
    await server.create("club", "Club")
    assert "has at most 1" in await server.refused(ann, "queue open", size="2v2")
    queue = await open_queue(server, "1v1")
    await server.enter(ann, cy, score="3-0")
    await server.run(server.boss, "player add", name="Old Ann")
    await server.create("glicko", "Pickup")
    await server.run(ann, "queue join")  # the only league with a queue
    other = await open_queue(server, "2v2")
    assert "queue or a game of Club" in await server.press_refused(ann, other, "Join")
    game = await start(server, queue, (ann, bo))
    assert "Draw" not in labels(game)
    await agree(server, "player link", player="Old Ann", member=ann, league="Club")
    await agree(server, "league season", ratings="soften", league="Club")
    await server.press(bo, await server.press(bo, game, "We lost"), "1-3")
    await ann.react(server.card(2), TICK)
    snapshot = await server.snapshot("Club")
    duel = snapshot.games[-1].duel
    assert (duel.winner, snapshot.season.number) == (snapshot.by_user[ann.id].id, 2)
    assert "2v2 queue" in await server.says(ann, "queue join", size="2v2")


async def test_removal_erasure_and_export_leave_nobody_behind(server):
    ann, bo, cy, di = four(server)
    await server.create("glicko")
    await agree(server, "league rules", queue_sides="random")
    await server.enter(ann, cy)
    duels, doubles = await open_queue(server, "1v1"), await open_queue(server, "2v2")
    game = await start(server, duels, (ann, bo))
    await server.press(cy, doubles, "Join")
    await server.run(di, "queue join", size="2v2", friend=bo)
    await server.run(server.boss, "player remove", player="Cy")
    assert "Cy" not in words(server.fresh(doubles))
    assert "has been removed" in await server.press_refused(cy, doubles, "Join")

    with server.env._bot_scope():
        await erase_user(server.bot.services, bo.id)  # who is no player yet
    await server.wait()
    stored = str(server.sql("SELECT facts FROM queues UNION ALL SELECT facts FROM queue_games"))
    assert str(bo.id) not in stored and '"Bo"' not in stored and str(ann.id) in stored
    assert "called off" in words(server.fresh(game)) and "Bo" not in words(server.fresh(game))
    await agree(server, "player remove", player="Ann", anonymise=True)
    assert str(ann.id) not in str(server.sql("SELECT facts FROM queue_games"))

    await doubles.delete()
    await server.env.settle()
    assert "1. Di" in words(server.posts("2v2 queue")[-1])
    (data,) = (await export(server)).values()
    elsewhere = server.another_server()
    await server.env.settle()
    await move_in(elsewhere, data)
    assert (await elsewhere.snapshot()).rules.queue.sides == "random"
    assert "No queue is open" in await elsewhere.says(elsewhere.ann, "queue show")


async def test_twenty_at_once_fill_the_right_games_and_each_is_reported_once(server):
    await server.create("glicko")
    await open_queue(server, "3v3")
    services = server.bot.services
    members = [server.member(f"P{n}") for n in range(20)]
    contexts = {
        each.id: await LeagueContext.on(services, 1, Member(each.id, each.user.global_name))
        for each in members
    }

    async def at_once(presses):
        with server.env._bot_scope():
            outcomes = await asyncio.gather(*presses, return_exceptions=True)
        await server.env.settle()
        errors = [each for each in outcomes if isinstance(each, Exception)]
        assert all(isinstance(each, Refusal) for each in errors), errors
        return len(errors)

    def users(table, key):
        found = server.sql(f"SELECT id, facts FROM {table}")
        return {id: [each["user_id"] for each in json.loads(facts)[key]] for id, facts in found}

    assert not await at_once(waiting.join(each, Size(2, 3)) for each in [*contexts.values()] * 2)
    games, (left,) = users("queue_games", "entries"), users("queues", "waiting").values()
    assert [*map(len, games.values()), len(left)] == [6, 6, 6, 2]
    assert sorted(sum(games.values(), left)) == sorted(contexts)
    seats = [(contexts[user], game) for game, players in games.items() for user in players]
    assert not await at_once(playing.ready(*each) for each in seats)
    assert len(server.posts("Your game is on")) == 3
    assert await at_once(reporting.report(*each, "12", None) for each in seats) == 15
    assert len(server.posts("Match #")) == 3


async def test_the_ready_clock_is_exact_and_runs_only_while_players_can_press(server, monkeypatch):
    ann, bo, *_ = four(server)
    await server.create()
    queue = await open_queue(server, "1v1")
    with monkeypatch.context() as patch:
        timers = []
        patch.setattr(server.bot.outbox_worker, "wake_after", lambda wait, _: timers.append(wait))
        check = await fill(server, queue, (ann, bo))
        assert timers[-1] == 120  # so it does not wait for a tick
    await server.press(ann, check, "Ready")

    await server.go_down()
    await server.wait(minutes=10)
    await server.come_back()
    (again,) = server.posts("ready?")
    assert again.id != check.id and server.pinged(again) == {ann.id, bo.id}
    assert "00:12 is dropped" in words(again) and "✅ Ann" in words(again)

    async def gateway(event):
        with server.env._bot_scope():
            server.bot.dispatch(event, 0)
        await server.env.settle()

    await gateway("shard_disconnect")
    await server.wait(minutes=3)
    assert [each.id for each in server.posts("ready?")] == [again.id]
    await gateway("shard_resumed")
    await server.wait(minutes=1)
    (check,) = server.posts("ready?")
    await server.wait(minutes=119 / 60)
    assert check.id != again.id and "Ready" in labels(server.fresh(check))
    await server.wait(minutes=1 / 60)
    assert "without Bo" in words(server.fresh(check))

    # After a long outage the players have gone, so nobody is pinged.
    await server.press(ann, await fill(server, queue, [bo]), "Ready")
    await server.go_down()
    await server.wait(hours=2)
    await server.come_back()
    assert not server.posts("ready?") and "**0 of 2**" in words(server.fresh(queue))


async def test_the_ready_clock_waits_for_a_ping_that_cannot_be_posted(server):
    await server.create()
    queue = await open_queue(server, "1v1")

    async def allow_posts(is_allowed):
        denied = discord.Permissions(send_messages=not is_allowed).value
        overwrite = Overwrite(target_id=server.bot.user.id, type=1, allow=0, deny=denied)
        server.env.backend.set_overwrite(server.channel.id, overwrite)
        await server.env.settle()

    await allow_posts(False)
    assert "Send Messages" in words(await server.press(server.ann, queue, "Join"))
    await server.press(server.bo, queue, "Join")
    await server.wait(minutes=2)
    await server.wait(minutes=1)
    await allow_posts(True)
    (check,) = server.posts("ready?")
    assert "00:05 is dropped" in words(check)


async def test_a_captain_can_pick_any_of_twenty_two(server):
    await server.create("glicko")
    await agree(server, "league rules", queue_sides="captains")
    await open_queue(server, "12v12")
    members = {f"P{n}": server.member(f"P{n}") for n in range(24)}
    with server.env._bot_scope():
        crowd = [
            await LeagueContext.on(server.bot.services, 1, Member(member.id, name))
            for name, member in members.items()
        ]
        for context in crowd:
            await waiting.join(context, None)
        for context in crowd:
            await playing.ready(context, 1)
    await server.env.settle()
    (picks,) = server.posts("You are the captains")
    captain, rival = re.findall(r"(P\d+) \(captain", words(picks))
    assert "turn to pick" in await server.press_refused(members[rival], picks, "More players")
    more = await server.press(members[captain], picks, "More players")
    assert {*labels(picks)[:-2], *labels(more), captain, rival} == set(members)
    last = labels(more)[-1]
    await server.press(members[captain], more, last)
    assert {f"{captain} (captain)", last} in sides(server, picks)


async def test_a_typed_report_ends_only_the_game_that_it_is_of(server):
    ann, bo, cy, _ = four(server)
    await server.create("glicko")
    duels, doubles = await open_queue(server, "1v1"), await open_queue(server, "2v2")
    first = await start(server, duels, (ann, bo))
    await server.press(ann, first, "We won")
    second = await start(server, duels, (ann, bo))
    question = await server.run(ann, "report", opponent=bo, result="loss")
    await server.press(ann, question, labels(question)[0])  # the same game, corrected
    assert "as match #2" in words(server.fresh(first))
    await server.press(bo, server.fresh(second), "Draw")

    game = await start(server, doubles, four(server))
    question = await server.run(ann, "report", opponent=cy, result="win")
    assert "names only 2 of its 4 players" in words(question)
    assert "Match #4 is pending" in words(await server.press(ann, question, labels(question)[0]))
    assert "We won" in labels(server.fresh(game))


async def test_several_queues_a_late_decline_and_rules_that_refuse_one(server):
    ann, bo, cy, _ = four(server)
    await server.create("glicko")
    duels, doubles = await open_queue(server, "1v1"), await open_queue(server, "2v2")
    which = await server.run(ann, "queue join")
    assert labels(which) == ["Join 1v1", "Join 2v2"]
    place = await server.press(ann, which, "Join 1v1")
    assert labels(place) == ["Keep waiting", "Join 2v2", "Leave"]
    assert "one queue at a time" in words(place)

    await server.wait(minutes=59)
    await fill(server, duels, [bo])
    await server.wait(minutes=1.5)
    await server.press(bo, duels, "Leave")
    await server.wait(minutes=1)
    assert "1. Ann" in words(server.fresh(duels))

    await server.press(cy, doubles, "Join")
    await agree(server, "league rules", side_size=1)
    assert "Closed" in words(server.fresh(doubles)) and "1. Ann" in words(server.fresh(duels))
    assert "You are in no queue" in await server.says(cy, "queue show")
