"""Scores in one cell or two, including those that a spreadsheet took for a date or a time."""

import re

from bot.files.options import ReadOptions
from bot.files.problems import BadRow, quote
from bot.files.spelled_dates import MONTHS, parse_date
from bot.rules.game import Score
from bot.rules.written_numbers import parse_number, plain_text

NOT_PLAYED = re.compile(
    r"[-?*:_. ]*|vs?\.?|n/?a|#n/a|nan|null|none|tb[acd]|pp?d?|p ?- ?p|x ?[-:] ?x|postponed"
    r"|cancell?ed|abandoned|void|unplayed|not played|scheduled|pending|upcoming"
)
FORFEIT = re.compile(
    r"(\d ?- ?\d )?\(?(w[/.]?o\.?|walk ?over|forfeit(ed)?|ff|default|no[ -]?show|bye|kampflos)\)?"
    r"|[+-] ?[/:] ?[+-]|\+ ?- ?-|- ?- ?\+|[01]f? ?- ?[01] ?ff?"
)
SIDE = r"(\d[\d.,]*(?: 1/2)?|1/2)"
PAIR = re.compile(
    rf"'?{SIDE} ?(?:--?|[:x/]|to|vs?) ?{SIDE}"
    r"(?: ?\(?(?:a\.?e\.?t\.?|et|ot|n\.?v\.?)\)?)?"  # after extra time
    r"(?: ?\((?:ht )?(\d+) ?[-:] ?(\d+)\))?"  # at half time
)
SET = r"(\d{1,2})[-:](\d{1,2})(?: ?\(\d+\))?"  # with the tiebreak's points
SETS = re.compile(rf"{SET}(?:[,;/ ]+{SET})+")
AS_TIME = re.compile(r"(\d{1,3}):(\d\d)(?::00)?( am)?")
AS_MONTH_AND_YEAR = re.compile(r"([a-z]{3,4})[- ](00|[3-9]\d)")
LONGEST_SCORE = 60


class DatedScore(Exception):
    """A score that became a date, with no option to say how to turn it back."""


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


def one_cell_score(cell: str, options: ReadOptions) -> Score | None:
    """The score in a cell, or None if it holds something else."""
    text = plain_text(cell)
    if len(text) > LONGEST_SCORE or text == "1/2":
        return None
    if clock := AS_TIME.fullmatch(text):  # 3:1 becomes 03:01:00, and loses nothing
        return float(int(clock[1]) % 12 if clock[3] else clock[1]), float(clock[2])
    if pair := PAIR.fullmatch(text):
        first, second = parse_number(pair[1]), parse_number(pair[2])
        if first is None or second is None:
            return None
        # More in brackets than at the end is a shoot-out, not the half-time score.
        return (
            (first, second) if int(pair[3] or 0) <= first and int(pair[4] or 0) <= second else None
        )
    return _undated(text, options)


def sets_won(cell: str) -> Score | None:
    """6-4 3-6 7-6(5) is 2-1. Level sets mean that these are not set scores."""
    text = plain_text(cell)
    if len(text) > LONGEST_SCORE or not SETS.fullmatch(text):
        return None
    margins = [int(first) - int(second) for first, second in re.findall(SET, text)]
    won, lost = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
    return (float(won), float(lost)) if all(margins) and won != lost else None


def _undated(text: str, options: ReadOptions) -> Score | None:
    with_year = AS_MONTH_AND_YEAR.fullmatch(text)
    date = parse_date(text)
    # Numbers with only spaces or dashes between them are set scores rather than a date.
    is_date = re.search(r"[a-z月]|\d{4}|/.*/|\..*\.", text)
    if date is None or not is_date:
        return None
    if options.score_dates is None:
        raise DatedScore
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
