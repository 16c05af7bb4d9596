"""How a score is written, in a command or a file, and which results a league accepts."""

import re
from typing import Literal, NamedTuple

from bot.rules.errors import Refusal
from bot.rules.game import DRAW, WIN, Score, Side
from bot.rules.ratings.definitions import Results, score_key
from bot.rules.written_numbers import parse_number, plain_text

LONGEST_SCORE = 100  # characters
LARGEST_SCORE = 10**12  # pinball runs to billions

_SIDE = r"(\d[\d.,]*(?: 1/2)?|1/2)"
_PAIR = re.compile(
    rf"'?{_SIDE}(?: ?(?:--?|[:x×/ー対]|to|vs?) ?| (?!1/2)){_SIDE}"
    r"(?: ?\(?(?:a\.?e\.?t\.?|et|ot|n\.?v\.?)\)?)?"  # after extra time
    # The score at half time, the sets or periods, or a tiebreak's points.
    r"(?: ?\((?:(?:ht )?(\d+) ?[-:] ?(\d+)|\d+[-:]\d+(?:[,; ]+\d+[-:]\d+)+|\d\d?)\))?"
)
_WITH_DRAWS = re.compile(r"(\d) ?- ?(\d) ?- ?(\d)")  # games won, lost and drawn
_SET = r"\[?(\d{1,3})[-:/](\d{1,3})\]?(?: ?\(\d+(?:[-:]\d+)?\))?"  # with a tiebreak's points
_SETS = re.compile(rf"{_SET}(?:[,;/ ]+{_SET})+(?: \(\d+[-:]\d+\))?")
_MARGIN = re.compile(r"([bw]) ?\+ ?(?:(\d[\d.,]*(?: 1/2)?|1/2)|r|res|resign|t|time)?")
_RETIRED = re.compile(
    r"(?:\d[\d\W]*)?\(?(?:ret|retd|ret'd|rtd|retired|aufg|aufgabe|ab|abandon|rit|opgave)\.?\)?"
    r"|\d[\d\W]*[-:][\d\W]*(?:def|default)\.?"
)


class WrittenScore(NamedTuple):
    """`score` is in the order written. A margin in Go is the winner's, whose colour is its form."""

    score: Score | None
    form: Literal["pair", "sets", "retired", "black", "white"] = "pair"


def read_score(written: str) -> WrittenScore | None:
    """Reads 3-1, 2½:1½, 2-0-1, 6-4 3-6 [10-7], 4-6 2-1 ret. and B+3.5."""
    if len(written) > LONGEST_SCORE:
        return None
    text = plain_text(re.sub("[⁰¹²³⁴-⁹]", "", written))  # a tiebreak's points, raised
    if games := _WITH_DRAWS.fullmatch(text):
        return WrittenScore((float(games[1]), float(games[2])))
    if pair := _PAIR.fullmatch(text):
        first, second = parse_number(pair[1]), parse_number(pair[2])
        if first is None or second is None:
            return None
        # More in brackets than at the end is a shoot-out, not the half-time score.
        is_shoot_out = int(pair[3] or 0) > first or int(pair[4] or 0) > second
        is_tiebreak = {first, second} == {7, 6}
        return None if is_shoot_out and not is_tiebreak else WrittenScore((first, second))
    if margin := _MARGIN.fullmatch(text):
        points = parse_number(margin[2] or "")
        score = (points, 0.0) if points else None
        return WrittenScore(score, "black" if margin[1] == "b" else "white")
    if _RETIRED.fullmatch(text):
        return WrittenScore(None, "retired")
    return _sets_won(text) if _SETS.fullmatch(text) else None


def drawn_games_in(written: str) -> int:
    """The last number of a score such as 1-1-1. Any other has no drawn games."""
    games = _WITH_DRAWS.fullmatch(plain_text(written[:LONGEST_SCORE]))
    return int(games[3]) if games else 0


def write_score(own: Side, other: Side) -> str:
    """Like 3-1, or 1-1-1 with a drawn game. Empty if there is no score."""
    if own.score is None or other.score is None:
        return ""
    drawn = f"-{own.drawn_games}" if own.drawn_games else ""
    return f"{own.score:.13g}-{other.score:.13g}{drawn}"


def _sets_won(text: str) -> WrittenScore | None:
    """6-4 3-6 7-6(5) is 2-1. Level sets mean that these are not set scores."""
    played = re.sub(r"([,; ]+0[-:]0)+$", "", text)  # 0-0 may fill a set that was not needed
    margins = [int(first) - int(second) for first, second in re.findall(_SET, played)]
    is_level = sum(margin > 0 for margin in margins) * 2 == len(margins)
    if is_level and (decider := re.search(r" \((\d+)[-:](\d+)\)$", text)):
        return _sets_won(f"{text[: decider.start()]} [{decider[1]}-{decider[2]}]")
    won, lost = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
    return WrittenScore((float(won), float(lost)), "sets") if all(margins) and won != lost else None


def parse_score(text: str, outcome: float) -> Score | None:
    """Reads a score typed in either order, and gives the reporter's number first.

    A retirement or a resignation has no score.
    """
    written = read_score(text)
    if written is None:
        raise Refusal(
            f'I can\'t read "{text}" as a score. Write it like 3-1, or as sets: 11-7 9-11 11-3.'
        )
    if written.score is None:
        if outcome == DRAW:
            raise Refusal(f'"{text}" means that somebody won. Choose win or loss.')
        return None
    low, high = sorted(written.score)
    return (high, low) if outcome == WIN else (low, high)


def parse_scores(text: str, count: int) -> list[float]:
    """Reads the scores of several sides, like "52, 40, -3" or "52-40-31"."""
    # A dash that begins a number is its minus sign. Any other separates two numbers.
    signed = re.sub(r"(?<![^\s,:;/])[-–](?=\d)", "−", text.strip())
    # A comma may be part of a number, so it separates only where nothing else does.
    parts = re.split(r",?[\s:;/–-]+", signed)
    parts = parts if len(parts) == count else re.split(r"[\s:;/–,-]+", signed)
    scores = [number for part in parts if (number := parse_number(part)) is not None]
    if not len(scores) == len(parts) == count:
        raise Refusal(
            f'I can\'t read "{text}" as {count} scores. Give one for each side that finished, '
            "in the same order, like 52, 40, 31."
        )
    return scores


def check_result(results: Results, outcome: float, score: Score | None) -> None:
    allowed = f" Allowed scores: {', '.join(results.scores)}." if results.scores else ""
    if outcome == DRAW and not results.draws:
        raise Refusal(f"This league has no draws.{allowed}")
    if score is None:
        if results.scores:
            raise Refusal(f"This league needs the score.{allowed}")
        return
    if max(score) > LARGEST_SCORE:
        raise Refusal(f"A score can be at most {LARGEST_SCORE:,}.")
    if not results.scores and (outcome == DRAW) == (score[0] == score[1]):
        return  # as in nearly every row of a large file
    key = score_key(score)
    if outcome != DRAW and score[0] == score[1]:
        raise Refusal(f"{key} is a level score, so nobody won. Check the score and the result.")
    if outcome == DRAW and score[0] != score[1]:
        raise Refusal(f"{key} is not a level score, so it is no draw. Choose win or loss.")
    if results.scores and key not in results.scores:
        raise Refusal(f"{key} is not a score in this league.{allowed}")
