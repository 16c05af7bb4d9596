"""`leaguebot doctor`."""

import asyncio
from argparse import Namespace

from bot.cli.parsing import Commands
from bot.cli.run import NO_TOKEN
from bot.rules.errors import Refusal
from bot.settings import Settings, load_settings


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "doctor", help="check the token, the database and every league, even while the bot runs"
    )
    parser.set_defaults(action=doctor)


def doctor(options: Namespace) -> None:
    settings = load_settings()
    if settings.token is None:
        raise Refusal(NO_TOKEN)
    if count := asyncio.run(_report(settings, settings.token.get_secret_value())):
        raise Refusal(f"{count} thing{'s' * (count != 1)} to fix.")
    print("Nothing to fix.")


async def _report(settings: Settings, token: str) -> int:
    """Prints each check as it is made, and gives the number of problems."""
    # Imported late, so that `leaguebot table` doesn't wait for discord.py to load.
    from bot.doctor import examine

    count = 0
    async for subject, problems, note in examine(settings, token):
        lines = [f"{subject}:", *problems] if problems else [f"{subject}: {note}."]
        print("\n  - ".join(map(_printable, lines)), flush=True)
        count += len(problems)
    return count


def _printable(line: str) -> str:
    """Users choose the names, which must not send control codes to the host's terminal."""
    return "".join(each if each.isprintable() else " " for each in line)
