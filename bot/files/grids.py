"""Finds the grid of a cross-table: its players, and the cell for each against each."""

import re
from collections.abc import Iterator
from itertools import count, pairwise, takewhile, zip_longest
from string import ascii_lowercase
from typing import NamedTuple

from bot.files.columns import HEADER_SEARCH_ROWS, MAX_COLUMNS, Row
from bot.files.headings import HOME_AND_AWAY, SINGLES, TOTALS, heading_key

MOST_ROWS = 5000
MOST_LEADING_COLUMNS = 16  # such as rank, rating and club
FEWEST_PLAYERS = 3
LONGEST_CELL = 100
RESULT = re.compile(r"[\d½]|^[wld+=○〇◯●△][wld+=○〇◯●△× ]*$", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_½]{2}")
MOST_PRINTED = 100_000  # characters
# A place, a name, perhaps a title, a federation and a rating, and then the results.
PRINTED = re.compile(
    r" *\d+\.? +(?P<name>\S.{0,60}?)(?: {2}| (?=(?:\w{1,3} )?[A-Z]{3} +\d{3,4} |[*01½=]+ ))"
    r"(?=.*\*)(?P<rest>.*)"
)

Columns = list[range]  # for each player in turn, the positions of the results against them


class Grid(NamedTuple):
    lines: list[int]
    names: list[str]
    cells: list[list[str]]  # by player, then by opponent
    is_home_and_away: bool


def find_grids(rows: list[Row]) -> Iterator[Grid]:
    """Each cross-table in turn, as when groups stand one below another."""
    at, last = 0, 0
    while at < min(len(rows), last + HEADER_SEARCH_ROWS):
        grid = _grid(rows[at][1][:MAX_COLUMNS], rows[at + 1 : at + 1 + 2 * MAX_COLUMNS])
        at += 1
        if grid:
            yield grid
            at = last = at + len(grid.names)


def printed_grids(text: str) -> list[Grid]:
    """A cross-table set out with spaces, as chess sites print it. Its stars show the columns."""
    lines = enumerate(text[:MOST_PRINTED].splitlines(), 1)
    found = [(line, match) for line, each in lines if (match := PRINTED.match(each[:1000]))]
    rows = [match["rest"].split() for _, match in found]
    stars = [next((at for at, cell in enumerate(row) if set(cell) == {"*"}), -1) for row in rows]
    starts = [star - at for at, star in enumerate(stars)]
    cells = [row[at : at + len(rows)] for row, at in zip(rows, starts, strict=True) if at >= 0]
    if len(rows) < FEWEST_PLAYERS or [len(row) for row in cells] != [len(rows)] * len(rows):
        return []
    return [Grid([line for line, _ in found], [match["name"] for _, match in found], cells, False)]


def _grid(header: list[str], below: list[Row]) -> Grid | None:
    if len(header) <= FEWEST_PLAYERS or len(below) < FEWEST_PLAYERS:
        return None
    keys = list(map(heading_key, header))
    name_at = _name_column(keys, below)
    players = _players(header, name_at, below)
    if len(players) < FEWEST_PLAYERS:
        return None
    corner = heading_key("".join(header[: name_at + 1])[-40:])
    is_home_and_away = any(home in corner and away in corner for home, away in HOME_AND_AWAY)
    grids = []
    for columns in _arrangements(keys, name_at, players):
        own = players[: len(columns)]
        names = [row[name_at] for _, row in own]
        diagonal = (_cell(row, *at) for (_, row), at in zip(own, columns, strict=True))
        if any(RESULT.search(cell) and cell not in names for cell in diagonal):
            continue  # nobody plays themselves
        cells = [[_cell(row, *positions) for positions in columns] for _, row in own]
        grids.append(Grid([line for line, _ in own], names, cells, is_home_and_away))
    # A diagonal that is crossed out is surer than one that is only empty.
    return max(
        filter(_holds_results, grids),
        key=lambda grid: sum(bool(row[at]) for at, row in enumerate(grid.cells)),
        default=None,
    )


