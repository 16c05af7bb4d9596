"""Pauses the cycle collector, which would rescan a long history's rows again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

MANY_ROWS = 100_000


@contextmanager
def collector_paused() -> Iterator[None]:
    # Whoever stops it starts it again, so that no order of threads can leave it stopped.
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@contextmanager
def collector_spared(rows: int) -> Iterator[None]:
    """For what is built from many rows to be kept: one scan of it would stall every thread.

    It is still freed with its last reference. Only cycles alive at this moment are never freed.
    """
    if rows < MANY_ROWS:
        yield
        return
    with collector_paused():
        yield
        gc.freeze()
