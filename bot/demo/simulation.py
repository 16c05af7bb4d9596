"""The bot on SimCord's simulated Discord."""

from pathlib import Path

import simcord

from bot.app import LeagueBot, create_bot
from bot.settings import Settings


def simulated_bot(database: Path) -> LeagueBot:
    """It reads no setting of the host's, so it can't reach the real database or its backups."""
    bot = create_bot(Settings.model_construct(database=database))
    # APScheduler doesn't follow the simulated clock.
    bot.scheduler.start(paused=True)
    return bot


def expect_refusals(env: simcord.Env) -> None:
    """SimCord takes every refusal for a crash. The bot's own handler still logs real ones."""
    assert isinstance(env.bot, LeagueBot)
    del env.bot.tree.on_error
