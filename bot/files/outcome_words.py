"""The words that files use for a win, a draw, a loss and a game not played."""

import re

from bot.files.headings import SENTE_AND_GOTE, WHITE_AND_BLACK, heading_key
from bot.files.input_table import Table
from bot.files.partners import side_word
from bot.files.problems import BadRow, quote
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.written_numbers import plain_text

EXPORTED = {"win": WIN, "draw": DRAW, "loss": LOSS}
WORDS = {
    word: outcome
    for outcome, words in (
        (WIN, "w win won 1 1.0 h home homewin white whitewins player1 p1 team1 first iwon"),
        (WIN, "sieg victoire victoria vitória vittoria winst 勝 勝ち ○ 〇 ◯"),
        (WIN, "gewonnen gagné ganado ganhou vinto vinta 勝利"),
        (LOSS, "verloren perdu perdido perdeu perso persa 敗北"),
        (DRAW, "nul empate pareggio patta remise gelijk gelijkspel 分 △"),
        (LOSS, "niederlage défaite derrota sconfitta verlies 負 負け 敗 ●"),
        (DRAW, "d draw drawn drew tie tied t x = 0.5 0,5 .5 1/2 remis unentschieden 引き分け"),
        (LOSS, "l loss lost lose 2 away awaywin black blackwins player2 p2 team2 second ilost"),
    )
    for word in words.split()
}
CALLED_OFF = ("postponed", "cancel", "abandoned", "void", "unplayed", "not played")
NOT_HELD = (*CALLED_OFF, "cancelled", "canceled", "scheduled")
STOPPED = ("retired", "ret", "ret.", "awarded", "disqualified")
YES = ("true", "yes", "y", "1", "x", "draw")
NO = ("", "false", "no", "n", "0", "-")


def colour_under(heading: str) -> str | None:
    """The colour of the player under a heading, if it says."""
    side = re.sub("player|name|team|id$", "", heading)
    if side in dict(WHITE_AND_BLACK):
        return "white"
    return "black" if side in dict(SENTE_AND_GOTE) else None


def column_words(table: Table, role: str) -> dict[str, float]:
    """What the words in a column mean. Some depend on the company that they keep."""
    plain = {cell: plain_text(cell).replace(" ", "") for cell in set(table.column(role))}
    used, words = set(plain.values()), dict(WORDS)
    if "2" in used and "0" in used:  # 1, 0, 2 as on a pools coupon, or 2, 1, 0 as points?
        del words["1"], words["2"]
    elif role != "winner" and "-1" not in used:
        words |= {"0": LOSS, "0.0": LOSS}
    if role == "score" and set(filter(str.isdigit, used)) - {"0", "1"}:  # one side's points
        words = {word: outcome for word, outcome in words.items() if not word.isdigit()}
    a_is_first = "b" in used or table.columns.get("player2", "").lower().endswith("b")
    words |= {"a": WIN, "b": LOSS} if a_is_first else {"a": LOSS}  # otherwise A is for away
    if not used.isdisjoint("○〇◯"):  # beside a circle, a cross is a loss
        words |= dict.fromkeys("x×✕", LOSS)
    for side, outcome in ("player1", WIN), ("player2", LOSS):  # as in "Schwarz" or "後手"
        heading = plain_text(table.columns.get(side, "")).replace(" ", "")
        if heading:
            words.setdefault(heading, outcome)
        if "+" in heading:  # of partners, as in "Red 1 + Red 2"
            words.setdefault(side_word(heading_key(heading.partition("+")[0])), outcome)
    return {cell: words[word] for cell, word in plain.items() if word in words}


def is_yes(cell: str) -> bool:
    if cell.lower() not in YES + NO:
        raise BadRow(f"{quote(cell)} in the draw column is neither yes nor no.")
    return cell.lower() in YES
