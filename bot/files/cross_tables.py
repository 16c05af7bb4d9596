"""The games of a round robin's cross-table, as rows of a table."""

import re
from collections.abc import Iterator
from itertools import combinations, permutations

from bot.files.columns import Row
from bot.files.grids import Grid
from bot.files.options import ReadOptions
from bot.files.problems import BadRow, Notes, Problem, quote
from bot.files.scores import is_forfeit, is_unplayed, one_cell_score
from bot.rules.written_numbers import parse_number

COLUMNS = {"player1": "row", "player2": "column", "result": "cell"}
FORFEIT = "w/o"
# One mark for each game, as in "1 ½" or "10".
MARKS = {"1": "1-0", "½": "½-½", "=": "½-½", "0": "0-1", "w": "win", "d": "draw", "l": "loss"}
MARKS |= {"+": FORFEIT, "-": FORFEIT}
ONLY_MARKS = re.compile(r"(?!.*[\d½] ?- ?[\d½])(?:[01½=wdl+-][ ,/.*]*){1,8}")
SIGNS = str.maketrans("–—−○〇◯●△", "---wwwld")
CIRCLE = re.compile("[○〇◯]")
OPPOSITES = {"win": "loss", "loss": "win"}
FOOTNOTE = re.compile(r"\[[a-z]\]|\*+$")


def cross_table_rows(
    grid: Grid, options: ReadOptions, notes: Notes, problems: list[Problem]
) -> Iterator[Row]:
    """Each game's cells, in the order of `COLUMNS`, with the line of its first player."""
    places = range(len(grid.names))
    has_circles = any(CIRCLE.search(cell) for row in grid.cells for cell in row)
    cells = {(a, b): _plain(grid.cells[a][b], has_circles) for a, b in permutations(places, 2)}
    numbers = [cell for cell in cells.values() if re.fullmatch(r"[\d½., ]+", cell)]
    if sum(not ONLY_MARKS.fullmatch(cell) for cell in numbers) > 1:
        notes.add(
            "Each cell was read as that player's score, and the opposite cell as the other's."
        )
        cells = {(a, b): _with_opposite(cell, cells[b, a]) for (a, b), cell in cells.items()}
    games: dict[tuple[int, int], list[str]] = {}
    for (a, b), cell in cells.items():
        try:
            games[a, b] = _games(cell, grid, options, grid.lines[a])
        except BadRow as fault:
            problems.append(Problem(grid.lines[a], f"Against {quote(grid.names[b])}: {fault}"))
    if grid.is_home_and_away or _differ_mostly(games, cells):
        notes.add("Read as a home and away cross-table: each cell is a game of its own.")
    else:
        notes.add("Read as a cross-table: a game that is in both players' rows counts once.")
        for a, b in combinations(places, 2):
            own, other = games.pop((a, b), None), games.pop((b, a), None)
            if own is None or other is None:
                continue
            if not own or other == [FORFEIT]:
                games[b, a] = other
            elif not other or own == [FORFEIT] or own == _turned(other):
                games[a, b] = own
            else:
                problems.append(_disagreement(grid, a, b))
    for (a, b), results in sorted(games.items()):
        for result in results:
            yield grid.lines[a], [grid.names[a], grid.names[b], result]


def _plain(cell: str, has_circles: bool) -> str:
    text = FOOTNOTE.sub("", cell.lower())
    if has_circles:  # a cross is then a loss, not an empty cell
        text = re.sub("[x×✕]", "●", text)
    text = re.sub(r"\b1/2\b|(?<!\d)0?[.,]50?\b", "½", text)
    text = re.sub(r"(?<=\d)[.,]0\b|^[wld] ?(?=\d+ ?[-:] ?\d)", "", text.translate(SIGNS)).strip()
    return "" if is_unplayed(text) or text in ("x", "a") else text


def _with_opposite(cell: str, opposite: str) -> str:
    if re.fullmatch(r"\d+ \d+", cell):  # both numbers, in cells side by side
        return cell.replace(" ", "-")
    is_pair = parse_number(cell) is not None and parse_number(opposite) is not None
    return f"{cell}-{opposite}" if is_pair else cell


def _games(cell: str, grid: Grid, options: ReadOptions, line: int) -> list[str]:
    """The results in a cell, for the player of its row."""
    if not cell:
        return []
    if is_forfeit(cell):
        return [FORFEIT]
    if ONLY_MARKS.fullmatch(cell):
        return [MARKS[mark] for mark in cell if mark in MARKS]
    whole = one_cell_score(cell, options, line)
    is_several = not whole or (whole.form == "sets" and grid.is_home_and_away)
    parts = re.split(r"\s*[,;/]\s*|(?<=\d)\s+(?=\d)", cell) if is_several else [cell]
    written = [one_cell_score(part, options, line) for part in parts]
    scores = [each.score for each in written if each and each.score]
    if len(scores) < len(parts):
        raise BadRow(f"{quote(cell)} is not a result such as 1, ½, 0 or 3-1.")
    return [f"{own:.15g}-{other:.15g}" for own, other in scores]


def _turned(results: list[str]) -> list[str]:
    return [OPPOSITES.get(each) or "-".join(each.split("-")[::-1]) for each in results]


def _disagreement(grid: Grid, a: int, b: int) -> Problem:
    return Problem(
        grid.lines[a],
        f"{quote(grid.names[a])} has {quote(grid.cells[a][b])} against {quote(grid.names[b])}, "
        f"who has {quote(grid.cells[b][a])} on line {grid.lines[b]}. Correct one of the two.",
    )


def _differ_mostly(
    games: dict[tuple[int, int], list[str]], cells: dict[tuple[int, int], str]
) -> bool:
    """Whether the scores in opposite cells are of different games."""
    alike = [
        own in (other, _turned(other))
        for (a, b), own in games.items()
        if own and (other := games.get((b, a))) and not ONLY_MARKS.fullmatch(cells[a, b])
    ]
    return 2 * sum(alike) < len(alike)
