"""Who moved you, and why."""

from bot.league.movement import Correction, Movement, OpponentEffect
from bot.league.snapshot import Snapshot
from bot.rules.ratings.definitions import Fit
from bot.views import text
from bot.views.message import Message
from bot.views.rating_page.frame import framed

MOST_OPPONENTS = 8

_CAUSES = {
    "result edit": "Correction",
    "result void": "Correction, voided",
    "result restore": "Correction, restored",
    "player rating": "Rating set by an organizer",
    "league rules": "The rules changed",
    "player link": "Players merged",
    "league import": "Import",
    "undo import": "Import undone",
}


def why(snapshot: Snapshot, player: int, movement: Movement) -> Message:
    system, last = snapshot.rules.rating, movement.last_game
    decimals = max(system.decimals, 1)
    then, now = (
        text.rounded(each, decimals) for each in (movement.rating_then, movement.rating_now)
    )
    if last:
        lines = [
            f"Last match, #{last.id}: {text.sentence(snapshot, last)}.",
            f"Rating after it: **{then}**",
        ]
    else:
        is_carried = player in snapshot.standings.ratings.setup.carried
        lines = [
            f"{'Carried over from last season' if is_carried else 'Starting rating'}: **{then}**"
        ]
    if abs(movement.regrouping) >= 0.05:
        lines.append(
            f"-# That includes {text.signed(movement.regrouping, decimals)} because it regrouped "
            "earlier games: games close together are rated from the same rating."
        )
    reasons = [_correction(snapshot, each, decimals) for each in movement.corrections]
    reasons += _opponents(snapshot, movement.opponents, decimals)
    if reasons:
        total = text.signed(movement.rating_now - movement.rating_then, decimals)
        lines += ["", *reasons, "", f"In all **{total}**, so now **{now}**."]
    else:
        lines += ["", "Nothing has moved it since."]
    if isinstance(system, Fit):
        lines.append(
            "-# All results are fitted together: when people you played do well, you rise."
        )
    return framed(snapshot, player, "why", lines)


def _correction(snapshot: Snapshot, correction: Correction, decimals: int) -> str:
    amount, line = f"**{text.signed(correction.amount, decimals)}**", correction.line
    if line is None:
        return f"Earlier corrections and late entries: {amount}"
    cause = _CAUSES.get(line.action, "Result entered")
    detail = text.one_line(text.with_names(snapshot, line.detail), 130)
    reason = f"; {text.one_line(line.reason, 40)}" if line.reason else ""
    return f"{cause} ({detail}{reason}): {amount}"


def _opponents(snapshot: Snapshot, effects: list[OpponentEffect], decimals: int) -> list[str]:
    if all(abs(effect.amount) < 0.001 and not effect.corrected for effect in effects):
        return []
    lines = [
        f"{text.bold(snapshot, each.opponent)}, {_relation(each)}, {_cause(each)}: "
        f"**{text.signed(each.amount, decimals)}**"
        for each in effects[:MOST_OPPONENTS]
    ]
    if rest := effects[MOST_OPPONENTS:]:
        total = text.signed(sum(each.amount for each in rest), decimals)
        lines.append(f"{text.count(len(rest), 'other opponent')}: **{total}**")
    return lines


def _relation(effect: OpponentEffect) -> str:
    record = effect.against
    if record.wins == record.played:
        return "whom you beat"
    if record.losses == record.played:
        return "who beat you"
    if record.draws == record.played:
        return "with whom you drew"
    return f"against whom you are {text.wins_draws_losses(record, with_draws=False)}"


def _cause(effect: OpponentEffect) -> str:
    if effect.since.played:
        cause = f"has since gone {text.wins_draws_losses(effect.since, with_draws=False)}"
    else:
        cause = "hasn't played since, but the ratings around you both moved"
    corrected = ", ".join(f"#{number}" for number in effect.corrected[-3:])
    return f"{cause} (after a correction to {corrected})" if corrected else cause
