"""A Swiss round: its post, the clock's calls, and the answers to those who run and play it."""

from collections.abc import Collection

from discord import ButtonStyle

from bot.league.base.timestamps import relative_timestamp, timestamp
from bot.queries.base import LeagueInfo
from bot.queries.competitions.competition import Competition
from bot.queries.competitions.rounds import Round
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.swiss.records import is_requested_bye
from bot.rules.game import FixtureId
from bot.views import text
from bot.views.competitions.pings import mention, pinging
from bot.views.competitions.reporting import report_button
from bot.views.competitions.wording import due, named
from bot.views.message import Button, Message
from bot.views.results.notices import to_organizers

_PAIRED = {
    "by_organizer": "when an organizer says",
    "at_once": "as soon as the last result counts",
    "at_deadline": "at the deadline of the round before, once its results are in",
}


def round_post(shown: Round, before: list[list[int]] | None) -> list[Message]:
    """`before` are the tables as they were last posted. Only those that differ are posted again."""
    fixtures = [
        each
        for each in shown.fixtures
        if list(each.players) not in (before or [])[each.id.position : each.id.position + 1]
    ]
    change = (
        " is paired again." if fixtures == shown.fixtures else " has changed. Other tables stand."
    )
    heading = f"⚔️ {named(shown.competition.edition)}, round {shown.number} of {shown.count}"
    heading += change if before else "."
    messages = pinging(" ".join([heading, *_times(shown)]), [_table(shown, f) for f in fixtures])
    for message in messages:
        message.buttons = [player_buttons(shown)]
    return messages


def progress(shown: Round) -> str:
    """For the top of /fixtures."""
    lead = f"Round {shown.number} of {shown.count}"
    if not shown.tables_out:
        return f"{lead} is complete. The next is paired {_PAIRED[shown.rules.pair_next]}."
    colours = ["The first-named has white."] if shown.rules.has_colours else []
    out = f"{lead}: {text.count(len(shown.tables_out), 'table')} still out."
    return " ".join([out, *_times(shown), *colours])


def _times(shown: Round) -> list[str]:
    """When the round must be over, as sentences."""
    sentences = []
    if shown.ends_at:
        sentences.append(
            f"Time is at {timestamp(shown.ends_at)} ({relative_timestamp(shown.ends_at)})."
        )
    if shown.deadline:
        sentences.append(f"Games are {due(shown.competition.info, shown.deadline)}.")
    return sentences


def player_buttons(shown: Round) -> list[Button]:
    league_id, edition = shown.competition.info.league.id, shown.competition.edition.id
    return [
        report_button(shown.competition),
        Button("Standings", league_id, "standings", (edition,)),
        Button("Drop", league_id, "leave", (edition,)),
    ]


def clock_call(shown: Round, is_time: bool, reported: Collection[FixtureId]) -> list[Message]:
    """A table whose result only waits to be confirmed is not out."""
    lead = "Time" if is_time else "Five minutes left"
    heading = f"⏰ {lead} in {named(shown.competition.edition)}, round {shown.number}. Still out:"
    lines = [_table(shown, each) for each in shown.tables_out if each.id not in reported]
    messages = pinging(heading, lines)
    for message in messages:
        message.buttons = [player_buttons(shown)[:1]]
    return messages


def dropped(shown: Round, player: int) -> list[Message]:
    """It pings an opponent who is left without a game."""
    info, name = shown.competition.info, named(shown.competition.edition)
    words = f"🏳️ {text.bold(info, player)} has dropped from {name}, and is paired no more."
    fixture = shown.fixture_of(player)
    if fixture and fixture.missed_by(player) and fixture.winner:
        won = f"{mention(info, fixture.winner)} wins table {fixture.id.position + 1} by forfeit."
        return pinging(words, [f"{won} If the game was played, report it as usual."])
    return [Message(words)]


def round_over(shown: Round) -> Message:
    info, edition = shown.competition.info, shown.competition.edition
    words = (
        f"Round {shown.number} of {named(edition)} is complete. Pair the next when all who want "
        "to drop have done so."
    )
    message = to_organizers(info.league, words)
    message.buttons = [[_pair_button(shown), *player_buttons(shown)[1:]]]
    return message


