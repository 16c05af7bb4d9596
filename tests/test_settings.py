import logging
import os
from pathlib import Path

import pytest

from bot.cli.main import main
from bot.serve import Redacting
from bot.settings import load_settings

TOKEN = "made-up.Token_for.tests"
PLAIN = f"# Café\nDISCORD_TOKEN={TOKEN}\nLEAGUEBOT_DATABASE=my data/ligue é.db\n"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("LEAGUEBOT_", "DISCORD_")):
            monkeypatch.delenv(name)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "data",
    [
        *map(PLAIN.encode, ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        *(PLAIN.replace("\n", end).encode() for end in ("\r\n", "\r", "  \n\n")),
        *(
            PLAIN.replace(TOKEN, written.format(TOKEN)).encode()
            for written in ('"{}"', "'{}'", "“{}”", "<{}>", "Bot {}", '"bot {} "', "{} # mine")
        ),
        PLAIN.replace("=", " = ").encode(),
        PLAIN.replace("DISCORD_TOKEN", "export discord_token").encode(),
        f"{PLAIN}DISCORD_TOKEN=\nOTHER_PROGRAM=1".encode(),
    ],
)
def test_an_env_file_is_read_however_it_was_saved_or_typed(env_file, data):
    env_file.write_bytes(data)
    settings = load_settings()
    assert settings.token.get_secret_value() == TOKEN
    assert settings.database == Path("my data/ligue é.db")


def test_the_environment_comes_before_the_file_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text(PLAIN, encoding="utf-8")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("LEAGUEBOT_DATABASE", "~/league.db")
    settings = load_settings()
    assert settings.token.get_secret_value() == TOKEN
    assert settings.database == Path.home() / "league.db"


def test_the_example_file_gives_the_defaults(env_file):
    defaults = load_settings()
    example = (Path(__file__).parents[1] / ".env.example").read_text()
    env_file.write_text(example.replace("# LEAGUEBOT_", "LEAGUEBOT_"))
    assert load_settings() == defaults


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"\n\n{TOKEN}", "Line 3 of .env must look like NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 1 of .env must look like NAME=value"),
        (f"DISCORD_TOKEN: {TOKEN}", "Line 1 of .env must look like NAME=value"),
        (f"DISCORD_TOKEN={TOKEN} and more", "DISCORD_TOKEN must be the token"),
        (f"A=1\nLEAGUEBOT_TOKEN={TOKEN}", "Line 2 of .env names no setting"),
        (f"LEAGUEBOT_DAILY_BACKUPS={TOKEN}", "LEAGUEBOT_DAILY_BACKUPS must be a whole number"),
        ("LEAGUEBOT_DAILY_BACKUPS=0", "LEAGUEBOT_DAILY_BACKUPS must be a whole number, 1 or more"),
        ("LEAGUEBOT_DATABASE=.", "LEAGUEBOT_DATABASE must be the path of a file"),
        ('LEAGUEBOT_DATABASE="C:\\new\\x.db"', "LEAGUEBOT_DATABASE must be the path of a file"),
    ],
)
def test_a_bad_setting_gets_one_line_without_the_token(env_file, capsys, text, said):
    env_file.write_text(text)
    assert main(["check"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(said)
    assert TOKEN not in line


def test_without_a_token_the_bot_says_how_to_get_one(capsys):
    assert main(["run"]) == 2
    assert capsys.readouterr().err.startswith("DISCORD_TOKEN is not set. Create an application")


def test_the_log_hides_the_token_even_in_a_traceback():
    error = OSError(f"Authorization: Bot {TOKEN}")
    record = logging.makeLogRecord(
        {"msg": "%r", "args": (error,), "exc_info": (OSError, error, None)}
    )
    logged = Redacting(TOKEN).format(record)
    assert logged.count("Bot [token]") == 2
    assert TOKEN not in logged
