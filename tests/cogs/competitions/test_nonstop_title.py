from tests.server import TICK, words

TITLE_MATCH = "Ann>Bo", "Ann>Bo", "Ann>Bo"


async def first_run(circuit):
    """Ann wins, Bo is first seed, then Cy and Di."""
    await circuit.start("king-of-force", "Ann Bo Cy Di")
    await circuit.play("Cy>Di", "Bo>Cy", *TITLE_MATCH)


async def test_seeds_are_provisional_for_a_day_and_then_start_the_next_run(server, circuit):
    await first_run(circuit)
    assert len(server.posts("Entries are open for **King of Force 勢王戦 run 2**")) == 1
    await server.run(circuit.member("Ed"), "join")
    await server.run(server.cy, "leave")
    await server.wait(hours=23, minutes=59)
    seeds = await server.says(server.ann, "seeds")
    assert "**Provisional.** They lock on Fri 2 Jan 2026 05:00" in seeds
    assert not server.posts("are locked")

    await server.wait(minutes=1)
    (news,) = server.posts("are locked")
    assert "Seeds: 1. Bo, 2. Di, 3. Ed." in news.content
    assert server.pinged(server.posts("Next in")[-1]) == {server.di.id, circuit.member("Ed").id}
    assert "**Locked** on Fri 2 Jan 2026 05:00" in await server.says(server.ann, "seeds")
    assert "[Run2]" in await server.says(server.ann, "titles")
    assert "Drop from" in await server.says(server.di, "leave")


async def test_seeds_follow_the_ranking_list_until_the_lock_and_no_further(server, circuit):
    await first_run(circuit)
    await server.run(server.boss, "player deduct", player="Bo", points="4", reason="Rude")
    await server.wait(hours=24)
    await server.run(server.boss, "player deduct", player="Bo", undo=True, reason="Appeal")
    assert "` 1` Cy\n` 2` Bo\n` 3` Di" in await server.says(server.ann, "seeds")


async def test_seeds_lock_at_their_time_even_if_the_bot_was_down(server, circuit):
    await first_run(circuit)
    # Three wins would take Di past Cy, but they are confirmed after the lock.
    cards = []
    for opponent in server.ann, server.bo, server.cy:
        cards.append((opponent, await server.report(server.di, opponent)))
    await server.go_down()
    await server.wait(hours=40)
    for opponent, card in cards:
        await opponent.react(card, TICK)
    await server.come_back()

    points = await circuit.points()
    assert points["Di"] > points["Cy"]
    seeds = await server.says(server.ann, "seeds")
    assert "**Locked** on Fri 2 Jan 2026 05:00" in seeds
    assert "` 1` Bo\n` 2` Cy\n` 3` Di" in seeds
    await server.restart()
    assert len(server.posts("are locked")) == 1


async def test_a_late_confirmation_locks_the_seeds_at_once(server, circuit):
    await circuit.start("king-of-force", "Ann Bo Cy")
    await circuit.play("Bo>Cy", "Ann>Bo", "Ann>Bo")
    card = await server.report(server.ann, server.bo)
    await server.wait(hours=30)
    await server.bo.react(card, TICK)
    assert "**Locked** on Fri 2 Jan 2026 09:00" in await server.says(server.ann, "seeds")


async def test_voiding_the_last_title_game_stops_the_clock(server, circuit):
    await first_run(circuit)
    await server.run(server.boss, "result void", match=5, reason="Not played")
    await server.wait(days=2)
    assert not server.posts("are locked")
    assert "is no longer won by **Ann**. Seiō 勢王: vacant" in words(server.posts("✏️")[0])

    (context,) = server.posts("Entries are open for **King of Force 勢王戦 run 2**")
    assert "Seeds lock on" not in context.content
    assert len(server.posts("won't lock until **King of Force 勢王戦 run 1** has ended")) == 1

    await circuit.play("Ann>Bo")
    assert "Seeds lock on Sun 4 Jan 2026 06:00" in words(server.fresh(context))
    assert len(server.posts("now lock on Sun 4 Jan 2026 06:00")) == 1
    await server.wait(hours=24)
    assert len(server.posts("are locked")) == 1
    assert len((await server.snapshot()).facts.editions) == 2


async def test_organizers_hear_when_too_few_are_left_to_start(server, circuit):
    await circuit.start("king-of-force", "Ann Bo")
    await circuit.play(*TITLE_MATCH)
    await server.run(server.bo, "leave")
    await server.wait(days=2)
    (notice,) = server.posts("couldn't start by itself")
    assert "needs at least two entrants" in notice.content
    await server.run(server.cy, "join")
    await circuit.organize("start")
    assert "Title match" in words(await circuit.play("Cy>Ann"))


async def test_the_lock_is_announced_even_with_a_single_seed(server, circuit):
    await circuit.start("king-of-force", "Ann Bo")
    await circuit.play(*TITLE_MATCH)
    await server.wait(days=1)
    (news,) = server.posts("are locked")
    assert "Seeds: 1. Bo." in news.content


async def test_points_that_are_certain_but_do_not_count_yet_say_why(server, circuit):
    await circuit.start("king-of-force", "Ann Bo Cy Di", holder=circuit.mentions("Ed"))
    await circuit.play("Cy>Di")
    page = await server.says(server.di, "points")
    assert "7½ for certain; 0 counts now" in page
    assert "Its points only count once it has ended." in page
