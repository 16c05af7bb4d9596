"""Scores in one cell or two, including those that a spreadsheet took for a date or a time."""

import re

from bot.files.options import ReadOptions
from bot.files.problems import BadRow, quote
from bot.files.spelled_dates import MONTHS, parse_date
from bot.rules.errors import Refusal
from bot.rules.game import Score
from bot.rules.scores import LONGEST_SCORE, WrittenScore, drawn_games_in, read_score
from bot.rules.written_numbers import parse_number, plain_text

NOT_PLAYED = re.compile(
    r"[-?*:_. ]*|vs?\.?|n/?a|#n/a|nan|null|none|tb[acd]|pp?d?|p ?- ?p|x ?[-:] ?x|postponed"
    r"|cancell?ed|abandoned|void|unplayed|not played|scheduled|pending|upcoming|unk"
    r"|abgesagt|verlegt|reporté|annulé|aplazado|adiado|rinviata|afgelast|中止|延期"
)
FORFEIT = re.compile(
    r"(\d ?- ?\d )?\(?(w[/.]?o\.?|walk ?over|forfeit(ed)?|ff|default|no[ -]?show|bye|dq"
    r"|kampflos|forfait|不戦[勝敗])\)?"
    r"|[+-] ?[/:] ?[+-]|\+ ?- ?-|- ?- ?\+|[01][fk]? ?- ?[01] ?(ff?|k)|[01][fk]|def\.?"
    r"|-1 ?[-:] ?(\d+|-1)|\d+ ?[-:] ?-1"  # as bracket sites write it
)
AS_TIME = re.compile(r"(\d{1,3}):(\d\d)(?::00)?( am)?")
AS_MONTH_AND_YEAR = re.compile(r"([a-z]{3,4})[- ](00|[3-9]\d)")


def is_unplayed(cell: str) -> bool:
    return bool(NOT_PLAYED.fullmatch(plain_text(cell)))


def is_forfeit(cell: str) -> bool:
    return bool(FORFEIT.fullmatch(plain_text(cell))) and not is_unplayed(cell)


def two_cell_score(first: str, second: str, decimal_mark: str) -> Score | None:
    if is_unplayed(first) and is_unplayed(second):
        return None
    if not first or not second:
        raise BadRow("One of the two scores is missing.")
    return _side(first, decimal_mark), _side(second, decimal_mark)


def _side(cell: str, decimal_mark: str) -> float:
    value = parse_number(cell, decimal_mark)
    if value is None or value < 0:
        raise BadRow(f"{quote(cell)} is not a score. Write a number, 0 or more.")
    return value


def one_cell_score(cell: str, options: ReadOptions, line: int) -> WrittenScore | None:
    """The score in a cell, or None if it holds something else."""
    text = plain_text(cell)
    if len(text) > LONGEST_SCORE or text == "1/2":
        return None
    if clock := AS_TIME.fullmatch(text):  # 3:1 becomes 03:01:00, and loses nothing
        return WrittenScore((float(int(clock[1]) % 12 if clock[3] else clock[1]), float(clock[2])))
    if written := read_score(cell):
        return written
    score = _undated(cell, options, line)
    return WrittenScore(score) if score else None


def read_drawn_games(cell: str, *scores: str) -> int:
    """From their own column, or else from a score such as 1-1-1."""
    if not cell:
        return max(map(drawn_games_in, scores), default=0)
    if not re.fullmatch(r"[0-9]{1,2}(\.0)?", cell):
        raise BadRow(f"{quote(cell)} is not a number of drawn games.")
    return int(float(cell))


def _undated(cell: str, options: ReadOptions, line: int) -> Score | None:
    text = plain_text(cell)
    with_year = AS_MONTH_AND_YEAR.fullmatch(text)
    date = parse_date(text)
    # Numbers with only spaces or dashes between them are set scores rather than a date.
    is_date = re.search(r"[a-z月]|\d{4}|/.*/|\..*\.", text)
    if date is None or not is_date:
        return None
    if options.score_dates is None:
        raise Refusal(
            f"Line {line}: a spreadsheet has turned the score into the date {quote(cell)}. "
            f"Add {options.spell('score_dates', 'dmy')} if it shows 3-1 as 3 January, "
            f"or {options.spell('score_dates', 'mdy')} if as March 1."
        )
    if with_year and with_year[1] in MONTHS:  # 3-0 becomes March 2000
        return float(MONTHS[with_year[1]]), float(with_year[2])
    day, month = float(date.day), float(date.month)
    if date.can_swap:  # shown in the order that it was typed
        return (day, month) if date.year != 2000 else (max(day, month), 0.0)
    if (date.year, date.day) == (2000, 1):
        return month, 0.0
    # Spreadsheets fall back on another order when theirs gives no date, so 13-5 and 5-13 meet.
    if day > 12 and (options.score_dates == "mdy" or text[0].isalpha()):
        raise BadRow(
            f"The score {quote(text)} was {day:g}-{month:g} or {month:g}-{day:g}. Type it again."
        )
    return (day, month) if options.score_dates == "dmy" else (month, day)
