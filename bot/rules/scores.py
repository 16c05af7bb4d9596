"""Which results a league accepts."""

import re
import unicodedata

from bot.rules.errors import Refusal
from bot.rules.game import DRAW, WIN, Score
from bot.rules.ratings.definitions import Results, score_key

_NUMBER = r"(\d{1,6}(?:[.,]5)?)"
_SCORE = re.compile(rf"{_NUMBER}(?:\s*(?:[-‐‑–—−:/x]|to)\s*|\s+){_NUMBER}", re.IGNORECASE)


def parse_score(text: str, outcome: float) -> Score:
    """Reads a score typed in either order, and gives the reporter's number first."""
    halves = re.sub(r"(\d*)½", lambda found: f"{found[1] or 0}.5", text)
    halves = re.sub(r"^\s*1/2\s*[-–:]\s*1/2\s*$", "0.5-0.5", halves)
    found = _SCORE.fullmatch(unicodedata.normalize("NFKC", halves).strip())
    if not found:
        raise Refusal(f'I can\'t read "{text}" as a score. Write it like 3-1.')
    low, high = sorted(float(number.replace(",", ".")) for number in found.groups())
    return (high, low) if outcome == WIN else (low, high)


def check_result(results: Results, outcome: float, score: Score | None) -> None:
    allowed = f" Allowed scores: {', '.join(results.scores)}." if results.scores else ""
    if outcome == DRAW and not results.draws:
        raise Refusal(f"This league has no draws.{allowed}")
    if score is None:
        if results.scores:
            raise Refusal(f"This league needs the score.{allowed}")
        return
    key = score_key(score)
    if outcome != DRAW and score[0] == score[1]:
        raise Refusal(f"{key} is a level score, so nobody won. Check the score and the result.")
    if outcome == DRAW and score[0] != score[1]:
        raise Refusal(f"{key} is not a level score, so it is no draw. Choose win or loss.")
    if results.scores and key not in results.scores:
        raise Refusal(f"{key} is not a score in this league.{allowed}")
