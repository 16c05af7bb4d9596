"""Records a season of each preset: python -m tests.transcript FOLDER [PRESET ...]

Run it before and after a change, and compare the folders, to see all that the change does.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.files.presets import PRESETS
from tests.server import running
from tests.transcript.season import Season


async def record(preset, folder):
    with TemporaryDirectory() as scratch:
        async with running(Path(scratch) / "league.db") as server:
            season = Season(server, preset)
            try:
                await season.play_out()
            finally:
                (folder / f"{preset}.txt").write_text("\n".join(season.lines), encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for preset in sys.argv[2:] or PRESETS:
        asyncio.run(record(preset, folder))
