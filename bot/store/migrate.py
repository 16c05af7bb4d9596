"""Brings a database file up to the current schema, through the numbered scripts."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.rules.audit import text_params
from bot.store import audit
from bot.store.backups import back_up
from bot.store.file import APPLICATION_ID, BUSY_SECONDS, MIGRATIONS, explaining, version_of

log = logging.getLogger(__name__)


def migrate(path: Path) -> None:
    with explaining(f"Can't open the database {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, BUSY_SECONDS, isolation_level=None)) as db:
            version = version_of(db, path)
            # The empty transaction finds out now whether the file can be written.
            db.executescript("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; COMMIT;")
            if 0 < version < len(MIGRATIONS):
                log.info("Upgrading %s, after a backup to %s", path, back_up(path, "upgrade"))
            if version < len(MIGRATIONS):
                with explaining(f"Can't upgrade {path}, so it was left as it was"):
                    _upgrade(db, version)


def _upgrade(db: sqlite3.Connection, version: int) -> None:
    """All scripts in one transaction, so that after a failure the old leaguebot still opens it."""
    db.create_function("text_params", 2, lambda *line: audit.encode(text_params(*line)))
    scripts = "\n".join(script.read_text(encoding="utf-8") for script in MIGRATIONS[version:])
    db.executescript(
        f"""BEGIN IMMEDIATE;
        {scripts}
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = {len(MIGRATIONS)};"""
    )
    # Foreign keys are off on this connection, so that a script can rebuild a table.
    if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
        raise sqlite3.IntegrityError(f"{orphan[0]} would refer to missing {orphan[2]}")
    db.commit()
