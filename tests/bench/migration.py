"""Upgrading a large database of the first release, with the backup that comes before it."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.file import APPLICATION_ID, MIGRATIONS
from bot.store.migrate import migrate
from tests.bench.figures import row, seconds

RESULTS = 1_000_000

# Every result was reported and confirmed, so it has a card, a revision and two lines in the log.
_FILL = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
CREATE TEMP TABLE games AS
    WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < {RESULTS})
    SELECT id, 1700000000 + id AS at, id % 500 + 1 AS winner, id * 7 % 499 + 501 AS loser FROM n;
INSERT INTO leagues
    VALUES (1, 1, 'Big', 'elo', 'UTC', 0, 1, 1, NULL, NULL, NULL, 1, 1, 0, 0, 0, 0, 0);
INSERT INTO players (id, league_id, name) SELECT id, 1, 'Player ' || id FROM games LIMIT 1000;
INSERT INTO results
    (league_id, id, state, source, played_at, reported_at, revision, card_message_id)
    SELECT 1, id, 'confirmed', 'report', at, at, 2 * id, id FROM games;
INSERT INTO participants
    SELECT 1, games.id, value, iif(value, loser, winner), 1 - value, 3 - value
    FROM games CROSS JOIN json_each('[0, 1]');
INSERT INTO result_revisions SELECT 1, 2 * id, id, NULL FROM games;
INSERT INTO audit
    SELECT 1, 2 * games.id - 1 + key, at, 1, value,
        printf('#%d <player:%d> beat <player:%d> 3-2', games.id, winner, loser), NULL
    FROM games CROSS JOIN json_each('["report", "confirm"]');
"""


def first_schema():
    with TemporaryDirectory() as folder:
        path = Path(folder) / "league.db"
        with closing(sqlite3.connect(path)) as db:
            db.executescript(MIGRATIONS[0].read_text(encoding="utf-8") + _FILL)
        began = time.process_time()
        took = seconds(lambda: migrate(path))
        cpu = time.process_time() - began
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("SELECT count(*) FROM participants").fetchone() == (2 * RESULTS,)
    work = f"Back up and upgrade schema 1, {RESULTS:,} reported results"
    row(work, f"{took:.0f} s", f"{cpu:.0f} s of CPU", "under 60 s", took < 60)
