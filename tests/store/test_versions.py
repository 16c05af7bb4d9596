import json
import shutil

import pytest

from bot.store.file import MIGRATIONS, check
from tests.store.sample import FOLDER, figures, row_counts


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
async def test_a_database_of_every_version_opens_whole(version, tmp_path):
    database = tmp_path / "league.db"
    shutil.copy(FOLDER / f"{version}.db", database)
    expected = json.loads((FOLDER / f"{version}.json").read_text(encoding="utf-8"))
    assert await figures(database) == expected["figures"]
    counts, rows = row_counts(database), expected["rows"]
    # SQLite keeps a counter there for each table that a migration fills.
    assert counts.pop("sqlite_sequence") >= rows.pop("sqlite_sequence")
    assert counts.items() >= rows.items()
    assert check(database).leagues == len(expected["figures"])
