"""Who moved you, and why."""

from decimal import Decimal
from typing import NamedTuple

from bot.queries.base import LeagueInfo
from bot.queries.ratings.movement import Correction, Movement, OpponentEffect
from bot.queries.ratings.player import Profile
from bot.rules.numbers import round_half_up
from bot.store import audit
from bot.views import text
from bot.views.log import log_detail
from bot.views.message import Message, dotted
from bot.views.ratings.frame import framed
from bot.views.ratings.systems import wording

MOST_OPPONENTS = 8
ROOM = 4000  # of the 4,096 characters that Discord allows

_CAUSES = {
    "result edit": "Correction",
    "result void": "Correction, voided",
    "result restore": "Correction, restored",
    "player rating": "Rating set by an organizer",
    "league rules": "The rules changed",
    "player link": "Players merged",
    "player unlink": "Merge undone",
    "league import": "Import",
    "undo import": "Import undone",
}


class Move(NamedTuple):
    words: str  # they follow the opponent's name, if there is one
    amount: float | Decimal
    line: audit.AuditLine | None = None
    opponent: int | None = None


class Account(NamedTuple):
    """A rating then and now, with moves that add up as they are shown."""

    then: Decimal
    now: Decimal
    decimals: int
    moves: list[Move]


def account_of(info: LeagueInfo, movement: Movement, subject: str, whom: str) -> Account:
    """`subject` and `whom` both name the player, as "they" and "them" do."""
    decimals = max(info.rules.rating.decimals, 1)
    then = round_half_up(movement.rating_then, decimals)
    now = round_half_up(movement.rating_now, decimals)
    moves = [*map(_correction, movement.corrections), *_opponents(movement, subject, whom)]
    amounts = text.adding_up([float(each.amount) for each in moves], now - then, decimals)
    shown = [each._replace(amount=amount) for each, amount in zip(moves, amounts, strict=True)]
    return Account(then, now, decimals, [each for each in shown if each.amount])


def why_tab(profile: Profile, movement: Movement, is_own: bool = True) -> Message:
    info, system = profile.info, profile.info.rules.rating
    you = "you" if is_own else text.name(info, profile.player, 20)
    then, now, decimals, moves = account_of(info, movement, you, you)
    listed = [_listed(info, each, decimals) for each in moves]
    opening = _opening(info, movement, decimals)
    shown = text.rating(movement.rating_now, decimals, movement.is_provisional)
    total = f"In all **{text.signed(now - then, decimals)}**, so now **{shown}**."
    closing = ["", total] if moves else ["Nothing has moved it since."]
    if note := wording(system).movement_note:
        closing.append(text.aside(note))

    # The details share the room that is left, and escaping can double them.
    room = ROOM - len("\n".join([*opening, *listed, *closing]).encode("utf-16-le")) // 2
    width = min(room // 2 // max(len(movement.corrections), 1) - 4, 300)
    lines = [*opening, ""]
    for move, words in zip(moves, listed, strict=True):
        lines += [words, _details(info, move.line, width)] if move.line else [words]
    return framed(profile, "why", [*lines, *closing])


def _listed(info: LeagueInfo, move: Move, decimals: int) -> str:
    who = "" if move.opponent is None else f"{text.bold(info, move.opponent)}, "
    return f"{who}{move.words}: **{text.signed(move.amount, decimals)}**"


def _opening(info: LeagueInfo, movement: Movement, decimals: int) -> list[str]:
    last = movement.last_game
    then = text.rating(movement.rating_then, decimals, movement.is_provisional)
    if last is None:
        source = "Carried over from last season" if movement.is_carried else "Starting rating"
        return [f"{source}: **{then}**"]
    lines = [
        f"Last match, #{last.id}: {text.sentence(info, last)}.",
        f"Rating after it: **{then}**",
    ]
    if round_half_up(movement.regrouping, decimals):
        lines.append(
            text.aside(
                f"That includes {text.signed(movement.regrouping, decimals)} because it regrouped "
                "earlier games: games close together are rated from the same rating."
            )
        )
    return lines


def _correction(correction: Correction) -> Move:
    amount, line = correction.amount, correction.line
    if line is None:
        return Move("Earlier corrections and late entries", amount)
    return Move(_CAUSES.get(line.action, "Result entered"), amount, line)


def _details(info: LeagueInfo, line: audit.AuditLine, width: int) -> str:
    reason = text.clip(line.reason, width // 3) if line.reason else ""
    detail = text.clip(log_detail(info, line.action, line.params), width - len(reason))
    return text.aside(text.one_line(dotted(detail, reason) or line.action, width + 3))


def _opponents(movement: Movement, subject: str, whom: str) -> list[Move]:
    effects = movement.opponents
    if all(abs(effect.amount) < 0.001 and not effect.corrected for effect in effects):
        return []
    moves = [
        Move(f"{_relation(each, subject, whom)}, {_cause(each)}", each.amount, None, each.opponent)
        for each in effects[:MOST_OPPONENTS]
    ]
    if rest := effects[MOST_OPPONENTS:]:
        others = text.count(len(rest), "other opponent")
        moves.append(Move(others, sum(each.amount for each in rest)))
    return moves


def _relation(effect: OpponentEffect, subject: str, whom: str) -> str:
    record = effect.against
    if record.wins == record.played:
        return f"whom {subject} beat"
    if record.losses == record.played:
        return f"who beat {whom}"
    if record.draws == record.played:
        return f"who drew with {whom}"
    return f"against whom {subject} went {text.wins_draws_losses(record, with_draws=False)}"


def _cause(effect: OpponentEffect) -> str:
    if effect.since.played:
        cause = f"has since gone {text.wins_draws_losses(effect.since, with_draws=False)}"
    else:
        cause = "hasn't played since, but other ratings moved"
    corrected = ", ".join(f"#{number}" for number in effect.corrected[-3:])
    return f"{cause} (after a correction to {corrected})" if corrected else cause
