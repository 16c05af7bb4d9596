"""Puts every command, button and listener on the bot."""

from importlib import import_module

from cogs import groups
from cogs.buttons import Buttons
from cogs.common import Host
from cogs.listeners import Listeners
from cogs.lookups import Lookups
from cogs.reporting import Reporting

# Importing one of these adds its commands to their groups.
ORGANIZER_MODULES = [
    "league_setup",
    "posts",
    "rulings",
    "set_ratings",
    "boosters",
]


async def register(bot: Host) -> None:
    for cog in Reporting(), Lookups(), Buttons(), Listeners(bot):
        await bot.add_cog(cog)
    for module in ORGANIZER_MODULES:
        import_module(f"cogs.{module}")
    for group in (
        groups.league_group,
        groups.result_group,
        groups.player_group,
        groups.booster_group,
    ):
        bot.tree.add_command(group)
