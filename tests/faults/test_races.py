"""Two hundred answers and rulings at once, straight at the use cases."""

import asyncio
from contextlib import suppress
from random import Random

from bot.league.base.context import LeagueContext
from bot.league.base.loading import load
from bot.league.base.member import Member
from bot.league.results import confirmation, rulings
from bot.rules.errors import Refusal
from tests.server import words

REPORTS, RACERS = 8, 200

# A result's life: for each thing done, the states that allow it and the state that follows.
OPEN = {"pending", "disputed"}
STEPS = {
    "tick": (OPEN, "confirmed"),
    "cross": ({"pending"}, "disputed"),
    "withdraw": (OPEN, "cancelled"),
    "uphold": (OPEN, "confirmed"),
    "overrule": (OPEN, "cancelled"),
    "void": ({"confirmed"}, "void"),
    "restore": ({"void"}, "confirmed"),
    "stranger": (set(), None),
}


async def test_simultaneous_answers_and_rulings_leave_one_valid_state_each(server):
    await server.create()
    for number in range(1, REPORTS + 1):
        await server.report(server.ann, server.bo, score=f"{number}-0")
    services, random, done = server.bot.services, Random(1), []
    ann, bo, cy, boss = [
        await LeagueContext.on(
            services, 1, Member(each.id, each.user.global_name, manages_server=each is server.boss)
        )
        for each in (server.ann, server.bo, server.cy, server.boss)
    ]
    actions = {
        "tick": lambda number: confirmation.confirm(bo, number),
        "cross": lambda number: confirmation.reject(bo, number),
        "withdraw": lambda number: confirmation.reject(ann, number),
        "uphold": lambda number: rulings.resolve(boss, number, True, None),
        "overrule": lambda number: rulings.resolve(boss, number, False, None),
        "void": lambda number: rulings.void(boss, number, "A race"),
        "restore": lambda number: rulings.restore(boss, number, None),
        "stranger": lambda number: confirmation.confirm(cy, number),
    }

    async def race(action, number, stagger):
        # ❌ looks the report up first, and would otherwise always come last.
        for _ in range(stagger):
            await services.snapshot(1)
        with suppress(Refusal):
            await actions[action](number)
            done.append((number, action))

    racers = [
        race(random.choice(list(STEPS)), random.randint(1, REPORTS), random.randint(0, 3))
        for _ in range(RACERS)
    ]
    with server.env._bot_scope():
        await asyncio.gather(*racers)
    await server.env.settle()

    states = dict.fromkeys(range(1, REPORTS + 1), "pending")
    for number, action in done:
        allowed, following = STEPS[action]
        assert states[number] in allowed, f"{action} went through on a {states[number]} match"
        states[number] = following
    assert dict(server.sql("SELECT id, state FROM results")) == states
    assert len(set(states.values())) > 1
    assert server.sql("SELECT count(*) FROM audit") == [(1 + REPORTS + len(done),)]
    for number, state in states.items():
        (card,) = server.posts(f"Match #{number}:")
        assert f"Match #{number}: {state}" in words(card)
    cached, fresh = await services.snapshot(1), await load(services.store, 1)
    assert [game.id for game in cached.games] == [n for n in states if states[n] == "confirmed"]
    assert cached.standings.ratings.current == fresh.standings.ratings.current
