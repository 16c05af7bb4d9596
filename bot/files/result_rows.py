"""The games that were read from a file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.files.problems import Problem
from bot.rules.game import Side, shared_side


class ResultRow(NamedTuple):
    """One game, which may have taken several rows of the file."""

    line: int
    played_at: int | None  # UTC seconds; None in every row of a file without dates, else in none
    names: tuple[str, ...]
    sides: tuple[Side, ...]  # their players are positions in `names`
    edition: str | None = None
    has_time: bool = False  # without one, `played_at` is that of the day's row before, or midnight
    note: str | None = None

    def sides_by_id(self, id_of: Callable[[str], int]) -> tuple[Side, ...]:
        ids = list(map(id_of, self.names))
        return tuple(
            [
                shared_side(tuple([ids[at] for at in players]), place, score, dnf, drawn)
                for players, place, score, dnf, drawn in self.sides
            ]
        )

    @property
    def line_up(self) -> str:
        """Such as "Ann + Bo v Cy + Di"."""
        named = [" + ".join(self.names[at] for at in side.players) for side in self.sides]
        return " v ".join(named) if len(named) < 5 else f"{named[0]} v {len(named) - 1} others"


@dataclass(frozen=True)
class ResultsFile:
    rows: list[ResultRow]
    problems: list[Problem]
    unplayed: int
    columns: dict[str, str]  # role -> the heading that it was taken from, left to right
    notes: list[str]  # what was interpreted or skipped; show these to the user
