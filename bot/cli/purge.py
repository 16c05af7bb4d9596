"""`leaguebot purge`."""

import asyncio
import re
from argparse import ArgumentTypeError, Namespace
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.parsing import Commands
from bot.league.base.services import Services
from bot.league.hosting import purging
from bot.league.posts.follow_up import before_change
from bot.rules.errors import Refusal
from bot.settings import load_settings
from bot.store import backups, file, leagues
from bot.store.database import Store, StoreFault


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("purge", help="erase a server or a user; stop the bot first")
    whom = parser.add_mutually_exclusive_group(required=True)
    whom.add_argument("--server", type=_discord_id, metavar="ID", help="delete all its leagues")
    whom.add_argument("--user", type=_discord_id, metavar="ID", help="anonymise them everywhere")
    parser.add_argument(
        "--yes", action="store_true", help="erase; without it, only say what would go"
    )
    parser.set_defaults(action=purge)


def purge(options: Namespace) -> None:
    settings = load_settings()
    database = settings.database
    file.check(database)
    with file.sole_use(database), file.explaining(f"Can't purge {database}"):
        try:
            asyncio.run(_purge(database, options))
        except StoreFault as fault:
            raise Refusal(
                f"The purge stopped part way ({fault.__cause__}): run it again."
            ) from None
        if not options.yes:
            print("Nothing was erased. To erase for good, add --yes.")
            return
        # Free pages can hold what was deleted earlier.
        with file.existing(database) as db:
            db.execute("VACUUM")
            # Closing does this only if no other program has the file open.
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    print(
        f"Erased. Backups in {backups.folder_of(database)} still hold it: the daily ones for "
        f"{settings.daily_backups} more days of running, and any others until you delete them."
    )


async def _purge(database: Path, options: Namespace) -> None:
    services = Services(Store(database), lambda: datetime.now(UTC), before_change)
    await services.store.open()
    try:
        if options.server:
            async with services.store.read() as db:
                found = await leagues.in_guild(db, options.server)
            print(f"Leagues of server {options.server}: {len(found)}")
        else:
            found = await purging.leagues_played_in(services, options.user)
            print(f"Leagues in which user {options.user} is a player: {len(found)}")
        for league in found:
            print(f"  {league.name!r} in server {league.guild_id}")
        if options.yes:
            await purging.erase_hidden(services)
            erase = purging.erase_server if options.server else purging.erase_user
            await erase(services, options.server or options.user)
    finally:
        await services.store.close()


def _discord_id(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{14,18}", text) or int(text) >= 2**63:
        raise ArgumentTypeError("must be a Discord id: turn on Developer Mode, then Copy ID")
    return int(text)
