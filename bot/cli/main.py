"""Reads the command line. Bad input gets one sentence and exit status 2."""

import argparse
import os
import sys
from importlib import import_module
from importlib.metadata import version

from bot.requirements import unmet_requirement
from bot.rules.collector import loading_modules
from bot.rules.errors import Refusal

MODULES = "run", "demo", "table", "backups", "doctor", "purge"
TEXT_OPTIONS = "--columns", "--sheet", "--ratings-columns", "--ratings-sheet"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="leaguebot", description="Runs leagues in Discord.")
    parser.add_argument("--version", action="version", version=version("leaguebot"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    typed = sys.argv[1:] if arguments is None else arguments
    with loading_modules():
        # A command waits only for its own imports. Help and errors list them all.
        for name in [name for name in MODULES if [name] == typed[:1]] or MODULES:
            import_module(f"bot.cli.{name}").add_to(commands)
    options = parser.parse_args(_with_dashed_values(typed))
    try:
        if problem := unmet_requirement():
            raise Refusal(problem)
        options.action(options)
        sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _with_dashed_values(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--columns -,winner,loser` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in TEXT_OPTIONS and not argument.startswith("--"):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
