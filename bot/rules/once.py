"""Computes a value once, however many threads ask for it."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock, RLock
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

P = ParamSpec("P")
S = TypeVar("S")
T = TypeVar("T")

_locks: WeakValueDictionary[Hashable, RLock] = WeakValueDictionary()
_guard = Lock()


def lock_of(key: Hashable) -> RLock:
    """The same lock for equal keys, for as long as any thread uses it."""
    with _guard:
        return _locks.setdefault(key, RLock())


class once(Generic[T]):
    """A cached property with a lock for each value.

    `functools.cached_property` has one lock for all instances in Python 3.11, and none after it.
    """

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work = work
        self.__doc__ = work.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        name, known = self._work.__name__, instance.__dict__
        with lock_of((id(instance), name)):
            if name not in known:
                known[name] = self._work(instance)
        value: T = known[name]
        return value


def kept_with_subject(work: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Keeps a function's latest value on its first argument, so that the two are freed together."""

    @wraps(work)
    def cached(subject: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        name, known = f"{work.__module__}.{work.__name__}", subject.__dict__
        with lock_of((id(subject), name)):
            if name not in known or known[name][0] != (args, kwargs):
                known[name] = (args, kwargs), work(subject, *args, **kwargs)
            value: T = known[name][1]
        return value

    return cached
