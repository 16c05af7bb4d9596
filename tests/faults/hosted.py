"""The real bot, in a process of its own, and a server to use it from."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.faults.stand_in import TOKEN, StandIn
from tests.server import Server

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 90  # only ever used up by a failure


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


class Process:
    """It loads at once, and runs when it is given a port."""

    @classmethod
    async def load(cls, folder, **settings):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("LEAGUEBOT_")}
        self = cls()
        self.log = ""
        self._child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.faults.launcher"),
            cwd=folder,
            env={**inherited, "PYTHONPATH": str(ROOT), "DISCORD_TOKEN": TOKEN, **settings},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.pid = self._child.pid
        self._reader = asyncio.create_task(self._read_log())
        return self

    @property
    def is_running(self):
        return self._child.returncode is None

    def run(self, port):
        self._child.stdin.write(f"{port}\n".encode())

    async def stop(self, how=signal.SIGKILL):
        if self.is_running:
            os.kill(self.pid, how)
        return await self.ended()

    async def ended(self):
        """The log only closes once every worker that the bot started has gone too."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.shield(self._reader)
            return await self._child.wait()

    async def _read_log(self):
        async for line in self._child.stdout:
            self.log += line.decode(errors="replace")


class Hosted(Server):
    """As `Server`, but an action returns once it is answered, before the outbox is empty."""

    def __init__(self, discord, folder):
        super().__init__(discord.world, folder / "data" / "league.db")
        self.discord, self.folder = discord, folder
        self.processes = []
        self.process = None

    async def load(self, **settings):
        self.processes.append(await Process.load(self.folder, **settings))
        return self.processes[-1]

    async def start(self, loaded=None):
        self.process = loaded or await self.load()
        self.process.run(self.discord.port)
        await until(lambda: "Ready." in self.process.log or not self.process.is_running)
        assert self.process.is_running, self.process.log

    async def ask(self, actor, command, /, where=None, **options):
        """Gives the private answer, whatever it is."""
        return await answer_to(await actor.slash(where or self.channel, command, **options))

    async def run(self, actor, command, /, where=None, **options):
        answer = await self.ask(actor, command, where, **options)
        assert not answer.content.startswith("⚠️"), answer.content
        return answer

    async def report(self, player, opponent, result="win", **options):
        answer = await self.run(player, "report", opponent=opponent, result=result, **options)
        return await self.shown(f"Match #{answer.content.split('#')[1].split()[0]}:")

    async def shown(self, words, where=None):
        return (await until(lambda: self.posts(words, where)))[-1]

    async def delivered(self):
        """A queue's timer is not waited for until it is due."""
        soon = "SELECT 1 FROM outbox WHERE due_at <= unixepoch() + iif(kind = 'queue-due', 0, 600)"
        await until(lambda: not self.sql(soon))


def answer_of(interaction):
    """The bot's answer so far, if it has got beyond "thinking…"."""
    answer = interaction.followups[-1] if interaction.followups else interaction.response
    return answer.message if answer and (answer.content or answer.embeds) else None


async def answer_to(interaction):
    return await until(lambda: answer_of(interaction))


@asynccontextmanager
async def hosting(folder):
    async with StandIn().serving() as discord:
        hosted = Hosted(discord, folder)
        try:
            yield hosted
        except BaseException as error:
            error.add_note(f"The bot's log:\n{hosted.process.log if hosted.process else ''}")
            raise
        finally:
            for process in hosted.processes:
                await process.stop()
    assert all(TOKEN not in process.log for process in hosted.processes)
