"""Private answers to commands that change a competition."""

from discord import ButtonStyle

from bot.league.base.times import show_day
from bot.league.base.timestamps import timestamp
from bot.league.competitions.ending import Finishing
from bot.league.competitions.lists import UnknownNames
from bot.league.posts.standings import Subject
from bot.queries.base import LeagueInfo
from bot.queries.competitions.competition import Competition
from bot.queries.competitions.rounds import Round
from bot.queries.competitions.seeds import Entries
from bot.rules.calendar import local
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.challenge_ladder.state import is_ladder
from bot.rules.competitions.edition import Status
from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.state import EditionState
from bot.rules.game import FixtureId
from bot.views import text
from bot.views.competitions.calls import next_steps
from bot.views.competitions.kinds import format_in_words
from bot.views.competitions.wording import (
    due,
    fixture_line,
    named,
    ordinal,
    place_name,
    who_goes_on,
)
from bot.views.message import AMBER, Button, Message, embed

MOST_LISTED = 12


def joined(entries: Entries, player: int) -> Message:
    edition = entries.edition
    who = "Your team is" if entries.info.rules.has_teams else "You are"
    if edition.status is Status.STARTED:
        place = ordinal(len(edition.entrants) - len(edition.withdrawn))
        climb = Button("Who to challenge", entries.info.league.id, "opponents")
        return Message(f"{who} on {named(edition)}, in {place} place.", buttons=[[climb]])
    if player in entries.waiting:
        place = ordinal(entries.waiting.index(player) + 1)
        here = ", and checked in" if edition.has_check_in else ""
        return Message(
            f"{named(edition)} is full. {who} {place} on the waiting list{here}. I'll ping you if "
            "a place comes free."
        )
    if edition.has_check_in:
        return Message(f"{who} checked in for {named(edition)}.")
    return Message(f"{who} in {named(edition)}. You can /leave until it starts.")


def entered_at_the_bottom(competition: Competition, players: list[int]) -> Message:
    names = text.names(competition.info, players, MOST_LISTED)
    return Message(f"Entered at the bottom of {named(competition.edition)}: {names}.")


def left(competition: Competition, player: int) -> Message:
    """For a player who is still in, this asks whether they are sure."""
    info, edition = competition.info, competition.edition
    who = "Your team has" if info.rules.has_teams else "You have"
    if edition.status is Status.OPEN:
        return Message(f"{who} left {named(edition)}.")
    if player in edition.withdrawn and is_ladder(edition):
        return Message(f"{who} left {named(edition)}. /join starts again at the bottom.")
    if player in edition.withdrawn:
        return Message(f"{who} dropped from {named(edition)}. Only an organizer can undo that.")
    lines = [f"Drop from {named(edition)}? Games played stand, and you play no more."]
    if fixtures := competition.state.open_fixtures(player):
        opponents = [each for fixture in fixtures for each in fixture.players if each != player]
        lines.append(f"You would forfeit to {text.names(info, list(dict.fromkeys(opponents)))}.")
    drop = Button("Yes, drop", info.league.id, "drop", (edition.id,), ButtonStyle.danger)
    return Message("\n".join(lines), buttons=[[drop]])


def opened(entries: Entries) -> Message:
    edition, carried = entries.edition, ""
    if edition.previous:
        carried = f"Last time's {len(edition.entrants)} are entered, without any who withdrew. "
    if edition.series:
        carried += f"It counts towards the series **{text.one_line(edition.series.name, 100)}**. "
    return Message(
        f"{named(edition)} is taking entries: {format_in_words(edition.definition)}.\n{carried}"
        f"{text.competitor(entries.info).capitalize()}s /join, or you add them with /competition "
        "enter. Then /competition start.",
        buttons=[next_steps(entries)],
    )


def ask_to_add(league_id: int, unknown: UnknownNames, draft_id: int, then: str) -> Message:
    names = text.listed(f"**{text.one_line(name, 40)}**" for name in unknown.names)
    return Message(
        f"⚠️ {text.escape_refusal(str(unknown))}\nOr I can add {names} to the league, with no "
        "Discord account.",
        buttons=[[Button(f"Add and {then}", league_id, f"add-and-{then}", (draft_id,))]],
    )


def check_in_so_far(entries: Entries) -> Message:
    info, edition = entries.info, entries.edition
    words = f"{named(edition)} has no check-in now: all who have a place will play."
    if edition.has_check_in:
        everyone = [*entries.players, *entries.waiting]
        absent = [player for player in everyone if player in entries.absent]
        words = (
            f"Check-in for {named(edition)} is open in <#{info.league.posts_channel}>: "
            f"{len(everyone) - len(absent)} of {len(everyone)} so far."
            + (f"\nNot yet: {text.names(info, absent, MOST_LISTED)}." if absent else "")
        )
    return Message(words, buttons=[next_steps(entries)])


def left_out(info: LeagueInfo, players: list[int]) -> str:
    """The line after `started` that names those who did not check in."""
    return (
        f"\nLeft out, not checked in: {text.names(info, players, MOST_LISTED)}." if players else ""
    )


def started(competition: Competition) -> str:
    info, edition = competition.info, competition.edition
    if edition.started_at is None or edition.started_at == edition.entered_at:
        return (
            f"{named(edition)} has started, and the draw is on its way to "
            f"<#{info.league.posts_channel}>."
        )
    return (
        f"{named(edition)} has been running since {timestamp(edition.started_at)}, so "
        "nothing was announced. Enter its games so far with /result add, giving when each was "
        "played; they won't be announced either."
    )


