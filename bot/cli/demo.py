"""`leaguebot demo`."""

import asyncio

from bot.cli.parsing import Commands
from bot.rules.collector import loading_modules
from bot.rules.errors import Refusal


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("demo", help="try the bot on a simulated Discord, in a browser")
    parser.add_argument("--port", type=int, help="on 127.0.0.1; any free one if not given")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(action=lambda options: open_demo(options.port, not options.no_browser))


def open_demo(port: int | None = None, opens_browser: bool = True) -> None:
    try:
        with loading_modules():
            from bot.demo.show import show
    except ModuleNotFoundError as missing:
        raise Refusal(
            f"The demo needs {missing.name}. In leaguebot's folder, run: pip install '.[demo]'"
        ) from None
    asyncio.run(show(port, opens_browser))
