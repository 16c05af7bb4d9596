"""The reports that are still open when an event ends."""

from bot.league.results.last_reports import UNANSWERED
from bot.queries.base import LeagueInfo
from bot.store.results import Result, State
from bot.views import text
from bot.views.message import Button, Message, embed
from bot.views.results.notices import to_organizers

MOST_LISTED = 20


def last_reports_message(info: LeagueInfo, reports: list[Result]) -> Message | None:
    if not reports:
        return None
    league = info.league
    lines = [
        f"#{each.game.id} {text.sentence(info, each.game)} ({each.state})"
        for each in reports[:MOST_LISTED]
    ]
    if more := reports[MOST_LISTED:]:
        lines.append(f"…and {len(more)} more, in /league review.")
    words = f"{text.escape(league.name)} is over, with {text.count(len(reports), 'open report')}."
    if any(each.state is State.DISPUTED for each in reports):
        words += " Rule on disputes in /league review."
    message = to_organizers(league, words)
    message.embed = embed("Open reports", lines)
    message.buttons = [row] if (row := confirm_all_button(reports)) else []
    return message


def confirm_all_button(reports: list[Result]) -> list[Button]:
    unanswered = [each for each in reports if each.state in UNANSWERED]
    if not unanswered:
        return []
    label, newest = f"Confirm all {len(unanswered)} unanswered", max(r.game.id for r in unanswered)
    return [Button(label, unanswered[0].league_id, "confirm-all", (newest,))]


def confirmed_all_message(confirmed: list[int], refused: dict[int, str]) -> Message:
    lines = [f"#{number} was left: {text.advice(why, 200)}" for number, why in refused.items()][:5]
    if confirmed:
        numbers = text.clip(", ".join(f"#{number}" for number in confirmed), 500)
        lines.insert(0, f"Confirmed {text.count(len(confirmed), 'report')}: {numbers}.")
    return Message("\n".join(lines) or "None of those reports is waiting for an answer now.")
