"""What a game counts for, as a line of its card."""

from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import CountsFor
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.edition import Status
from bot.rules.competitions.fixtures import Fixture
from bot.views import text
from bot.views.competitions.wording import named
from bot.views.tables.points import paid_line


def counts_for_line(info: LeagueInfo, counts: CountsFor | None) -> str:
    if counts is None:
        return ""
    purpose = _purpose(info, counts) if counts.could_be_fixture else ""
    paid = paid_line(info, counts.paid) if counts.paid else ""
    return f"{purpose}\n{paid}".strip()


def one_game_note(wins_needed: int) -> str:
    return (
        f"This is **one game** of a tie that takes {wins_needed} wins, whatever its score: "
        "report each game by itself."
    )


def _purpose(info: LeagueInfo, counts: CountsFor) -> str:
    if counts.edition is None:
        line = "An independent game."
    elif counts.edition.status is Status.CANCELLED:
        line = f"An independent game, as {named(counts.edition)} was cancelled."
    else:
        in_round = f", {counts.round_name}" if counts.round_name else ""
        line = f"Counts for {named(counts.edition)}{in_round}."
    if counts.one_game_of:
        line += f" {one_game_note(counts.one_game_of)}"
    if counts.tie:
        line += _tie_score(info, counts.tie)
    if counts.points:
        winner, points = counts.points
        amount = format_points(points, signed=True)
        line += f" Ranking points: {amount} for {text.name(info, winner)}."
    return line


def _tie_score(info: LeagueInfo, tie: Fixture) -> str:
    again = " A draw decides nothing: play again." if tie.games[-1].duel.winner is None else ""
    if tie.wins_needed == 1 or tie.is_whole:
        return again
    tally = ", ".join(f"{text.name(info, player)} {tie.wins(player)}" for player in tie.players)
    return f" {tally}; first to {tie.wins_needed}.{again}"
