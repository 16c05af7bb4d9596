"""What the bot needs in order to run on SimCord."""

from bot.app import LeagueBot


def expect_refusals(bot: LeagueBot) -> None:
    """SimCord takes every refusal for a crash. The bot's own handler still logs real ones."""
    del bot.tree.on_error
