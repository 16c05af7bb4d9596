"""The answer to /player deduct and /player award."""

from bot.league.base.times import show_day
from bot.queries.competitions.deductions import DeductionMade
from bot.rules.calendar import local
from bot.rules.competitions.amounts import format_points
from bot.views import text
from bot.views.competitions.wording import named
from bot.views.message import Message


def deduction_answer(made: DeductionMade, is_undone: bool) -> Message:
    info, deduction, ends, edition, row = made
    amount, who = format_points(abs(deduction.amount)), text.bold(info, deduction.player)
    is_bonus = deduction.amount < 0
    what = f"{amount} {'to' if is_bonus else 'from'} {who}"
    if deduction.season not in (None, info.season.number):
        what += f" in season {deduction.season}"
    now = f" That leaves them on {format_points(row.points)}, at #{row.rank}." if row else ""
    if is_undone:
        return Message(f"The {'bonus' if is_bonus else 'deduction'} of {what} is taken back.{now}")
    if ends is not None:
        what += f", until {show_day(local(ends, info.zone).date())}"
    if edition:
        what += f", in the season's table and in {named(edition)}"
    verb = "Awarded" if is_bonus else "Deducted"
    return Message(f"{verb} {what}.{now} The reason is on their /points page.")
