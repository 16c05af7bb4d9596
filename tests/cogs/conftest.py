import asyncio
from functools import partial

import aiosqlite
import pytest


@pytest.fixture(autouse=True)
def statements_on_the_loop(monkeypatch):
    """Runs SQL without aiosqlite's hop to a thread and back, which costs more than the SQL.

    Other tasks still get a turn at every statement. A test of a locked database or of a slow
    query needs the threads, and belongs in tests/faults or tests/league, which keep them.
    """

    async def execute(db, function, *args, **options):
        try:
            return function(*args, **options)
        finally:
            await asyncio.sleep(0)

    monkeypatch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, check_same_thread=False))
    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)