def unpaired(competition: Competition, cause: str) -> Message:
    words = f"{named(competition.edition)} has stopped pairing by itself. {text.escape(cause)}"
    message = to_organizers(competition.info.league, words)
    message.buttons = [[_end_button(competition)]]
    return message


def unpairable(competition: Competition, cause: str) -> Message:
    words = f"⚠️ {cause} For that, use the pairings option of /competition next."
    return Message(words, buttons=[[_end_button(competition)]])


def paired(competition: Competition, lifted_colour_limits: bool = False) -> Message:
    edition, shown = competition.edition, Round.of(competition)
    if shown is None:
        return Message(f"The last round of {named(edition)} has no game to play, so it is over.")
    lines = [
        f"Round {shown.number} of {named(edition)} is paired, and on its way to "
        f"<#{competition.info.league.posts_channel}>."
    ]
    if lifted_colour_limits:
        lines.append("No pairing kept the limits on colours, so they are lifted for this round.")
    if not shown.has_result:
        lines.append("Until its first result, /competition next can pair it again, or by hand.")
    return Message("\n".join(lines))


def settings_now(competition: Competition) -> Message:
    name, shown = named(competition.edition), Round.of(competition)
    if shown is None:
        return Message(
            f"The Swiss rounds of {name} are over. To play more, use the rounds option of "
            "/competition next."
        )
    clock = f" of {text.count(shown.rules.clock, 'minute')}" if shown.rules.clock else ""
    words = f"{name} has {text.count(shown.count, 'round')}{clock}."
    if shown.number == shown.count:
        return Message(f"{words} This one is the last.")
    is_due = not shown.tables_out and shown.rules.pair_next != "at_once"
    return Message(
        f"{words} The next is paired {_PAIRED[shown.rules.pair_next]}.",
        buttons=[[_pair_button(shown)]] if is_due else [],
    )


def entered_late(shown: Round, players: list[int]) -> Message:
    info, edition = shown.competition.info, shown.competition.edition
    missed = "round 1" if shown.number == 1 else f"rounds 1 to {shown.number}"
    words = (
        f"Added to {named(edition)}: {text.names(info, players)}. They have missed {missed}, and "
        "a missed round counts as a loss."
    )
    buttons = []
    if (bye := shown.has_the_bye) is not None:
        words += f"\n{text.bold(info, bye)} has this round's bye, and could play instead."
        buttons = [
            Button(
                f"Pair {text.clip(info.name(player), 30)} v {text.clip(info.name(bye), 30)}",
                info.league.id,
                "pair-with-bye",
                (edition.id, shown.number, player, bye),
            )
            for player in players[:3]
        ]
    if not shown.has_result:
        step = edition.id, shown.stage, shown.number
        buttons.append(Button("Pair the round again", info.league.id, "pair-again", step))
    return Message(words, buttons=[[each] for each in buttons])


def bye_answer(competition: Competition, player: int, number: int, undo: bool) -> Message:
    who, name = text.bold(competition.info, player), named(competition.edition)
    if undo:
        return Message(f"{who} will be paired in round {number} of {name} after all.")
    return Message(
        f"{who} has a bye in round {number} of {name}, which pays as a draw does. Until that "
        "round is paired, /bye with undo takes it back."
    )


def _table(shown: Round, fixture: Fixture) -> str:
    info = shown.competition.info
    if len(fixture.players) < 2:
        who = ", ".join(mention(info, each) for each in fixture.players) or "nobody"
        return f"Bye{' on request' if is_requested_bye(fixture) else ''}: {who}"
    return f"Table {fixture.id.position + 1}: {_pair(info, fixture, shown.rules.has_colours)}"


def _pair(info: LeagueInfo, fixture: Fixture, has_colours: bool) -> str:
    first, second = (mention(info, each) for each in fixture.players)
    return f"{first} (white) v {second} (black)" if has_colours else f"{first} v {second}"


def _pair_button(shown: Round) -> Button:
    league_id, number = shown.competition.info.league.id, shown.number + 1
    step = shown.competition.edition.id, shown.stage, number
    return Button(f"Pair round {number}", league_id, "pair-round", step, ButtonStyle.primary)


def _end_button(competition: Competition) -> Button:
    league_id, number = competition.info.league.id, competition.edition.id
    out = len(competition.state.stages[-1].rounds) if competition.state.stages else 0
    return Button("End the stage", league_id, "end-stage", (number, out), ButtonStyle.danger)
