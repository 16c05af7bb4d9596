"""Pauses the cycle collector, which would rescan a long history's rows again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    # Whoever stops it starts it again, so that no order of threads can leave it stopped.
    if not gc.isenabled():
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()
