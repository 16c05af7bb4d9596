"""Who won a row's game, from whichever of the score, result and winner columns it has."""

import re
from functools import cache
from typing import NamedTuple

from bot.files.headings import FORFEITED, heading_key
from bot.files.hints import spelled_layout
from bot.files.input_table import Table
from bot.files.names import name_key
from bot.files.numbers import decimal_mark
from bot.files.options import ReadOptions
from bot.files.outcome_words import (
    CALLED_OFF,
    EXPORTED,
    NOT_HELD,
    STOPPED,
    YES,
    colour_under,
    column_words,
    is_yes,
)
from bot.files.problems import BadRow, quote
from bot.files.scores import is_forfeit, is_unplayed, one_cell_score, two_cell_score
from bot.files.sets import SEPARATOR
from bot.rules.game import DRAW, LOSS, WIN, Score
from bot.rules.once import once
from bot.rules.scores import WrittenScore, read_score

Played = tuple[float, Score | None]  # the outcome for the first player, and the score

MINUS_ONE = re.compile(r"[-−–]1(\.0)?")
NO_GAME = "A bye or a forfeit is not a played game, so it was skipped."


class Cells(NamedTuple):
    score1: str
    score2: str
    score: str
    result: str
    winner: str
    draw: str
    status: str
    sets: str


