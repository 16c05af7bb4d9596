"""`leaguebot backup`, `restore` and `check`."""

import shlex
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.parsing import Commands
from bot.rules.errors import Refusal
from bot.settings import load_settings
from bot.store import backups, file


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("backup", help="copy the database, even while the bot runs")
    parser.add_argument(
        "file", nargs="?", type=Path, help="a new file, or a folder (default: the backups folder)"
    )
    parser.set_defaults(action=backup)
    parser = commands.add_parser("restore", help="go back to a backup; the bot must be stopped")
    parser.add_argument("file", type=Path, help="the backup")
    parser.set_defaults(action=restore)
    parser = commands.add_parser("check", help="check that the database or a backup is sound")
    parser.add_argument("file", nargs="?", type=Path, help="default: the database")
    parser.set_defaults(action=check)


def backup(options: Namespace) -> None:
    database, target = load_settings().database, options.file
    with file.explaining(f"Can't back up {database}"):
        if target is None or target.is_dir():
            target = backups.back_up(database, "manual", folder=target)
        elif target.exists():
            raise Refusal(f"{target} exists already: name a new file.")
        else:
            backups.copy(database, target)
    print(f"Backed up to {target}: {_contents(target)}.")


def restore(options: Namespace) -> None:
    database = load_settings().database
    kept = backups.restore(options.file, database)
    print(f"Restored {database}: {_contents(database)}.")
    if kept:
        print(f"The one it replaced is kept. To undo: leaguebot restore {shlex.quote(str(kept))}")


def check(options: Namespace) -> None:
    path = options.file or load_settings().database
    print(f"{path} is sound: {_contents(path)}.")


def _contents(path: Path) -> str:
    leagues, results, last_change = file.check(path)
    words = f"{leagues:,} league{'s' * (leagues != 1)}, {results:,} result{'s' * (results != 1)}"
    if last_change is None:
        return words
    return f"{words}, last changed {datetime.fromtimestamp(last_change, UTC):%Y-%m-%d %H:%M} UTC"
