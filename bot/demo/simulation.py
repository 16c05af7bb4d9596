"""The bot on SimCord's simulated Discord."""

import socket
from pathlib import Path
from typing import Any

import simcord

from bot.app import LeagueBot, create_bot
from bot.settings import Settings


def simulated_bot(database: Path) -> LeagueBot:
    """It reads no setting of the host's, so it can't reach the real database or its backups."""
    listen = f"127.0.0.1:{free_port()}"
    bot = create_bot(
        Settings.model_construct(database=database, web_url=f"http://{listen}", web_listen=listen)
    )
    # APScheduler doesn't follow the simulated clock.
    bot.scheduler.start(paused=True)
    return bot


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def expect_refusals(env: simcord.Env) -> None:
    """SimCord takes every refusal for a crash. The bot's own handler still logs real ones."""
    assert isinstance(env.bot, LeagueBot)
    del env.bot.tree.on_error


def follow_answers(preview: Any) -> None:
    """Scrolls the page to each new message of the bot's, which SimCord leaves out of sight.

    SimCord has no public way to do this, which is one reason that its version is pinned.
    """
    publish, latest = preview._publish, dict[str, int | None]()

    def publish_at_latest(page: Any, **options: object) -> None:
        newest = preview._initial_target(page.viewer, page.channel_id)
        if latest.get(page.id, newest) != newest:
            page.target_id = page.window_end_id = newest
        latest[page.id] = newest
        publish(page, **options)

    preview._publish = publish_at_latest
