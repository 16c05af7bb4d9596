"""What the bot needs in order to run on SimCord."""

import simcord

from bot.app import LeagueBot


def expect_refusals(env: simcord.Env) -> None:
    """SimCord takes every refusal for a crash. The bot's own handler still logs real ones."""
    assert isinstance(env.bot, LeagueBot)
    del env.bot.tree.on_error
