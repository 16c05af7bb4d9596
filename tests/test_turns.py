import asyncio

import pytest

from bot import turns
from bot.turns import Asker, Turns, work_for, work_for_person


class Crowd:
    """Tasks that each hold their turn until they are let go."""

    def __init__(self, turns):
        self.turns, self.served, self.tasks, self._go = turns, [], {}, {}

    async def ask(self, name, server, scheduled=False):
        async def hold():
            work_for(Asker(server, is_scheduled=True)) if scheduled else work_for_person(server)
            async with self.turns.take():
                self.served.append(name)
                await self._go[name].wait()

        self._go[name] = asyncio.Event()
        self.tasks[name] = asyncio.create_task(hold())
        await settle()

    async def finish(self, name):
        self._go[name].set()
        await settle()

    async def finish_all(self):
        for name in self.served:  # it grows meanwhile
            await self.finish(name)


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


async def test_a_server_holds_only_its_share():
    crowd = Crowd(Turns(4, per_server=2))
    for name in "abcdef":
        await crowd.ask(name, 1)
    await crowd.ask("other", 2)
    assert crowd.served == ["a", "b", "other"]
    await crowd.finish_all()
    assert crowd.served[3:] == [*"cdef"]


async def test_servers_are_served_in_rotation():
    crowd = Crowd(Turns(1))
    for name in "a1", "a2", "a3", "a4", "b1", "b2", "c1":
        await crowd.ask(name, ord(name[0]))
    await crowd.finish_all()
    assert crowd.served == ["a1", "a2", "b1", "c1", "a3", "b2", "a4"]


async def test_a_person_goes_before_scheduled_work_which_never_takes_every_place():
    crowd = Crowd(Turns(3, scheduled=2))
    for server in range(1, 51):
        await crowd.ask(server, server, scheduled=True)
    await crowd.ask("first", 100)
    await crowd.ask("second", 101)
    assert crowd.served == [1, 2, "first"]
    await crowd.finish_all()
    assert crowd.served == [1, 2, "first", "second", *range(3, 51)]


async def test_scheduled_work_is_hurried_when_a_person_in_its_server_waits():
    crowd = Crowd(Turns(1))
    for server in 1, 2, 3, 4:
        await crowd.ask(server, server, scheduled=True)
    await crowd.ask("person", 4)
    await crowd.finish_all()
    assert crowd.served == [1, 4, "person", 2, 3]


async def test_cancelling_loses_no_place():
    crowd = Crowd(Turns(1))
    for name in "holds", "waits", "just served", "last":
        await crowd.ask(name, 1)
    crowd.tasks["waits"].cancel()
    crowd.tasks["holds"].cancel()
    await asyncio.sleep(0)
    crowd.tasks["just served"].cancel()
    await settle()
    assert crowd.served == ["holds", "last"]
    await crowd.finish_all()


class Machine:
    """Stands in for `time`. The process is busy until `busy_until`."""

    def __init__(self, busy_until):
        self.now, self.busy_until = 0.0, busy_until

    def perf_counter(self):
        return self.now

    def process_time(self):
        return min(self.now, self.busy_until)

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(
    ("acted_at", "busy_until", "waits"),
    [(-0.002, 9, 0), (0, 0.03, 0.04), (0, 9, turns.ANSWER_SECONDS), (9, 9, 0.25)],
    ids=["before it began", "soon answered", "slow to answer", "people who never stop"],
)
def test_a_thread_gives_way_only_while_a_person_is_answered(
    monkeypatch, acted_at, busy_until, waits
):
    monkeypatch.setattr(turns, "time", machine := Machine(busy_until))
    monkeypatch.setattr(turns, "_last_action", acted_at)
    turns.give_way_in_thread(began=-0.001)
    assert machine.now == pytest.approx(waits, abs=0.0101 if waits else 0)
