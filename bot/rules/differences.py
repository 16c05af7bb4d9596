"""The settings in which two rulebooks differ."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.rules.rulebook import Rulebook


class Difference(NamedTuple):
    key: str
    old: Any  # None for a setting or a section that is not there
    new: Any


def differences(old: Rulebook, new: Rulebook) -> list[Difference]:
    """A new rating system comes first, as it explains many of the rest."""
    found = _between("", _settings(old), _settings(new))
    return sorted(found, key=lambda each: each.key != "rating.system")


def _settings(rules: Rulebook) -> dict[str, Any]:
    settings = rules.model_dump()
    return settings | {"titles": {title["key"]: title for title in settings["titles"]}}


def _between(key: str, old: Any, new: Any) -> Iterator[Difference]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _between(f"{key}.{name}".lstrip("."), old.get(name), new.get(name))
    elif isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True), 1):
            yield from _between(f"{key}[{place}]", *pair)
    else:
        yield Difference(key, old, new)
