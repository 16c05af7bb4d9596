"""Values for the `columns` option that fit the file in hand."""

import re

from bot.files.columns import EXAMPLES, MAX_COLUMNS, Kind, Layout, Row, is_complete
from bot.files.partners import plain_role
from bot.files.spelled_dates import parse_date
from bot.rules.scores import read_score
from bot.rules.written_numbers import parse_number


def spelled_layout(layout: Layout) -> str:
    roles = {position: plain_role(role) for role, position in layout.items()}
    return ",".join(roles.get(position, "-") for position in range(max(roles) + 1))


def guessed_columns(rows: list[Row], kind: Kind) -> str:
    """What the fullest of the rows seems to hold, or else an example."""
    cells = max(reversed(rows), key=lambda row: sum(map(bool, row[1])))[1][:MAX_COLUMNS]
    found: dict[str, list[int]] = {"date": [], "score": [], "number": [], "name": [], "": []}
    for position, cell in enumerate(cells):
        found[_seems(cell[:100])].append(position)
    names = found["name"]
    numbers = [at for at in found["number"] if names and at > names[0]]
    layout = {"date": found["date"][0]} if found["date"] else {}
    if kind == "ratings":
        layout |= zip(("player", "rating"), names[:1] + numbers, strict=False)
    elif len(names) < 2:
        return EXAMPLES[kind]
    elif found["score"]:
        layout |= {"player1": names[0], "player2": names[1], "score": found["score"][-1]}
    elif len(numbers) > 1:
        layout |= zip(("player1", "player2", "score1", "score2"), names[:2] + numbers, strict=False)
    else:
        layout |= zip(("winner", "loser"), names, strict=False)
    return spelled_layout(layout) if is_complete(layout, kind) else EXAMPLES[kind]


def _seems(cell: str) -> str:
    if (date := parse_date(cell)) and date.year and not read_score(cell):
        return "date"
    if parse_number(cell) is not None:
        return "number"
    return "score" if read_score(cell) else "name" if re.search(r"[^\W\d]", cell) else ""
