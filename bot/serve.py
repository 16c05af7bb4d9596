"""Runs the bot against Discord until it is told to stop."""

import asyncio
import signal
from contextlib import suppress

import discord

from bot.app import LeagueBot
from bot.rules.errors import Refusal
from bot.settings import Settings


async def serve(settings: Settings, token: str) -> None:
    discord.utils.setup_logging()
    bot = LeagueBot(settings, shard_count=None)
    serving = asyncio.current_task()
    assert serving is not None
    with suppress(NotImplementedError):  # Windows has no such signals
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    try:
        with suppress(asyncio.CancelledError):
            async with bot:
                await bot.start(token)
    except discord.LoginFailure:
        raise Refusal("Discord refused DISCORD_TOKEN: copy a new one from the Bot page.") from None
