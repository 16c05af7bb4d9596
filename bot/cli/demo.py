"""`leaguebot demo`."""

from bot.cli.parsing import Commands


def add_to(commands: Commands) -> None:
    commands.add_parser("demo", help="try the bot in a browser")


def open_demo() -> None:
    pass
