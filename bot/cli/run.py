"""`leaguebot run`."""

from argparse import Namespace

from bot.cli import demo
from bot.cli.parsing import Commands
from bot.rules.errors import Refusal
from bot.settings import load_settings

NO_TOKEN = (
    "DISCORD_TOKEN is not set. Create an application at "
    "https://discord.com/developers/applications, copy the token from its Bot page, and put "
    "DISCORD_TOKEN=<the token> in the environment or in a file called .env."
)


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("run", help="run the bot")
    parser.add_argument("--or-demo", action="store_true", help="without a token, open the demo")
    parser.set_defaults(action=run)


def run(options: Namespace) -> None:
    settings = load_settings()
    if settings.token is None:
        if not options.or_demo:
            raise Refusal(NO_TOKEN)
        print(f"{NO_TOKEN}\nUntil then, here is the demo.\n")
        demo.open_demo()
        return
    # Imported late, so that `leaguebot table` doesn't wait for discord.py to load.
    from bot.serve import serve

    serve(settings, settings.token.get_secret_value())
