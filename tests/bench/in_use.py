"""The real bot in a process of its own, timed from the stand-in for Discord on loopback."""

import asyncio
import itertools
import random
import signal
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from simcord.results import to_discord_message

from bot.league.base.loading import load
from bot.rules.collector import collector_paused
from bot.store.database import Store
from tests.bench import made_up
from tests.bench.figures import ms, percentile, row, spread
from tests.faults.hosted import answer_of, hosting
from tests.server import TICK, labels, words

SAMPLES = 200


class Stopwatch:
    """Looks again after each of the bot's requests, so that no polling blurs a time."""

    def __init__(self, host):
        self.host, self.heard = host, asyncio.Event()
        carry_out = host.discord._carry_out

        def noting(*request):
            self.heard.set()
            return carry_out(*request)

        host.discord._carry_out = noting

    async def until(self, condition):
        async with asyncio.timeout(600):
            while not (found := condition()):
                self.heard.clear()
                await self.heard.wait()
        return found

    async def command(self, actor, name, /, **options):
        began = time.perf_counter()
        interaction = await actor.slash(self.host.channel, name, **options)
        answer = await self.until(lambda: answer_of(interaction))
        assert not answer.content.startswith("⚠️"), answer.content
        return time.perf_counter() - began

    async def game(self, reporter, opponent, **options):
        """How long the report and its confirmation took."""
        messages = self.host.discord.backend.messages
        messages[self.host.channel.id].clear()
        reporting = await self.command(
            reporter, "report", opponent=opponent, result="win", score="3-1", **options
        )
        card = await self.until(
            lambda: next(
                (m for m in messages[self.host.channel.id].values() if m.reactions[1:]), None
            )
        )
        shown = to_discord_message(self.host.env, card)
        await asyncio.sleep(0.02)
        began = time.perf_counter()
        await opponent.react(shown, TICK)
        await self.until(lambda: "confirmed" in card.embeds[0]["title"])
        return reporting, time.perf_counter() - began


@asynccontextmanager
async def timed_host():
    # A collection in the stand-in takes up to 0.1 s, which would be timed as the bot's.
    with TemporaryDirectory() as folder, collector_paused():
        async with hosting(Path(folder)) as host:
            yield host, Stopwatch(host)


async def large_league(preset):
    async with timed_host() as (host, watch):
        await _large_league(host, watch, preset)


async def fill_large_league(host, preset):
    """Gives the members, pairs of them to play, and a running cup with the pairs left in it."""
    members, dice = [host.member(f"Player {n}") for n in range(50)], random.Random(1)
    places, is_circuit = [(host.guild.id, host.channel.id)], preset == "circuit"
    await made_up.fill(host.database, places, preset, 1000, 20_000, members, is_circuit)
    cup, cup_pairs = await _cup_games_left(host, members) if is_circuit else (None, [])
    # Each pair meets once, or the bot would ask whether it is the same game again.
    pairs = [each for each in itertools.combinations(members, 2) if {*each} not in cup_pairs]
    dice.shuffle(pairs)
    return members, pairs, cup, cup_pairs