class Outcomes:
    def __init__(self, table: Table, options: ReadOptions) -> None:
        self._options = options
        self._notes = table.notes
        self._table = table
        self._is_forfeit = cache(is_forfeit)
        first_side = heading_key(table.columns.get("player1", ""))
        self._first_colour = colour_under(first_side)
        self._says_forfeited = heading_key(table.columns.get("status", "")) in FORFEITED
        # In an export, every name is a player's.
        self._is_export = all(table.columns.get(role) == role for role in ("result", "edition"))
        self._winner_is_first = "loser" in table.layout
        # Files repeat a few scores and names endlessly, so each is worked out once.
        self._key = cache(name_key)
        self._is_unplayed = cache(is_unplayed)
        self._written: dict[str, WrittenScore | None] = {}
        mark = decimal_mark(table.cells("score1", "score2"), options)
        self._two_cells = cache(lambda first, second: two_cell_score(first, second, mark))
        self._words = {role: column_words(table, role) for role in ("score", "result", "winner")}
        self._known: dict[tuple[str, ...], Played | None] = {}

    def read(self, line: int, first: str, second: str, values: tuple[str, ...]) -> Played | None:
        """What `values`, in the order of `Cells`, say. None for a game not played."""
        if "bye" in (self._key(first), self._key(second)) and not self._is_export:
            self._notes.add(NO_GAME, line)
            return None
        if values in self._known:
            return self._known[values]
        cells = Cells(*values)
        is_forfeit = self._shows_forfeit(cells, first, second)
        played = None if is_forfeit else self._read(line, first, second, cells)
        if is_forfeit or (self._first_colour == "white" and played == (DRAW, (0, 0))):
            self._notes.add(NO_GAME, line)
            return None
        if not self._winner_is_first and not any(values[2:]):  # no names or notes are involved
            self._known[values] = played
        return played

    def can_read(self, role: str, cell: str, line: int, first: str, second: str) -> bool:
        """Whether a cell holds anything that its column could mean."""
        try:
            if role == "draw":
                is_yes(cell)
            elif role == "sets":
                self._sets_won(cell, line, first, second)
            elif role == "winner" or not self._score_in(cell, line):
                self._claim(role, cell, first, second)
        except BadRow:
            return False
        return True

    def _shows_forfeit(self, cells: Cells, first: str, second: str) -> bool:
        if MINUS_ONE.fullmatch(cells.score1) or MINUS_ONE.fullmatch(cells.score2):
            return True
        if self._says_forfeited and cells.status.lower() in YES:
            return True
        said = *cells[:4], cells.status, *cells.sets.split(SEPARATOR)
        return any(self._is_forfeit(cell) and cell not in (first, second) for cell in said if cell)

    def _read(self, line: int, first: str, second: str, cells: Cells) -> Played | None:
        if cells.status.lower() in NOT_HELD:
            return None
        written, claims = self._scores_and_words(line, first, second, cells)
        if cells.draw and is_yes(cells.draw):
            claims.append(DRAW)
        if cells.winner and not self._winner_is_first:
            claims += self._claim("winner", cells.winner, first, second)
        if special := next((each for each in written if each.form not in ("pair", "sets")), None):
            return self._without_a_final_score(special, claims, line)
        if any(each.form == "sets" for each in written[:1]):
            self._notes.add("Set scores were read as sets won.", line)
        scores = [each.score for each in written if each.score]
        score = scores[0] if scores else None
        claims += map(_outcome_of, scores[1:])
        if self._winner_is_first:
            if LOSS in claims:
                raise BadRow("The result says that the winner lost.")
            score = self._winners_score(score, cells, line)
            if not claims and not score:
                return None if _says_called_off(cells) else (WIN, None)
        is_turned = score and score[0] > score[1] and not cells.score1 and set(claims) == {LOSS}
        if score and is_turned and self._has_higher_first:
            self._notes.add("Scores give the higher number first, so it went to the winner.", line)
            score = score[1], score[0]
        return _agreed(score, claims)

    def _scores_and_words(
        self, line: int, first: str, second: str, cells: Cells
    ) -> tuple[list[WrittenScore], list[float]]:
        """A row's scores, the best first, and the outcomes that its words stand for."""
        written, claims = [], []
        if cells.status.lower() in STOPPED:
            written.append(WrittenScore(None, "retired"))
        elif score := self._two_cells(cells.score1, cells.score2):
            written.append(WrittenScore(score))
        for role, cell in (("score", cells.score), ("result", cells.result)):
            if cell and (found := self._score_in(cell, line)):
                written.append(self._from_first_side(role, found))
            elif cell:
                claims += self._claim(role, cell, first, second)
        if cells.sets:
            sets = self._sets_won(cells.sets, line, first, second)
            if sets.form == "retired" or (sets.score and not written):
                written.append(self._from_first_side("set1", sets))
        return written, claims

    def _without_a_final_score(
        self, written: WrittenScore, claims: list[float], line: int
    ) -> Played | None:
        """A retirement, or a colour's win in Go."""
        if self._winner_is_first:
            claims.append(WIN)
        if written.form == "retired":
            self._notes.add("A retirement counts for its winner, without a score.", line)
        elif self._first_colour:
            claims.append(WIN if written.form == self._first_colour else LOSS)
        if not claims:
            raise BadRow("This score doesn't say which player won. Add a winner column.")
        margin = written.score
        return _agreed(margin and (margin if claims[0] == WIN else (0.0, margin[0])), claims)

    def _from_first_side(self, role: str, written: WrittenScore) -> WrittenScore:
        """Under Away, Score, Home the first number is that of the second player."""
        table, layout, score = self._table, self._table.layout, written.score
        if layout.get("player2", 0) >= layout.get("player1", 0) or self._options.columns:
            return written
        if not score or role not in layout or written.form not in ("pair", "sets"):
            return written
        is_between = layout["player2"] < layout[role] < layout["player1"]
        heading = table.columns["player2" if is_between else "player1"]
        self._notes.add(
            f"The first number of a score was given to {quote(heading)}. If that is wrong, add "
            f"{self._options.spell('columns', self._other_way(is_between))}."
        )
        return written._replace(score=(score[1], score[0])) if is_between else written

    def _other_way(self, is_between: bool) -> str:
        """The columns that give a score's first number to the other player."""
        layout = self._table.layout
        swapped = {"player1": layout["player2"], "player2": layout["player1"]}
        return spelled_layout(layout if is_between else layout | swapped)

    @once
    def _has_higher_first(self) -> bool:
        """Whether scores are written from the winner's side, wherever the winner stands."""
        cells = [cell for cell in self._table.column("score") if cell]
        written = filter(None, map(read_score, set(cells)))
        scores = [each.score for each in written if each.score]
        return len(cells) > 1 and all(first >= second for first, second in scores)

    def _score_in(self, cell: str, line: int) -> WrittenScore | None:
        if cell not in self._written:
            self._written[cell] = one_cell_score(cell, self._options, line)
        return self._written[cell]

    def _sets_won(self, sets: str, line: int, first: str, second: str) -> WrittenScore:
        """Each set is a score, or the name of its winner."""
        outcomes = []
        for cell in sets.split(SEPARATOR):
            written = self._score_in(cell, line)
            if written and written.form == "retired":
                return written
            if not written:
                outcomes += self._claim("score", cell, first, second)
            elif written.score and any(written.score):
                outcomes.append(_outcome_of(written.score))
        score = float(outcomes.count(WIN)), float(outcomes.count(LOSS))
        return WrittenScore(score if outcomes else None, "sets")

    def _claim(self, role: str, cell: str, first: str, second: str) -> list[float]:
        """The outcome that a word or a name stands for; none if it says "not played"."""
        if role == "result" and cell in EXPORTED:  # even if a player is called "win"
            return [EXPORTED[cell]]
        key = self._key(cell)
        word = self._words[role].get(cell)
        if key in (self._key(first), self._key(second)):
            named = WIN if key == self._key(first) else LOSS
            if role != "winner" and word not in (None, named):
                raise BadRow(f"{quote(cell)} could be a name or a result. Write win, loss or draw.")
            return [named]
        if word is not None:
            return [word]
        if self._is_unplayed(cell):
            return []
        if role == "winner":
            raise BadRow(f"The winner {quote(cell)} is neither {quote(first)} nor {quote(second)}.")
        raise BadRow(f"{quote(cell)} is not a score such as 3-1, nor win, loss or draw.")

    def _winners_score(self, score: Score | None, cells: Cells, line: int) -> Score | None:
        if score is None or score[0] > score[1]:
            return score
        if score[0] == score[1]:
            self._notes.add("A level score under winner and loser was read as a draw.", line)
            return score
        if cells.score1:
            raise BadRow(f"The winner has the lower score, {score[0]:g}-{score[1]:g}.")
        self._notes.add("The score was turned round to give the winner the higher one.", line)
        return score[1], score[0]


def _says_called_off(cells: Cells) -> bool:
    """Beside a winner and a loser, an empty score or N/A means only that it was not kept."""
    return any(word in cell.lower() for cell in cells[:4] for word in CALLED_OFF)


def _outcome_of(score: Score) -> float:
    return WIN if score[0] > score[1] else LOSS if score[0] < score[1] else DRAW


def _agreed(score: Score | None, claims: list[float]) -> Played | None:
    if score is None and not claims:
        return None
    outcome = _outcome_of(score) if score else claims[0]
    if claims and set(claims) != {outcome}:
        if score:
            raise BadRow(f"The score {score[0]:g}-{score[1]:g} disagrees with the result given.")
        raise BadRow("The result and the winner disagree.")
    return outcome, score
