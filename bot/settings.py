"""Settings, from the environment or else a .env file in the working directory."""

import io
import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.files.encodings import decode
from bot.files.options import ReadOptions
from bot.files.problems import Notes
from bot.rules.errors import Refusal

ENV_FILE = Path(".env")
PREFIX = "LEAGUEBOT_"
TOKEN = "DISCORD_TOKEN"
# What comes along when a value is pasted, or passed by a tool that keeps quotes.
WRAPPING = " \t\r\n\xa0\u200b\"'“”‘’<>"

# Each setting's name in `Settings`, and what it must be.
KNOWN = {
    TOKEN: (TOKEN, "the token from the application's Bot page, with nothing around it"),
    f"{PREFIX}DATABASE": ("database", "the path of a file, written with / between folders"),
    f"{PREFIX}DAILY_BACKUPS": ("daily_backups", "a whole number, 1 or more"),
    f"{PREFIX}MAX_LEAGUES": ("max_leagues", "a whole number, or 0 for no limit"),
    f"{PREFIX}MAX_RESULTS": ("max_results", "a whole number, or 0 for no limit"),
    f"{PREFIX}MAX_PREVIEWS": ("max_previews", "a whole number, or 0 for no limit"),
    f"{PREFIX}ERASE_AFTER_DAYS": ("erase_after_days", "a whole number, or 0 for never"),
    f"{PREFIX}WEB_URL": ("web_url", "a public address, such as https://leagues.example.org"),
    f"{PREFIX}WEB_LISTEN": ("web_listen", "an address and a port, such as 127.0.0.1:8080"),
    f"{PREFIX}WEB_PROXIES": ("web_proxies", "IP addresses or networks, with commas between them"),
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, hide_input_in_errors=True
    )

    token: SecretStr | None = Field(default=None, validation_alias=TOKEN)
    database: Path = Path("data/league.db")
    daily_backups: int = Field(default=14, ge=1)
    # For each server; 0 is no limit.
    max_leagues: int = Field(default=0, ge=0)
    max_results: int = Field(default=0, ge=0)
    max_previews: int = Field(default=10, ge=0, le=1_000_000)
    erase_after_days: int = Field(default=0, ge=0)  # 0 is never
    web_url: str | None = None  # without it there is no web site
    web_listen: str = "127.0.0.1:8080"
    web_proxies: str = "127.0.0.1, ::1"  # whose X-Forwarded-For is believed

    @property
    def web_socket(self) -> tuple[str, int]:
        return _host_and_port(self.web_listen)

    @property
    def web_proxy_networks(self) -> list[IPv4Network | IPv6Network]:
        return _networks(self.web_proxies)

    @field_validator("token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip(WRAPPING) if token else ""
        text = re.sub(r"(?i)^bot\s+", "", text)
        if not re.fullmatch(r"[\w.=+/-]*", text, re.ASCII):
            raise ValueError("not a token")
        return SecretStr(text) if text else None

    @field_validator("database")
    @classmethod
    def _file_path(cls, database: Path) -> Path:
        text = os.path.expanduser(str(database).strip(WRAPPING))  # noqa: PTH111 (never raises)
        # In double quotes, the \n of C:\new is a line break.
        if re.search(r"[\x00-\x1f]", text) or os.path.isdir(text or "."):  # noqa: PTH112
            raise ValueError("not a file")
        try:
            os.fsencode(text)
        except UnicodeEncodeError:  # an ASCII locale, on a system whose file names are UTF-8
            text = os.fsdecode(text.encode())
        return Path(text)

    @field_validator("web_url")
    @classmethod
    def _public_address(cls, url: str | None) -> str | None:
        url = (url or "").strip(WRAPPING).rstrip("/")
        pattern = r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[\w~-][\w.~-]*)*"
        if url and not (re.fullmatch(pattern, url, re.ASCII) and urlsplit(url).port != 0):
            raise ValueError("not an address")
        return url or None

    @field_validator("web_listen")
    @classmethod
    def _address_and_port(cls, text: str) -> str:
        _host_and_port(text)
        return text

    @field_validator("web_proxies")
    @classmethod
    def _addresses(cls, text: str) -> str:
        _networks(text)
        return text


def _host_and_port(text: str) -> tuple[str, int]:
    """A port alone is on loopback."""
    found = re.fullmatch(
        r"(?:([\w.-]+|\[[\da-fA-F:]+\]):)?(\d{1,5})", text.strip(WRAPPING), re.ASCII
    )
    if not found or not 0 < int(found[2]) < 2**16:
        raise ValueError("not an address and a port")
    host = (found[1] or "127.0.0.1").strip("[]")
    host.encode("idna")  # raises for a name that can't be looked up, such as a..b
    return host, int(found[2])


def _networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [
        ip_network(each, strict=False) for each in text.strip(WRAPPING).replace(",", " ").split()
    ]


def load_settings() -> Settings:
    """No refusal repeats a value or a line, which could hold the token."""
    in_environment = {name.upper() for name, value in os.environ.items() if value}
    from_file: dict[str, Any] = {
        KNOWN[name][0]: value for name, value in _env_file().items() if name not in in_environment
    }
    try:
        return Settings(**from_file)
    except ValidationError as error:
        wrong = error.errors()[0]["loc"][0]
        name = next(name for name, (field, _) in KNOWN.items() if field == wrong)
        raise Refusal(f"{name} must be {KNOWN[name][1]}.") from None


def _env_file() -> dict[str, str]:
    text = _env_text()
    lines = []
    for binding in parse_stream(io.StringIO(text)):
        name, written = (binding.key or "").upper(), binding.original.string
        blank_lines = written.count("\n", 0, len(written) - len(written.lstrip()))
        place = f"Line {binding.original.line + blank_lines} of {ENV_FILE}"
        if binding.error or (name and binding.value is None):
            raise Refusal(f"{place} must look like NAME=value, with any quotes closed.")
        # A misspelt name would otherwise start the bot on a new, empty database.
        if name.startswith(PREFIX) and name not in KNOWN:
            raise Refusal(f"{place} names no setting: they are {', '.join(KNOWN)}.")
        # An empty line from the example doesn't undo a filled one above it.
        if binding.value:
            lines.append(written)
    values = dotenv_values(stream=io.StringIO("\n".join(lines)))
    return {
        name.upper(): value for name, value in values.items() if name.upper() in KNOWN and value
    }


def _env_text() -> str:
    try:
        text = decode(ENV_FILE.read_bytes(), ReadOptions(), Notes())
    except (FileNotFoundError, IsADirectoryError):  # .env is also a name for virtual environments
        return ""
    except OSError as error:
        raise Refusal(f"Can't read {ENV_FILE}: {(error.strerror or '').lower()}.") from None
    except Refusal:
        raise Refusal(f"{ENV_FILE} is not a text file: save it as plain text.") from None
    return re.sub(r"\r\n?", "\n", text)
