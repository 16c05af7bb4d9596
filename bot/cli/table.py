"""`leaguebot table`."""

from bot.cli.parsing import Commands


def add_to(commands: Commands) -> None:
    commands.add_parser("table", help="standings from a results file")
