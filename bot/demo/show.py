"""Serves the demo to a browser on this machine."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.demo.leagues import fill
from bot.demo.server import DemoServer
from bot.demo.simulation import expect_refusals, follow_answers, simulated_bot
from bot.rules.collector import collector_paused
from bot.rules.errors import Refusal


@asynccontextmanager
async def demo_server() -> AsyncIterator[DemoServer]:
    """The leagues live in a temporary database, which goes when the demo ends."""
    with TemporaryDirectory(prefix="leaguebot-demo-") as folder:
        bot = simulated_bot(Path(folder) / "demo.db")
        async with simcord.run(bot, settle_timeout=30) as env:
            try:
                expect_refusals(env)
                server = DemoServer(env)
                with collector_paused():
                    await fill(server)
                yield server
            finally:
                await bot.close()


async def show(port: int | None, opens_browser: bool) -> None:
    showing = asyncio.current_task()
    assert showing is not None
    with suppress(NotImplementedError):  # Windows has no such signals
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, showing.cancel)
    print("Playing a few weeks of games…", flush=True)
    with suppress(asyncio.CancelledError):
        async with demo_server() as server:
            await _serve(server, port, opens_browser)


async def _serve(server: DemoServer, port: int | None, opens_browser: bool) -> None:
    try:
        page = server.env.preview(server.front, viewers=server.members, layout="channel", port=port)
        follow_answers(page)
        async with page:
            print(f"The demo is at {page.url}\n\nIts leagues' web sites:")
            for name, address in (await server.sites()).items():
                print(f"  {name:<16}{address}")
            print("\nNothing in it is kept. Ctrl-C stops it.", flush=True)
            if opens_browser:
                # A browser that runs in the terminal would hold up the event loop.
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()
    except (OSError, simcord.SetupError) as error:
        raise Refusal(f"The demo can't be served: {error}") from error
