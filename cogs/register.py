"""Puts every command, button and listener on the bot."""

from importlib import import_module
from pkgutil import walk_packages

from discord.app_commands import Command

import cogs
from cogs.base.buttons import Buttons
from cogs.base.common import Host
from cogs.base.groups import GROUPS
from cogs.listeners import Listeners
from cogs.roles import RoleWatch

# The modules whose commands are listed first. Any with a command outside the groups must be here.
FIRST = (
    *("competitions.rulings", "results.reports", "results.rulings"),
    *(
        "tables",
        "ratings",
        "help",
        "competitions.lookups",
        "competitions.standings",
        "competitions.entries",
        "competitions.rounds",
        "challenges",
        "meetings",
        "site",
    ),
)


async def register(bot: Host) -> None:
    for cog in Buttons(), Listeners(bot), RoleWatch(bot):
        await bot.add_cog(cog)
    for name in FIRST:
        for each in vars(import_module(f"cogs.{name}")).values():
            if isinstance(each, Command) and each.parent is None:
                bot.tree.add_command(each)
    # Importing a module adds its organizer commands to their groups, and registers its buttons.
    for module in walk_packages(cogs.__path__, "cogs."):
        import_module(module.name)
    for group in GROUPS:
        bot.tree.add_command(group)
