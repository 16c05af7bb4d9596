"""`leaguebot run`, with discord.py pointed at the stand-in whose port comes on standard input."""

import os
import sys
import time
from functools import partialmethod

import discord
from discord.gateway import DiscordWebSocket
from discord.state import AutoShardedConnectionState as State
from yarl import URL

from bot import serve  # loaded ahead, while the process before this one still runs
from bot.cli.main import main
from bot.delivery.posts import tables


async def no_pause(*_, **__):
    pass


def hang(*_):
    print("Hanging", flush=True)
    while True:
        time.sleep(60)


async def hang_the_loop(*_):
    hang()


if __name__ == "__main__":
    port = int(input())
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")
    # discord.py waits 2 s for more servers, and 5 s before a second session.
    if "WITH_PAUSES" not in os.environ:
        State.__init__ = partialmethod(State.__init__, guild_ready_timeout=0.1)
        discord.Client.before_identify_hook = no_pause
        tables.SECONDS_BETWEEN_EDITS = 1
    # Work that nothing can stop, as on a disk that no longer answers.
    if where := os.environ.get("HANG_IN"):
        serve.SECONDS_TO_EXIT = 1
        if where == "thread":
            serve.back_up_daily = hang
        else:
            serve._finish_answering = hang_the_loop
    sys.exit(main(["run"]))
