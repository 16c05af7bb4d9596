"""Puts every command, button and listener on the bot."""

from importlib import import_module
from pkgutil import iter_modules

import cogs
from cogs.buttons import Buttons
from cogs.common import Host
from cogs.competitions import Competitions
from cogs.groups import GROUPS
from cogs.listeners import Listeners
from cogs.lookups import Lookups
from cogs.reporting import Reporting
from cogs.roles import RoleWatch


async def register(bot: Host) -> None:
    for cog in Reporting(), Lookups(), Competitions(), Buttons(), Listeners(bot), RoleWatch(bot):
        await bot.add_cog(cog)
    # Importing a module adds its organizer commands to their groups.
    for module in iter_modules(cogs.__path__):
        import_module(f"cogs.{module.name}")
    for group in GROUPS:
        bot.tree.add_command(group)
