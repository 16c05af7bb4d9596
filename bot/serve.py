"""Runs the bot against Discord until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress

from bot.rules.collector import loading_modules

with loading_modules():
    import discord

    from bot.app import LeagueBot
    from bot.connection import connect, explain
    from bot.rules.errors import Refusal
    from bot.settings import Settings
    from bot.store.backups import back_up_daily
    from bot.store.file import sole_use
    from bot.store.migrate import migrate

log = logging.getLogger(__name__)

SECONDS_TO_ANSWER = 4
SECONDS_TO_EXIT = 9
# The event loop gives up the GIL at every query and request. At Python's 5 ms, a busy worker
# thread would keep it waiting that long each time.
SECONDS_PER_THREAD = 0.0002
# A result in a large league makes and frees over 10,000 objects. Below that, a collection would
# fall in most of them, and find little.
OBJECTS_PER_COLLECTION = 50_000
# How discord.py names the tasks that run commands and listeners; tests/test_library.py pins it.
HANDLER_TASKS = ("CommandTree-invoker", "discord.py: on_")


class Redacting(logging.Formatter):
    """Some of aiohttp's errors carry their request, and so the token."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def serve(settings: Settings, token: str) -> None:
    _set_up_logging(token)
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    sys.setswitchinterval(SECONDS_PER_THREAD)
    with sole_use(settings.database):
        # Before logging in, so that a database that can't be used is the first thing said.
        migrate(settings.database)
        try:
            asyncio.run(_run(settings, token))
        except Exception as error:
            if sentence := explain(error):
                raise Refusal(sentence) from None
            # Through the log, which hides the token; Python's own traceback would not.
            log.exception("The bot stopped on an error")
            raise SystemExit(1) from None
    log.info("Stopped")


def _set_up_logging(token: str) -> None:
    discord.utils.setup_logging(formatter=Redacting(token), level=logging.WARNING)
    for package in "bot", "cogs":
        logging.getLogger(package).setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _run(settings: Settings, token: str) -> None:
    stop = asyncio.Event()
    _stop_on_signals(stop)
    async with LeagueBot(settings, shard_count=None, uptime=time.monotonic) as bot:
        # Hourly, so that a backup that fails is soon tried again.
        bot.scheduler.add_job(
            _back_up,
            "interval",
            [settings],
            hours=1,
            next_run_time=discord.utils.utcnow(),
            misfire_grace_time=None,
        )
        running = asyncio.create_task(connect(bot, token))
        stopped = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        finally:
            stopped.cancel()
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
            await _finish_answering(bot)


def _stop_on_signals(stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def begin_to_stop(*_: object) -> None:
        deadline = threading.Timer(SECONDS_TO_EXIT, _exit_now)
        deadline.daemon = True
        deadline.start()
        with suppress(RuntimeError):  # the loop has closed already
            loop.call_soon_threadsafe(stop.set)

    # Not the loop's handlers, which wait for a busy loop and don't exist on Windows.
    for each in signal.SIGTERM, signal.SIGINT:
        signal.signal(each, begin_to_stop)


def _exit_now() -> None:
    """As safe as a crash: what was acknowledged is on disk, and the rest is rolled back."""
    log.warning("Stopped, without waiting any longer for the work under way")
    os._exit(0)


async def _finish_answering(bot: LeagueBot) -> None:
    """Takes nothing new, and lets commands under way give their answers."""
    for shard in bot.shards.values():
        await shard.disconnect()
    if busy := [task for task in asyncio.all_tasks() if task.get_name().startswith(HANDLER_TASKS)]:
        await asyncio.wait(busy, timeout=SECONDS_TO_ANSWER)
        for task in busy:
            task.cancel()
        await asyncio.gather(*busy, return_exceptions=True)


def _back_up(settings: Settings) -> None:
    """The scheduler runs this in a thread."""
    try:
        made = back_up_daily(settings.database, settings.daily_backups, discord.utils.utcnow())
    except Refusal as refusal:
        log.error("The daily backup failed, and will be tried again in an hour. %s", refusal)
    else:
        if made:
            log.info("Backed up to %s", made)
