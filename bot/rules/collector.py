"""Pauses the cycle collector, which would rescan a long history's rows again and again."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    # Only the thread that disabled it enables it again, so it is never left disabled.
    if not gc.isenabled():
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()


def collect_newest() -> None:
    """Frees the cycles among the newest objects, unless the collector is paused."""
    if gc.isenabled():
        gc.collect(0)


@contextmanager
def loading_modules() -> Iterator[None]:
    """For a program's imports. They live as long as it does, so no collection need scan them."""
    known = len(sys.modules)
    with collector_paused():
        yield
        if len(sys.modules) > known:
            gc.freeze()
