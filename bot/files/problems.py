"""What the readers say about rows that they could not read, or had to interpret."""

from typing import NamedTuple

LONGEST_QUOTE = 60


class Problem(NamedTuple):
    line: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


class BadRow(Exception):
    """A fault in one row. The rest of the file can still be read."""


def quote(value: str) -> str:
    """A cell as a message shows it: short and on one line."""
    text = " ".join(value.split())
    return f'"{text}"' if len(text) <= LONGEST_QUOTE else f'"{text[:LONGEST_QUOTE]}…"'


class Notes:
    """Interpretations to show with the result, each said once however many lines it covers."""

    def __init__(self) -> None:
        self._lines: dict[str, list[int]] = {}

    def add(self, message: str, line: int | None = None) -> None:
        lines = self._lines.setdefault(message, [])
        if line is not None and lines[-1:] != [line]:
            lines.append(line)

    def sentences(self) -> list[str]:
        return [_list_lines(lines) + message for message, lines in self._lines.items()]


def _list_lines(lines: list[int]) -> str:
    if len(lines) < 2:
        return f"Line {lines[0]}: " if lines else ""
    more = f" and {len(lines) - 3:,} more" if len(lines) > 3 else ""
    return f"Lines {', '.join(map(str, lines[:3]))}{more}: "
