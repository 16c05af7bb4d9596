"""Sets values in a rules file, keeping its comments and layout."""

import re
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from typing import Any, Literal

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bot.files.presets import PRESETS, preset_text
from bot.rules.competitions.amounts import parse_points
from bot.rules.errors import Refusal
from bot.rules.game import WIN
from bot.rules.ratings.definitions import score_key
from bot.rules.ratings.registry import RatingSystem
from bot.rules.rulebook import parse_rules
from bot.rules.scores import parse_score

Settings = MutableMapping[str, Any]
SystemName = Literal["elo", "glicko", "grouped", "banded", "fit"]

# Where each rating system's usual settings are.
PRESET_OF: dict[SystemName, str] = {
    "elo": "elo",
    "glicko": "glicko",
    "grouped": "circuit",
    "banded": "club",
    "fit": "event",
}
OUTCOME_KEYS = "win", "draw", "loss"


def with_values(toml: str, values: Mapping[str, object]) -> str:
    """Keys are like "rating.k". A section that is missing is added, and so switched on."""

    def edit(settings: Settings) -> None:
        for path, value in values.items():
            section, key = path.split(".")
            _section(settings, section)[key] = _as_written(value)

    return _edited(toml, edit)


def usual_settings(system: SystemName) -> RatingSystem:
    return parse_rules(preset_text(PRESET_OF[system])).rating


def with_system(toml: str, system: SystemName) -> str:
    """Settings that both systems have stay. The rest come from the new system's preset."""
    preset, model = preset_text(PRESET_OF[system]), usual_settings(system)
    heading, _, rest = toml.partition("\n")
    if heading.startswith("#") and any(preset_text(p).startswith(f"{heading}\n") for p in PRESETS):
        toml = rest  # a preset's heading describes its old system

    def edit(settings: Settings) -> None:
        rating, usual = settings["rating"], tomlkit.parse(preset)["rating"]
        for key in rating.keys() - type(model).model_fields:
            del rating[key]
        rating["system"] = system
        for key, value in usual.items():
            # The fit is not exact, so it can't do with an `equal_within` of 0.
            if key not in rating or (key == "equal_within" and not rating[key]):
                rating[key] = value
        if not model.rates_draws:
            _section(settings, "results")["draws"] = False

    return _edited(toml, edit)


def with_scoring(toml: str, typed: str) -> str:
    """Reads "3-1-0" as a win, a draw and a loss, "25, 18, 15" as places, and "off"."""
    points = _read_scoring(typed)

    def edit(settings: Settings) -> None:
        if not points:
            settings.pop("scoring", None)
            return
        scoring = _section(settings, "scoring")
        if bool(scoring.get("places")) != ("places" in points):
            # The other kind of table has other tiebreaks too.
            for key in scoring.keys() - {"best_of"}:
                del scoring[key]
        scoring.update(points)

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


def _read_scoring(typed: str) -> dict[str, object]:
    if typed.strip().lower() in ("off", "none"):
        return {}
    parts = re.findall(r"[^\s,;/–-]+", typed)
    try:
        points = [_as_written(float(parse_points(part))) for part in parts]
    except ValueError:
        points = []
    if not points or re.search(r"(^|[,;/–-])\s*[–-]", typed):  # also a minus sign
        raise Refusal(
            "scoring: give the points for a win, a draw and a loss, like 3-1-0; or those of each "
            "place, like 25, 18, 15; or off. Points can't be negative."
        )
    if len(points) == len(re.split("[/–-]", typed)) == len(OUTCOME_KEYS):
        return dict(zip(OUTCOME_KEYS, points, strict=True))
    return {"places": points}


def _as_written(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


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
