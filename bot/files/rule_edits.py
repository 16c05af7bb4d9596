"""Sets values in a rules file, keeping its comments and layout."""

import re
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bot.rules.errors import Refusal
from bot.rules.game import WIN
from bot.rules.ratings.definitions import score_key
from bot.rules.rulebook import parse_rules
from bot.rules.scores import parse_score


def with_values(toml: str, values: Mapping[str, float]) -> str:
    """Keys are like "rating.k". A section that is missing is added, and so switched on."""
    document = _parse(toml)
    for path, value in values.items():
        section, key = path.split(".")
        is_whole = isinstance(value, float) and value.is_integer()
        _section(document, section)[key] = int(value) if is_whole else value
    return tomlkit.dumps(document)


def with_scores(toml: str, scores: list[str]) -> str:
    """Those listed already keep their factors; new ones count in full."""
    document, rules = _parse(toml), parse_rules(toml)
    listed = _section(_section(document, "results"), "scores")
    for score in rules.results.scores.keys() - scores:
        del listed[score]
    for score in scores:
        if score not in listed:
            factors = tomlkit.inline_table()
            factors.update(winner_factor=1, loser_factor=1, consolation=0)
            listed[score] = factors
    return tomlkit.dumps(document)


def split_scores(typed: str) -> list[str]:
    """Reads "2-0, 2:1" and "2-0 2-1"."""
    parts = re.split(r"[,;]|(?<=\d)\s+(?=\d)", typed)
    scores = [score_key(parse_score(part.strip(), WIN)) for part in parts if part.strip()]
    if not scores:
        raise Refusal("List the scores like this: 2-0, 2-1.")
    return scores


def _parse(toml: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(toml)
    except TOMLKitError as error:
        raise Refusal(f"I can't edit these rules ({error}). Change them in the file.") from error


def _section(parent: MutableMapping[str, Any], name: str) -> MutableMapping[str, Any]:
    if name not in parent:
        parent[name] = {}
    section: MutableMapping[str, Any] = parent[name]
    return section
