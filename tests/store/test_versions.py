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
    assert row_counts(database).items() >= expected["rows"].items()
    assert check(database).leagues == len(expected["figures"])
