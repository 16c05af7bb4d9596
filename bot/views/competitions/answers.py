"""Private answers to those who run a competition."""

from discord import ButtonStyle

from bot.league.base.snapshot import Snapshot
from bot.league.base.times import show_day
from bot.league.base.timestamps import timestamp
from bot.league.competitions.ending import Finishing
from bot.league.competitions.finding import title_of
from bot.queries.base import LeagueInfo
from bot.rules.calendar import local
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.edition import Status
from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.state import EditionState
from bot.rules.game import FixtureId
from bot.rules.points.independent import years_after
from bot.rules.points.ledger import Deduction
from bot.views import text
from bot.views.competitions.fixtures import due
from bot.views.competitions.wording import (
    fixture_line,
    format_in_words,
    named,
    place_name,
    who_goes_on,
)
from bot.views.message import AMBER, Button, Message, embed

MOST_LISTED = 12


def opened(snapshot: Snapshot, number: int) -> Message:
    edition = snapshot.facts.editions[number]
    return Message(
        f"{named(edition)} is taking entries: {format_in_words(edition.definition)}.\n"
        "Players /join, or you add them with /competition enter. Then /competition start."
    )


def started(snapshot: Snapshot, number: int) -> str:
    edition = snapshot.facts.editions[number]
    if edition.started_at is None or edition.started_at == edition.entered_at:
        return (
            f"{named(edition)} has started, and the draw is on its way to "
            f"<#{snapshot.league.posts_channel}>."
        )
    return (
        f"{named(edition)} has been running since {timestamp(edition.started_at)}, so "
        "nothing was announced. Enter its games so far with /result add, giving when each was "
        "played; they won't be announced either."
    )


def recorded(snapshot: Snapshot, number: int) -> Message:
    edition = snapshot.facts.editions[number]
    title = title_of(snapshot, edition.title)
    lines = [
        f"{place_name(title, each.place)}: {text.name(snapshot, each.player)}"
        + ("" if each.points is None else f", {format_points(each.points)} points")
        for each in edition.placings[:30]
    ]
    ended = show_day(local(edition.ended_at or 0, snapshot.zone).date())
    lines += [
        "",
        f"It ended on {ended}. To correct it, record it again with the same date or name.",
    ]
    running = snapshot.competitions.running(edition.title or "")
    if running and running.edition.definition.title_match and running.edition.holder is None:
        lines.append(
            f"{named(running.edition)} started with the title vacant, so it stays vacant. Until "
            "its first game, /competition start can draw it again with a holder."
        )
    return Message(embed=embed(f"Recorded: {text.escape(edition.name)}", lines))


def ruled(snapshot: Snapshot, fixture_id: FixtureId) -> Message:
    state = snapshot.competitions.states[fixture_id.edition]
    fixture = state.fixture(fixture_id)
    assert fixture is not None
    if fixture.state is FixtureState.NEEDS_RULING:
        return Message(who_goes_on(LeagueInfo.of(snapshot), state.edition, fixture))
    undo = "\nTo take it back, repeat the command with undo." if fixture.absences else ""
    return Message(
        f"{named(state.edition)}, {fixture.round_name}: {fixture_line(snapshot, fixture)}.{undo}"
    )


def withdrawn(snapshot: Snapshot, number: int, player: int) -> Message:
    edition, who = snapshot.facts.editions[number], text.bold(snapshot, player)
    if edition.status is Status.OPEN:
        return Message(f"{who} is no longer entered in {named(edition)}.")
    if all(each.player != player for each in edition.withdrawals):
        return Message(f"{who} is back in {named(edition)}.")
    return Message(
        f"{who} has withdrawn from {named(edition)}, and can't go on or win. Games played stand, "
        "and the rest are forfeited.\nTo take it back, repeat the command with undo."
    )


def deadlines(snapshot: Snapshot, number: int) -> Message:
    state = snapshot.competitions.states[number]
    firsts = [fixtures[0] for fixtures in state.stages[-1].rounds]
    lines = [f"{f.round_name}: {when}" for f in firsts if (when := due(snapshot, state, f))]
    note = text.aside(
        "Those who still have to play are reminded a day before, or halfway if that is later."
    )
    title = f"Deadlines in {text.escape(state.edition.name)}"
    return Message(embed=embed(title, [*lines[:50], note] if lines else ["There are none."]))


def ask_to_finish(snapshot: Snapshot, plan: Finishing) -> Message:
    state = plan.finished
    fixtures = filter(
        None, (state.fixture(each.fixture_id) for each in plan.forfeits[:MOST_LISTED])
    )
    lines = [f"This forfeits {text.count(len(plan.forfeits), 'fixture')}:"]
    lines += [
        f"{fixture.round_name}: {fixture_line(snapshot, fixture, 22)}" for fixture in fixtures
    ]
    if more := len(plan.forfeits[MOST_LISTED:]):
        lines.append(f"…and {more} more.")
    if state.winner:
        lines += ["", f"{text.bold(snapshot, state.winner)} would win it."]
    button = Button("Finish it", snapshot.league.id, "finish", (plan.draft_id,), ButtonStyle.danger)
    return Message(
        embed=embed(f"Finish {text.escape(state.edition.name)}?", lines, colour=AMBER),
        buttons=[[button]],
    )


def ask_to_cancel(snapshot: Snapshot, state: EditionState, draft_id: int) -> Message:
    lines = ["It will have no winner and pay no points."]
    if state.games:
        lines.append(
            f"Its {text.count(len(state.games), 'game')} will stay rated, as independent games."
        )
    if state.winner:
        lines.append(f"{text.bold(snapshot, state.winner)} will no longer have won it.")
    button = Button(
        "Cancel it", snapshot.league.id, "cancel-edition", (draft_id,), ButtonStyle.danger
    )
    return Message(
        embed=embed(f"Cancel {text.escape(state.edition.name)}?", lines, colour=AMBER),
        buttons=[[button]],
    )


def cancelled(snapshot: Snapshot, number: int) -> Message:
    edition = snapshot.facts.editions[number]
    if edition.status is not Status.CANCELLED:
        return Message(f"{named(edition)} is back on.")
    return Message(
        f"{named(edition)} is cancelled. To take that back, use /competition cancel with undo."
    )


def deducted(snapshot: Snapshot, deduction: Deduction) -> Message:
    amount, who = format_points(deduction.amount), text.bold(snapshot, deduction.player)
    if deduction not in snapshot.facts.deductions or snapshot.rules.points is None:
        return Message(f"The deduction of {amount} from {who} is taken back.")
    ends = years_after(deduction.at, snapshot.rules.points.deduction_years, snapshot.zone)
    return Message(
        f"Deducted {amount} from {who}, until {show_day(local(ends, snapshot.zone).date())}. "
        "The reason is on their /points page."
    )
