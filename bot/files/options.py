"""What a caller can tell the readers: limits, and answers to a file's ambiguities."""

import re
import shlex
from dataclasses import dataclass
from typing import Literal

MIB = 1024 * 1024

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class ReadOptions:
    timezone: str = "UTC"  # of times without an offset
    date_order: DateOrder | None = None
    year: int | None = None  # of the first date that has none
    columns: str | None = None  # such as "date,player1,player2,score1,score2"
    sheet: str | None = None
    score_dates: DateOrder | None = None  # a score shown as 3 January was 3-1 (dmy) or 1-3 (mdy)
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = None
    has_partners: bool = False  # a side may have several players, so a cell may name several
    has_teams: bool = False  # named teams compete, and not their players
    whole_names: frozenset[str] = frozenset()  # the keys of names that are never split
    max_rows: int = 2_000_000
    max_bytes: int = 512 * MIB
    max_unpacked_bytes: int = 1024 * MIB
    style: Literal["cli", "discord"] = "cli"
    file_prefix: str = ""  # before columns and sheet, where a command takes a second file

    def spell(self, option: str, *values: object) -> str:
        """An option as the caller's users type it, with each of the values to choose from."""
        if option in ("columns", "sheet"):
            option = self.file_prefix + option
        if self.style == "discord":
            return " or ".join(f"{option}:{value}" for value in values)
        return " or ".join(f"--{option.replace('_', '-')} {_quoted(str(each))}" for each in values)


def _quoted(value: str) -> str:
    """A value as a shell needs it. Double quotes work on Windows too."""
    if re.fullmatch(r"[\w,./-]+", value):
        return value
    return shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
