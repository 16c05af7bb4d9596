"""/points: where each of a player's ranking points comes from. Call it off the event loop."""

from fractions import Fraction

from bot.league.base.snapshot import Snapshot
from bot.league.base.times import show_day
from bot.league.competitions.finding import title_of
from bot.league.competitions.ranking import ledger_at, ranking
from bot.rules.calendar import local
from bot.rules.competitions.amounts import ZERO, format_points
from bot.rules.points.ledger import PointsLine, Source
from bot.rules.points.replacement import Outlook, Pace
from bot.views import text
from bot.views.competitions.wording import place_name, step_name
from bot.views.message import Message, Page, add_field, address, dotted, embed

# Each source's section; the page goes through them in this order.
_SECTIONS = {
    Source.EDITION: "Titles",
    Source.MISSED: "Titles",
    Source.RUNNING: "Titles",
    Source.DEDUCTION: "Deductions",
    Source.TOP_UP: "Independent",
    Source.WIN: "Independent",
}


def points_message(snapshot: Snapshot, player: int, now: int, number: int = 1) -> Message:
    ledger = ledger_at(snapshot, snapshot.season.number, now)
    sections: dict[str, list[PointsLine]] = {name: [] for name in _SECTIONS.values()}
    for line in ledger.lines(player):
        sections[_SECTIONS[line.source]].append(line)
    sums = [
        f"{name.lower()} {format_points(sum((line.amount for line in lines), ZERO))}"
        for name, lines in sections.items()
        if lines
    ]
    words = [
        dotted(f"**{format_points(ledger.total(player))}** points", *_rank(snapshot, player, now))
    ]
    words.append(
        text.aside(dotted(*sums)) if sums else "Win a game, or play for a title, to earn some."
    )
    page = Page([line for lines in sections.values() for line in lines], number, 10)
    for line in page.items:
        words += [
            f"**{_signed(line.amount)}** {_source(snapshot, player, line)}",
            text.aside(_lasts(snapshot, line)),
        ]
    title = f"{text.name(snapshot, player, 100)}: ranking points"
    made = embed(title, words, dotted(snapshot.league.name, page.label))
    outlooks = [each for each in ledger.outlooks(player) if each.most or each.old]
    for first in range(0, len(outlooks[:8]), 4):  # four fit a field
        told = [line for each in outlooks[first : first + 4] for line in _outlook(snapshot, each)]
        add_field(made, "Also being played" if first else "Still being played", told)
    return Message(
        embed=made,
        buttons=[page.buttons(snapshot.league.id, "points", player)],
        address=address(snapshot.league.id, "points", player, page.number),
    )


def _rank(snapshot: Snapshot, player: int, now: int) -> list[str]:
    rows = ranking(snapshot, snapshot.season.number, now)
    own = next((row for row in rows if row.player == player), None)
    if own is None:
        return ["not ranked"]
    tie = f" (tie broken by {step_name(own.tiebreak)})" if own.tiebreak else ""
    potential = f"🔺 up to {_signed(own.potential)} more" if own.potential else ""
    return [f"rank **#{own.rank}** of {len(rows)}{tie}", potential]


def _signed(amount: Fraction) -> str:
    return format_points(amount, signed=True)


def _edition(snapshot: Snapshot, number: int | None) -> str:
    return text.one_line(snapshot.facts.editions[number].name, 50) if number else ""


def _source(snapshot: Snapshot, player: int, line: PointsLine) -> str:
    edition = _edition(snapshot, line.edition)
    if line.game:
        loser = line.game.opponent_of(player)
        ratings = snapshot.standings_of(line.game).ratings
        rated = text.rounded(ratings.opening(ratings.index(line.game), loser), 1)
        return f"beat {text.name(snapshot, loser, 30)} (rated {rated}), match #{line.game.id}"
    if line.source is Source.EDITION and line.edition:
        state = snapshot.competitions.states[line.edition]
        place, title = state.placings.get(player), title_of(snapshot, state.edition.title)
        return f"{place_name(title, place)} in {edition}" if place else edition
    return {
        Source.TOP_UP: f"top-up: wins in {edition} were worth more than the place",
        Source.MISSED: f"games missed without notice in {edition}",
        Source.RUNNING: f"{edition}, so far",
        Source.DEDUCTION: f"conduct: {text.one_line(line.reason, 80)}",
    }[line.source]


def _lasts(snapshot: Snapshot, line: PointsLine) -> str:
    if line.expires_at is not None:
        return f"drops off {show_day(local(line.expires_at, snapshot.zone).date())}"
    if line.replaced_by:
        return f"drops off as {_edition(snapshot, line.replaced_by)} is played"
    if line.editions_left:
        return f"drops off after {text.count(line.editions_left, 'more edition')}"
    return "changes as it is played"


def _outlook(snapshot: Snapshot, outlook: Outlook) -> list[str]:
    least, most = format_points(outlook.least), format_points(outlook.most)
    span = f"{least} for certain" if least == most else f"at least {least}, at most {most}"
    name = text.one_line(snapshot.facts.editions[outlook.edition].name, 35)
    counted = format_points(outlook.counted)
    return [f"{name}: {span}; {counted} counts now", text.aside(_why_it_counts(outlook))]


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
        case _:
            return "The least that is still possible counts."