def _cell(cells: list[str], *positions: int) -> str:
    return " ".join(cells[at][:LONGEST_CELL] for at in positions if at < len(cells)).strip()


def _name_column(keys: list[str], below: list[Row]) -> int:
    def letters(at: int) -> int:
        return sum(letter.isalpha() for _, row in below[:3] for letter in _cell(row, at))

    headed = (at for at, key in enumerate(keys[:MOST_LEADING_COLUMNS]) if key in SINGLES["player"])
    return next(headed, max(range(3), key=letters))


def _players(header: list[str], name_at: int, below: list[Row]) -> list[Row]:
    """The players' rows. A double round robin may give each a second row, with no name."""
    players: list[Row] = []
    has_second_rows = not _cell(below[1][1], name_at)
    for line, cells in below:
        name = _cell(cells, name_at)
        if cells[: name_at + 4] == header[: name_at + 4] or TOTALS.fullmatch(name):
            break
        if name:
            players.append((line, cells[:MAX_COLUMNS]))
        elif players and has_second_rows and line == players[-1][0] + 1:
            both = zip_longest(players[-1][1], cells[:MAX_COLUMNS], fillvalue="")
            players[-1] = players[-1][0], [f"{a} {b}".strip() for a, b in both]
        else:
            break
    return players


def _arrangements(keys: list[str], name_at: int, players: list[Row]) -> Iterator[Columns]:
    """Each way in which the headings could stand for the players."""
    after = {key: at for at, key in reversed(list(enumerate(keys))) if at > name_at and key}
    for series in map(str, count(1)), (f"{n:02}" for n in count(1)), iter(ascii_lowercase):
        labels = list(takewhile(after.__contains__, series))[: len(players)]
        if len(labels) < FEWEST_PLAYERS:
            continue
        columns = dict(zip(labels, _widened([after[label] for label in labels]), strict=True))
        yield list(columns.values())
        # The rows may have been sorted by rank, and still have their own numbers.
        for at in range(min(after[labels[0]], MOST_LEADING_COLUMNS)):
            own = [heading_key(_cell(row, at)) for _, row in players[: len(labels)]]
            if set(own) == set(labels):
                yield [columns[label] for label in own]
        return
    names = [_cell(row, name_at) for _, row in players]
    headed = list(takewhile(after.__contains__, map(heading_key, names)))
    # Past the grid there may be a remark, or the title of the next one.
    size = max((n for n, (_, row) in enumerate(players, 1) if any(row[name_at + 1 :])), default=0)
    if len(headed) >= max(size, FEWEST_PLAYERS):
        yield _widened([after[name] for name in headed])
        return
    for start in range(name_at + 1, min(len(keys), MOST_LEADING_COLUMNS)):
        short = list(zip(keys[start:], names[: size + 1], strict=False))
        fitting = [key != "" and key[0] in heading_key(name) for key, name in short]
        if len(short) > size and not fitting[-1]:
            fitting.pop()
        if len(fitting) >= max(size, FEWEST_PLAYERS) and 3 * sum(fitting) > 2 * len(fitting):
            yield _widened(list(range(start, start + len(fitting))))  # ARS for Arsenal


def _widened(positions: list[int]) -> Columns:
    """An opponent may have two cells, for two games or for the two numbers of a score."""
    width = min(3, *(second - first for first, second in pairwise(sorted(positions))))
    return [range(at, at + width) for at in positions]


def _holds_results(grid: Grid) -> bool:
    """Whether most cells that are filled look like results."""
    others = [cell for at, row in enumerate(grid.cells) for cell in row[:at] + row[at + 1 :]]
    results = sum(bool(RESULT.search(cell)) for cell in others)
    return results > sum(bool(WORD.search(cell) and not RESULT.search(cell)) for cell in others)
