"""/points: where each of a player's ranking points comes from."""

from typing import assert_never

from bot.league.base.times import show_day
from bot.queries.competitions.points import Beaten, Placed, PointsEntry, PointsPage
from bot.queries.paging import Page
from bot.rules.calendar import local
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.stages import Pace
from bot.rules.points.ledger import PointsLine, Source
from bot.rules.points.replacement import Outlook
from bot.views import text
from bot.views.competitions.wording import place_name, step_name
from bot.views.message import Message, add_field, address, dotted, embed, page_buttons


def points_message(points: PointsPage, number: int = 1) -> Message:
    league, player, page = points.info.league, points.player, Page(points.entries, number, 10)
    sums = [f"{name} {format_points(amount)}" for name, amount in points.subtotals.items()]
    lines = [
        dotted(f"**{format_points(points.total)}** points", rank_line(points)),
        text.aside(dotted(*sums)) if sums else "Win a game, or play for a title, to earn some.",
    ]
    for entry in page.items:
        amount = format_points(entry.line.amount, signed=True)
        lines += [
            f"**{amount}** {source_of(points, entry)}",
            text.aside(expiry_of(points, entry.line)),
        ]
    title = f"{text.name(points.info, player, 100)}: ranking points"
    made = embed(title, lines, dotted(league.name, page.label))
    outlooks = [outlook_lines(points, each) for each in points.outlooks]
    add_field(made, "Still being played", outlooks[:4])  # four fit a field
    add_field(made, "Also being played", outlooks[4:8])
    return Message(
        embed=made,
        buttons=[page_buttons(page, league.id, "points", player)],
        address=address(league.id, "points", player, page.number),
    )


def rank_line(points: PointsPage) -> str:
    if (row := points.row) is None:
        return "not ranked"
    tie = f" (tie broken by {step_name(row.tiebreak)})" if row.tiebreak else ""
    more = f"🔺 up to {format_points(row.potential, signed=True)} more" if row.potential else ""
    return dotted(f"rank **#{row.rank}** of {points.players_ranked}{tie}", more)


def _edition(points: PointsPage, number: int | None, width: int = 50) -> str:
    return text.one_line(points.editions[number].name, width) if number else ""


def source_of(points: PointsPage, entry: PointsEntry) -> str:
    line, earned_by = entry
    edition = _edition(points, line.edition)
    if isinstance(earned_by, Beaten):
        opponent = text.name(points.info, earned_by.opponent, 30)
        rating = text.rounded(earned_by.rating, 1)
        return f"beat {opponent} (rated {rating}), match #{earned_by.match}"
    if isinstance(earned_by, Placed):
        return f"{place_name(earned_by.title, earned_by.place)} in {edition}"
    return {
        Source.EDITION: edition,
        Source.TOP_UP: f"top-up: wins in {edition} were worth more than the place",
        Source.MISSED: f"games missed without notice in {edition}",
        Source.RUNNING: f"{edition}, so far",
        Source.DEDUCTION: f"conduct: {text.one_line(line.reason, 80)}".removesuffix(": "),
    }[line.source]


def expiry_of(points: PointsPage, line: PointsLine) -> str:
    if line.expires_at is not None:
        return f"drops off {show_day(local(line.expires_at, points.info.zone).date())}"
    if line.replaced_by:
        return f"drops off as {_edition(points, line.replaced_by)} is played"
    if line.editions_left:
        return f"drops off after {text.count(line.editions_left, 'more edition')}"
    return "changes as it is played"


def outlook_lines(points: PointsPage, outlook: Outlook) -> str:
    least, most = format_points(outlook.least), format_points(outlook.most)
    span = f"{least} for certain" if least == most else f"at least {least}, at most {most}"
    name, counted = _edition(points, outlook.edition, 35), format_points(outlook.counted)
    return f"{name}: {span}; {counted} counts now\n{text.aside(_why_it_counts(outlook))}"


def _why_it_counts(outlook: Outlook) -> str:
    old = f"the {format_points(outlook.old)} from the edition it replaces"
    match outlook.pace:
        case Pace.AT_THE_END:
            until = f" Until then {old} stands." if outlook.old else ""
            return f"Its points only count once it has ended.{until}"
        case Pace.BY_ROUND if outlook.old:
            return f"Round by round, what is secured takes the place of {old}."
        case Pace.BY_ROUND:
            return "What is secured counts each time a tie is decided."
        case Pace.WITHIN_RANGE if outlook.old:
            return f"That is {old}, held within what is still possible."
        case Pace.WITHIN_RANGE:
            return "The least that is still possible counts."
        case _:
            assert_never(outlook.pace)
