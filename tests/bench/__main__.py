"""`make bench`. Name parts to run only those: python -m tests.bench refit circuit"""

import asyncio
import inspect
import os
import platform
import sys
from functools import partial

from tests.bench import (
    brackets,
    competitions,
    in_process,
    in_use,
    migration,
    neighbour,
    peers,
    queue,
    swiss,
    web,
)

PARTS = {
    "refit": in_process.refit,
    "elote": in_process.elo,
    "peers": peers.beach_doubles,
    "growth": in_process.growth,
    "picture": in_process.picture,
    **{preset: partial(in_use.large_league, preset) for preset in in_process.PRESETS},
    "5v5": in_use.five_a_side,
    "tune": in_use.tuning,
    "clinches": competitions.clinches,
    "finish": competitions.finishing,
    "swiss": swiss.pairing,
    "double": brackets.double_elimination,
    "queue": queue.joining_and_balancing,
    "import": in_use.during_import,
    "migrate": migration.first_schema,
    "servers": in_use.many_servers,
    "web": web.site,
    "neighbour": neighbour.every_row,
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured | Beside it | Target | |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        part = (PARTS | neighbour.ROWS)[name]
        asyncio.run(part()) if inspect.iscoroutinefunction(part) else part()
