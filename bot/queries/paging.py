"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class Page(Generic[T]):
    """One page of a list. A page number out of range gives the nearest page."""

    def __init__(self, items: Sequence[T], number: int, size: int) -> None:
        self.count = max(1, -(-len(items) // size))
        self.number = min(max(number, 1), self.count)
        self.items = items[(self.number - 1) * size : self.number * size]

    @property
    def label(self) -> str:
        return f"Page {self.number} of {self.count}" if self.count > 1 else ""

    def map(self, convert: Callable[[T], U]) -> "Page[U]":
        """For details that are too slow to compute for the whole list."""
        page: Page[Any] = copy(self)
        page.items = [convert(item) for item in self.items]
        return page
