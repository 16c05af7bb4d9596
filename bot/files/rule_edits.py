"""Sets values in a rules file, keeping its comments and layout."""

import re
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bot.rules.errors import Refusal
from bot.rules.game import WIN
from bot.rules.ratings.definitions import score_key
from bot.rules.scores import parse_score

Settings = MutableMapping[str, Any]


def with_values(toml: str, values: Mapping[str, float]) -> str:
    """Keys are like "rating.k". A section that is missing is added, and so switched on."""

    def edit(settings: Settings) -> None:
        for path, value in values.items():
            section, key = path.split(".")
            is_whole = isinstance(value, float) and value.is_integer()
            _section(settings, section)[key] = int(value) if is_whole else value

    return _edited(toml, edit)


def with_scores(toml: str, scores: list[str]) -> str:
    """Those listed already keep their factors; new ones count in full."""

    def edit(settings: Settings) -> None:
        listed = _section(_section(settings, "results"), "scores")
        for score in set(listed) - set(scores):
            del listed[score]
        for score in scores:
            if score not in listed:
                factors = tomlkit.inline_table()
                factors.update(winner_factor=1, loser_factor=1, consolation=0)
                listed[score] = factors

    return _edited(toml, edit)


def split_scores(typed: str) -> list[str]:
    """Reads "2-0, 2:1" and "2-0 2-1"."""
    parts = re.split(r"[,;]|(?<=\d)\s+(?=\d)", typed)
    scores = [parse_score(part.strip(), WIN) for part in parts if part.strip()]
    if not scores or None in scores:
        raise Refusal("List the scores like this: 2-0, 2-1.")
    return [score_key(score) for score in scores if score]


def _edited(toml: str, edit: Callable[[Settings], None]) -> str:
    """tomlkit can garble a file of dotted keys, so its work is checked against plain data."""
    expected = tomllib.loads(toml)
    edit(expected)
    with suppress(TOMLKitError, LookupError, ValueError):
        document = tomlkit.parse(toml)
        edit(document)
        edited = tomlkit.dumps(document)
        if tomllib.loads(edited) == expected:
            return edited
    raise Refusal(
        "I can't make that change safely in a file laid out like this one. Make it in the file: "
        "/league rules with no options gives it."
    )


def _section(parent: Settings, name: str) -> Settings:
    if name not in parent:
        parent[name] = {}
    section: Settings = parent[name]
    return section
