"""Divisions: round robins one above another, with promotion and relegation between editions."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import ClassVar, Literal

from pydantic import Field

from bot.rules.competitions.kinds.groups import GroupSize, SideBySide, groups_of
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.table import Move, StageRow


class Divisions(SideBySide):
    kind: Literal["divisions"] = "divisions"
    group_size: GroupSize = 8
    # How many change places between two divisions, but never more than half of either.
    promoted: int = Field(default=2, ge=0, le=16)

    names: ClassVar = {
        "divisions": {},
        "round robin divisions": {},
        "double divisions": {"double": True},
        "double round robin divisions": {"double": True},
    }
    endings: ClassVar = SideBySide.endings | {f"with {n} up": {"promoted": n} for n in range(17)}
    examples = "divisions of 8", "double round robin divisions of 8", "divisions of 8 with 1 up"

    def group_name(self, label: str) -> str:
        return f"Division {label}"

    def sizes(self, players: int) -> list[int]:
        """Each division's size, from the top. The larger ones come first."""
        count = self.group_count(players)
        return [players // count + (index < players % count) for index in range(count)]

    def deal(self, seeds: Sequence[int]) -> dict[str, list[int]]:
        left = iter(seeds)
        return {
            str(n): list(islice(left, size)) for n, size in enumerate(self.sizes(len(seeds)), 1)
        }

    def table(self, stage: StageState) -> tuple[StageRow, ...]:
        moves: dict[int, Move] = {}
        for upper, lower in pairwise(groups_of(stage, self).values()):
            count = min(self.promoted, len(lower.seeds) // 2)
            moves |= {r.player: "down" for r in upper.table[len(upper.seeds) - count :]}
            moves |= {
                r.player: "up" for r in lower.table[:count] if r.player not in lower.withdrawn
            }
        return tuple(row._replace(move=moves.get(row.player)) for row in super().table(stage))

    def overall(self, stage: StageState, rows: Sequence[StageRow]) -> list[int]:
        return sorted((row.player for row in rows), key=stage.withdrawn.__contains__)

    def overall_range(self, sizes: Sequence[int], group: int, place: int) -> tuple[int, int]:
        overall = sum(sizes[:group]) + place
        return overall, overall
