"""The queue: Join in a large league, and making even sides."""

import asyncio
import time
from random import Random

from simcord.results import to_discord_message

from bot.files.presets import preset_text
from bot.rules.queue.definitions import Size
from bot.rules.queue.games import Entry, QueueGame
from bot.rules.ratings.base import Rating
from bot.rules.rulebook import parse_rules
from tests.bench import made_up
from tests.bench.figures import ms, percentile, row, spread
from tests.bench.in_use import timed_host
from tests.faults.hosted import answer_of
from tests.server import TICK

GAMES = 13  # of 16 players, so over 200 presses


async def joining_and_balancing():
    async with timed_host() as (host, watch):
        await _joining(host, watch)
    worst, largest = (max(_balancing(size, seed) for seed in range(20)) for size in (8, 16))
    row(
        "Balancing an 8v8",
        f"worst of 20: {ms(worst)}",
        f"16v16 {ms(largest)}",
        "50 ms",
        worst < 0.05,
    )


async def _joining(host, watch):
    """Each game is played and confirmed, so that a Join also follows a change to the league."""
    members, dice = [host.member(f"Player {n}") for n in range(50)], Random(1)
    places = [(host.guild.id, host.channel.id)]
    await made_up.fill(host.database, places, "glicko", 1000, 20_000, members)
    await host.start()
    await watch.command(members[0], "queue open", size="8v8")

    async def newest(is_wanted):
        messages = host.discord.backend.messages[host.channel.id].values()
        found = await watch.until(lambda: [m for m in messages if is_wanted(m)])
        return to_discord_message(host.env, found[-1])

    async def with_button(label):
        return await newest(lambda m: not m.is_ephemeral and f"'{label}'" in str(m.components))

    async def press(member, message, label):
        began = time.perf_counter()
        interaction = await member.click(message, label=label)
        answer = await watch.until(lambda: answer_of(interaction))
        assert not answer.content.startswith("⚠️"), answer.content
        return time.perf_counter() - began

    queue, joining, floor = await with_button("Join"), [], []
    for _ in range(GAMES):
        players = dice.sample(members, 16)
        joining += [await press(each, queue, "Join") for each in players]
        check = await with_button("Ready")
        for each in players:
            await press(each, check, "Ready")
        await press(players[0], await with_button("We won"), "We won")
        card = await newest(lambda m: m.reactions[1:] and "waiting" in m.embeds[0]["title"])
        for each in players[1:9]:  # at least one is an opponent
            await each.react(card, TICK)
        await newest(lambda m, card=card: m.id == card.id and "confirmed" in m.embeds[0]["title"])
        floor += [await watch.command(each, "help") for each in players[:4]]
    is_met = percentile(joining, 0.99) < 0.05
    row("Join, with 20,000 results", spread(joining), f"/help {spread(floor)}", "50 ms", is_met)

    rush = await asyncio.gather(*(press(each, queue, "Join") for each in members[:20]))
    seated = "SELECT json_array_length(facts, '$.entries') FROM queue_games WHERE is_live"
    waiting = "SELECT json_array_length(facts, '$.waiting') FROM queues"
    is_right = host.sql(f"{seated} UNION ALL {waiting}") == [(16,), (4,)]
    row("Twenty Joins at once", f"the last {ms(max(rush))}", "", "16 play, 4 wait", is_right)


def _balancing(side_size, seed):
    dice, model = Random(seed), parse_rules(preset_text("glicko")).rating
    users = range(2 * side_size)
    ratings = {user: Rating(dice.gauss(1500, 300), dice.uniform(50, 350)) for user in users}
    entries = [Entry(user_id=n, name="", turn=n, party=n, active_at=0) for n in users]
    game = QueueGame(size=Size(2, side_size), entries=entries, since=0)
    began = time.perf_counter()
    game.draw(model, ratings, dice, 0)
    return time.perf_counter() - began