async def _large_league(host, watch, preset):
    members, pairs, cup, cup_pairs = await fill_large_league(host, preset)
    is_circuit = preset == "circuit"
    await host.start()
    loading = await watch.command(members[0], "table")
    lookups = {name: [] for name in ["table", "rating", *["points", "fixtures"] * is_circuit]}
    confirming, floor = [], []
    # Each lookup is the first after a new result, so that none is served from a cache.
    for _, name in itertools.product(range(SAMPLES // 2), lookups):
        pair = pairs.pop()
        confirming.append((await watch.game(*pair))[1])
        lookups[name].append(await watch.command(pair[0], name))
        await host.delivered()
        floor.append(await watch.command(pair[0], "help"))
    beside = f"/help {spread(floor)}"
    row(
        f"✅ to edited card, {preset}",
        spread(confirming),
        beside,
        "100 ms",
        percentile(confirming, 0.99) < 0.1,
    )
    for name, times in lookups.items():
        beside = f"with loading the league {ms(loading)}" if name == "table" else ""
        row(f"/{name}, {preset}", spread(times), beside, "150 ms", percentile(times, 0.99) < 0.15)
    if cup:
        await _last_cup_games(host, watch, cup, cup_pairs)
    voiding = [
        await watch.command(host.boss, "result void", match=n, reason="Test") for n in range(1, 6)
    ]
    worst = max(voiding)
    row(f"Void the oldest, {preset}", f"worst of 5: {ms(worst)}", "", "200 ms", worst < 0.2)


async def five_a_side():
    async with timed_host() as (host, watch):
        members, dice = [host.member(f"Player {n}") for n in range(50)], random.Random(1)
        places = [(host.guild.id, host.channel.id)]
        await made_up.fill(host.database, places, "glicko", 1000, 20_000, members, size=5)
        await host.start()
        await watch.command(members[0], "table")
        confirming, floor = [], []
        for _ in range(SAMPLES):
            reporter, opponent, *others = dice.sample(members, 10)
            own, against = (" ".join(m.mention for m in part) for part in (others[:4], others[4:]))
            times = await watch.game(reporter, opponent, teammates=own, also_against=against)
            confirming.append(times[1])
            await host.delivered()
            floor.append(await watch.command(reporter, "help"))
        beside, is_met = f"/help {spread(floor)}", percentile(confirming, 0.99) < 0.1
        row("✅ to edited card, 5v5", spread(confirming), beside, "100 ms", is_met)


async def tuning():
    """Duels are tried under the most systems, and 5v5 costs the most for each."""
    for preset, size in ("elo", 1), ("glicko", 5):
        async with timed_host() as (host, watch):
            places = [(host.guild.id, host.channel.id)]
            await made_up.fill(host.database, places, preset, 1000, 20_000, size=size)
            await host.start()
            took = await watch.command(host.boss, "league tune")
            row(f"/league tune, {size}v{size}", f"{took:.1f} s", "", "30 s", took < 30)


async def _cup_games_left(host, members):
    """The running Raijin Cup's name, and the pairs of members who have still to play in it."""
    store = Store(host.database)
    await store.open()
    snapshot = await load(store, host.sql("SELECT id FROM leagues")[0][0])
    await store.close()
    cup = snapshot.competitions.running("raijin")
    member = {snapshot.by_user[each.id].id: each for each in members}
    return cup.edition.name, [{member[p] for p in each.players} for each in cup.open_fixtures()]


async def _last_cup_games(host, watch, cup, pairs):
    """Each of these results has the cup's clinches computed afresh."""
    confirming, tables = [], []
    for first, second in pairs:
        confirming.append((await watch.game(first, second, competition=cup))[1])
        tables.append(await watch.command(first, "table"))
        await host.delivered()
    for name, times, target in ("✅", confirming, 0.1), ("/table", tables, 0.15):
        work, worst = f"{name} in the last games of a round robin of 64", max(times)
        row(work, f"worst of {len(times)}: {ms(worst)}", "", ms(target), worst < target)


async def during_import():
    async with timed_host() as (host, watch):
        await host.start()
        await host.create()
        other = host.guild.create_text_channel("archive")
        await host.create(name="Archive", where=other)
        quiet = [(await watch.game(host.ann, host.bo))[0] for _ in range(100)]
        file = "big.csv", made_up.results_file(2000, 200_000)
        began, importing, busy = (
            time.perf_counter(),
            asyncio.create_task(_import(host, watch, other, file)),
            [],
        )
        while not importing.done():
            busy.append((await watch.game(host.ann, host.bo))[0])
        await importing
        assert host.sql("SELECT count(*) FROM results WHERE source = 'import'") == [(200_000,)]
        measured = (
            f"{spread(busy)} ({len(busy)} in the import's {time.perf_counter() - began:.0f} s)"
        )
        is_met = percentile(busy, 0.99) < 0.5
        row(
            "/report while 200,000 rows are imported",
            measured,
            f"idle {spread(quiet)}",
            "500 ms",
            is_met,
        )


async def _import(host, watch, channel, file):
    def button(interaction):
        answer = answer_of(interaction)
        return answer and next((each for each in labels(answer) if each.startswith("Import")), None)

    preview = await host.boss.slash(channel, "league import", file=file)
    label = await watch.until(lambda: button(preview))
    done = await host.boss.click(answer_of(preview), label=label)
    await watch.until(lambda: (answer := answer_of(done)) and "Imported" in words(answer))


async def many_servers():
    async with timed_host() as (host, watch):
        await host.start()
        empty = _megabytes(host.process)
        await host.process.stop(signal.SIGTERM)
        servers = [host, *(host.another_server() for _ in range(999))]
        await made_up.fill(
            host.database, [(s.guild.id, s.channel.id) for s in servers], "elo", 50, 1000
        )
        began = time.perf_counter()
        await host.start(await host.load(WITH_PAUSES="1"))
        ready, idle = time.perf_counter() - began, _megabytes(host.process)
        for server in servers:
            asked = await server.ann.slash(server.channel, "table")
            await watch.until(lambda asked=asked: answer_of(asked))
        used = _megabytes(host.process)
        measured = f"ready in {ready:.1f} s, {idle} MB; {used} MB after a /table in each"
        is_met = ready < 5 and used < 300
        row(
            "1,000 servers with 1,000 results each",
            measured,
            f"one server {empty} MB",
            "5 s, 300 MB",
            is_met,
        )


def _megabytes(process):
    """The most it has held so far. This needs Linux."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 // 10**6
