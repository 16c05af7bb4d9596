"""Rules files: those that ship with the bot, and those that organizers write."""

import re
from pathlib import Path

from bot.files.encodings import decode
from bot.files.options import ReadOptions
from bot.files.problems import Notes
from bot.rules.errors import Refusal

PRESETS = {
    "elo": "any ladder",
    "glicko": "any game: duels, doubles, pickup teams, pods",
    "table": "a league of individuals: 3 points for a win, 1 for a draw",
    "teams": "a league of named teams with rosters: 3 points for a win, 1 for a draw",
    "racing": "kart and sim racing, battle royale: points by place",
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


def rules_text(data: bytes) -> str:
    """A rules file's text, in whichever encoding and with whichever line ends it was saved."""
    try:
        text = decode(data, ReadOptions(), Notes())
    except Refusal:
        raise Refusal("The rules file is not text. Save it as plain UTF-8 text.") from None
    # Text copied from a chat or a web page has hard spaces, and may have a code fence.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return re.sub(r"\A(\s*)```\w*(\n.*)```\s*\Z", r"\1\2", text, flags=re.DOTALL)
