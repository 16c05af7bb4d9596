"""The table of a file that is being read: its rows, and what each column means."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.files.columns import (
    Kind,
    Layout,
    Row,
)
from bot.files.partners import plain_role
from bot.files.problems import Notes, Problem
from bot.files.sets import joined_sets, set_positions


@dataclass
class Table:
    kind: Kind
    layout: Layout
    columns: dict[str, str]  # role -> the heading that it was taken from
    rows: list[Row]
    problems: list[Problem]
    notes: Notes

    def cells(self, *roles: str) -> Iterator[tuple[int, str]]:
        """Each line and cell of these columns, as far as the file has them."""
        lines = [line for line, _ in self.rows]
        columns = (self.column(role) for role in roles if role in self.layout)
        return (each for column in columns for each in zip(lines, column, strict=True))

    def column(self, role: str) -> list[str]:
        if role == "sets" and (positions := set_positions(self.layout)):
            return [joined_sets(cells, positions) for _, cells in self.rows]
        if role not in self.layout:
            return [""] * len(self.rows)
        at = self.layout[role]
        return [cells[at] if at < len(cells) else "" for _, cells in self.rows]

    def joined(self, role: str) -> list[tuple[str, ...]]:
        """Each row's cells in all the columns of a role."""
        further = [each for each in self.layout if each.startswith(f"{role}#")]
        return list(zip(*map(self.column, [role, *further]), strict=True))

    @property
    def has_row_per_player(self) -> bool:
        return self.kind == "results" and "player" in self.layout and not self.has_seats

    @property
    def has_seats(self) -> bool:
        """Whether a row is a game of several sides, with a column for each."""
        return "player#2" in self.layout or "ranked" in self.layout

    def leave_out(self, role: str) -> None:
        del self.columns[role]
        self.layout = {key: at for key, at in self.layout.items() if shown_as(key) != role}


def shown_as(role: str) -> str:
    return "sets" if role.startswith("set") else plain_role(role)
