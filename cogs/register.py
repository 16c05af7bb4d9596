"""Puts every command, button and listener on the bot."""

from importlib import import_module
from pkgutil import walk_packages

import cogs
from cogs.base.buttons import Buttons
from cogs.base.common import Host
from cogs.base.groups import GROUPS
from cogs.competitions.lookups import CompetitionLookups
from cogs.help import Help
from cogs.listeners import Listeners
from cogs.ratings import Ratings
from cogs.results.reports import Reporting
from cogs.roles import RoleWatch
from cogs.tables import Tables


async def register(bot: Host) -> None:
    for cog in (
        Reporting(),
        Tables(),
        Ratings(),
        Help(),
        CompetitionLookups(),
        Buttons(),
        Listeners(bot),
        RoleWatch(bot),
    ):
        await bot.add_cog(cog)
    # Importing a module adds its organizer commands to their groups.
    for module in walk_packages(cogs.__path__, "cogs."):
        import_module(module.name)
    for group in GROUPS:
        bot.tree.add_command(group)
