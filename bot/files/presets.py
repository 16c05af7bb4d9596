"""The rules files that ship with the bot."""

from pathlib import Path

from bot.rules.errors import Refusal

PRESETS = {
    "elo": "any ladder",
    "club": "table tennis, squash: banded exchange and merit",
    "event": "card-shop events: Alpha of the Pack and boosters",
    "circuit": "a year-round tour: titles and ranking points",
    "elo-event": "older events: Elo, with every loss counting for boosters",
}


def preset_text(name: str) -> str:
    if name not in PRESETS:
        raise Refusal(f'There is no preset "{name}". Choose one of: {", ".join(PRESETS)}.')
    package = Path(__file__).parents[1]
    # A wheel has the presets inside the package; a checkout has them beside it.
    folder = package / "presets"
    if not folder.is_dir():
        folder = package.parent / "data" / "presets"
    return (folder / f"{name}.toml").read_text(encoding="utf-8")