def unpaired(competition: Competition) -> str:
    """Names those whom an organizer's own Swiss rounds leave out of the latest."""
    shown = Round.of(competition)
    if shown is None or not shown.unpaired:
        return ""
    return (
        f"\nNot in round {shown.number}: {text.names(competition.info, shown.unpaired)}. Use "
        "/competition withdraw for those who dropped. The others stay in, so they can be paired "
        "again or go on."
    )


def weekly_button(competition: Competition) -> list[Button]:
    """Offers deadlines to a round robin, or a Swiss with no clock, that has started without any."""
    edition, stage = competition.edition, competition.state.stages[-1]
    swiss = Round.of(competition)
    suits = (
        swiss.rules.clock is None if swiss else stage.definition.asks_if_early(has_deadlines=True)
    )
    if edition.deadlines or not suits:
        return []
    return [Button("A round a week", competition.info.league.id, "weekly", (edition.id,))]


def live_button(competition: Competition) -> list[Button]:
    """Offers to pin a table, as /competition post does."""
    if not competition.state.stages[-1].definition.has_table:
        return []
    args = Subject(competition.edition.id).key, 1
    return [Button("Pin live standings", competition.info.league.id, "live-standings", args)]


def recorded(competition: Competition) -> Message:
    info, edition, title = competition.info, competition.edition, competition.title
    lines = [
        f"{place_name(title, each.place)}: {text.name(info, each.player)}"
        + ("" if each.points is None else f", {format_points(each.points)} points")
        for each in edition.placings[:30]
    ]
    ended = show_day(local(edition.ended_at or 0, info.zone).date())
    lines += [
        "",
        f"It ended on {ended}. To correct it, record it again with the same date or name.",
    ]
    running = competition.running_edition
    if running and running.definition.title_match and running.holder is None:
        lines.append(
            f"{named(running)} started with the title vacant, so it stays vacant. Until "
            "its first game, /competition start can draw it again with a holder."
        )
    return Message(embed=embed(f"Recorded: {text.escape(edition.name)}", lines))


def ruled(competition: Competition, fixture_id: FixtureId, is_undone: bool) -> Message:
    info, state = competition.info, competition.state
    fixture = state.fixture(fixture_id)
    assert fixture is not None
    if fixture.state is FixtureState.NEEDS_RULING:
        return Message(who_goes_on(info, state.edition, fixture))
    note = "To take it back, repeat the command with undo." if fixture.absences else ""
    return Message(
        f"{named(state.edition)}, {fixture.round_name}: {fixture_line(info, fixture)}.\n"
        + ("The forfeit is taken back." if is_undone else note)
    )


def withdrawn(competition: Competition, player: int) -> Message:
    edition, who = competition.edition, text.bold(competition.info, player)
    if edition.status is Status.OPEN:
        return Message(f"{who} is no longer entered in {named(edition)}.")
    if all(each.player != player for each in edition.withdrawals):
        return Message(f"{who} is back in {named(edition)}.")
    if Round.of(competition):
        return Message(
            f"{who} has dropped from {named(edition)}, and is paired no more. Games played stand, "
            "and an open one is forfeited.\nTo take it back, repeat the command with undo."
        )
    return Message(
        f"{who} has withdrawn from {named(edition)}, and can't go on or win. Games played stand, "
        "and the rest are forfeited.\nTo take it back, repeat the command with undo."
    )


def deadlines(competition: Competition) -> Message:
    info, state = competition.info, competition.state
    rounds = competition.round_deadlines(state.stages[-1].index).values()
    lines = [f"{name}: {due(info, deadline)}" for name, deadline in rounds if deadline]
    note = text.aside(
        "Those who still have to play are reminded a day before, or halfway if that is later."
    )
    title = f"Deadlines in {text.escape(state.edition.name)}"
    return Message(embed=embed(title, [*lines[:50], note] if lines else ["There are none."]))


def ask_to_finish(info: LeagueInfo, plan: Finishing) -> Message:
    state = plan.finished
    fixtures = filter(
        None, (state.fixture(each.fixture_id) for each in plan.forfeits[:MOST_LISTED])
    )
    lines = [f"This forfeits {text.count(len(plan.forfeits), 'fixture')}:"]
    if is_ladder(state.edition):
        lines = ["This makes the places final, and calls off any challenge still to be played."]
    lines += [f"{fixture.round_name}: {fixture_line(info, fixture, 22)}" for fixture in fixtures]
    if more := len(plan.forfeits[MOST_LISTED:]):
        lines.append(f"…and {more} more.")
    if state.winner:
        lines += ["", f"{text.bold(info, state.winner)} would win it."]
    button = Button("Finish it", info.league.id, "finish", (plan.draft_id,), ButtonStyle.danger)
    return Message(
        embed=embed(f"Finish {text.escape(state.edition.name)}?", lines, colour=AMBER),
        buttons=[[button]],
    )


def ask_to_cancel(info: LeagueInfo, state: EditionState, draft_id: int) -> Message:
    lines = ["It will have no winner and pay no points."]
    if state.games:
        lines.append(
            f"Its {text.count(len(state.games), 'game')} will stay rated, as independent games."
        )
    if state.winner:
        lines.append(f"{text.bold(info, state.winner)} will no longer have won it.")
    button = Button("Cancel it", info.league.id, "cancel-edition", (draft_id,), ButtonStyle.danger)
    return Message(
        embed=embed(f"Cancel {text.escape(state.edition.name)}?", lines, colour=AMBER),
        buttons=[[button]],
    )


def cancelled(competition: Competition) -> Message:
    edition = competition.edition
    if edition.status is not Status.CANCELLED:
        return Message(f"{named(edition)} is back on.")
    return Message(
        f"{named(edition)} is cancelled. To take that back, use /competition cancel with undo."
    )
