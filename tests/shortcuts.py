"""Spares tests the hops between threads, which cost more than the work that they carry.

Other tasks still get a turn at every statement and computation. A test of a locked database, or of
what the bot does while a computation lasts, needs the threads: mark it `@pytest.mark.threads`.
"""

import asyncio
from contextvars import copy_context
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite
import simcord
from discord.app_commands import Group

from bot.league.base import budget, workers
from bot.store import database
from bot.store.migrate import migrate

_in_thread, _to_dict = workers.in_thread, Group.to_dict
_described = {}


def install(monkeypatch):
    monkeypatch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, check_same_thread=False))
    monkeypatch.setattr(aiosqlite.Connection, "_execute", _execute)
    monkeypatch.setattr(workers, "in_thread", _compute)
    monkeypatch.setattr(database, "migrate", _migrate)
    monkeypatch.setattr(Group, "to_dict", _describe)


def settle_sooner(monkeypatch):
    """While only callbacks are left to run, SimCord sleeps 50 ms before it looks again."""
    monkeypatch.setattr(simcord.Env, "_validate_idle", staticmethod(lambda idle: 0.005))


async def _let_others_run():
    if asyncio.get_running_loop()._ready:
        await asyncio.sleep(0)


async def _execute(db, function, *args, **options):
    try:
        return function(*args, **options)
    finally:
        await _let_others_run()


async def _compute(work):
    if work.func is budget._run_here:  # a budget is kept by stopping the thread
        return await _in_thread(work)
    context = copy_context()
    context.run(workers._is_in_worker.set, True)
    await _let_others_run()
    try:
        return context.run(work)
    finally:
        await _let_others_run()


def _describe(group, tree):
    """Every bot has the same groups of commands, and describes them twice as it starts."""
    if group not in _described:
        _described[group] = _to_dict(group, tree)
    return _described[group]


def _migrate(path):
    """A new database starts as a copy of one that was migrated before."""
    if path.parent.is_dir() and not path.exists():
        path.write_bytes(_empty_database())
    migrate(path)


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        migrate(path := Path(folder) / "empty.db")
        return path.read_bytes()
