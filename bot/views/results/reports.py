"""Private answers about reports."""

from discord import ButtonStyle

from bot.league.base.timestamps import timestamp
from bot.league.competitions.games import Doubt
from bot.league.competitions.naming import INDEPENDENT
from bot.league.results.parties import is_reported_by, reporter_of
from bot.league.results.repeats import differing_sides
from bot.queries.base import LeagueInfo
from bot.queries.paging import Page
from bot.queries.results.match import Match
from bot.queries.results.pending import FixtureChoice, OpenReport
from bot.rules.game import Game
from bot.store.results import State
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.competitions.wording import named
from bot.views.message import Button, Message, embed, in_rows, page_buttons
from bot.views.results.card import CROSS, TICK
from bot.views.results.disputes import versions
from bot.views.results.status import still_needed

_OUTCOMES = {
    State.CONFIRMED: "It counts.",
    State.DISPUTED: "It doesn't count for now, and the organizers have been told.",
    State.EXPIRED: "It doesn't count unless the opponent confirms it, on its card or in /pending.",
    State.CANCELLED: "It doesn't count.",
    State.VOID: "It no longer counts, and every figure has been worked out again.",
}


def result_message(match: Match, thread_id: int | None = None) -> Message:
    """Repeats a result, with its time, and says where it stands."""
    info, result, game = match.info, match.result, match.result.game
    if result.state is State.PENDING:
        status = _waiting(match, thread_id)
    elif result.state is State.CONFIRMED and result.complaint:
        status = "It is flagged for the organizers, and counts until they rule."
    else:
        status = _OUTCOMES[result.state]
    if result.state in (State.PENDING, State.CONFIRMED):
        purpose = counts_for_line(info, match.counts_for)
        says_the_same = purpose and status == _OUTCOMES[State.CONFIRMED]
        status = purpose if says_the_same else f"{purpose} {status}".strip()
    if match.is_in_closed_season:
        status += f" It belongs to season {match.season.number}, which is closed."
    status = "\n".join([*versions(info, result), status])
    return Message(
        f"Match #{game.id} is {result.state}: {text.sentence(info, game, 100, most=12)}, played "
        f"{timestamp(game.played_at)}."
        f"\n{status}"
    )


def _waiting(match: Match, thread_id: int | None) -> str:
    info, awaited = match.info, match.awaited
    where = f"in <#{thread_id or info.league.channel_id}>"
    if len(match.result.game.players) > 2:
        asked = f"It counts when {still_needed(match)} {where}."
    elif match.needs_organizer:
        asked = (
            f"{text.names(info, awaited)} has no account, so an organizer is asked to confirm it."
        )
    else:
        asked = f"{text.names(info, awaited)} is asked to confirm it {where}."
    return asked if match.result.answers else f"{asked} Made a mistake? Use /cancel."


def _few_names(info: LeagueInfo, players: list[int]) -> str:
    more = [f"{len(players) - 3} more"] if len(players) > 3 else []
    return text.listed([*(text.name(info, each) for each in players[:3]), *more])


def repeat_question(earlier: Match, reported: Game, draft_id: int) -> Message:
    info, game = earlier.info, earlier.result.game
    league_id, draft = info.league.id, (draft_id,)
    is_report = earlier.result.source == "report"
    is_own = is_reported_by(earlier.result, reporter_of(reported))
    who = "You have" if is_own else f"{text.bold(info, earlier.reporter)} has"
    differing = [side.players[0] for side in differing_sides(reported, game)]
    if differing:
        effect = "yours replaces it" if is_own else "the organizers are shown both versions"
    elif is_own or earlier.result.state is State.CONFIRMED:
        effect = "it counts only once"
    else:
        effect = "that confirms it" if len(game.players) == 2 else f"that is your {TICK}"
    # The sentence may leave out the part of a large game in which the two differ.
    is_unclear = differing and len(game.sides) > 2
    where = f"\nYours differs on {text.names(info, differing)}." if is_unclear else ""
    return Message(
        f"{who if is_report else 'An organizer has'} already reported match #{game.id}: "
        f"{text.sentence(info, game)}, played "
        f"{timestamp(game.played_at)}.{where}\nIs yours the same game?"
        f" If it is, {effect}.",
        buttons=[
            [
                Button("The same game", league_id, "same-game", draft, ButtonStyle.success),
                Button("Another game", league_id, "another-game", draft),
            ]
        ],
    )


_DOUBTS: dict[Doubt, str] = {
    "early": f"That fixture is not due yet. For a friendly, press {INDEPENDENT}.",
    "reported": (
        "Another report of that fixture is waiting to be confirmed. Only one can count for it."
    ),
    "challenge": f"You two also have a friendly challenge. For that, press {INDEPENDENT}.",
    "queue": f"You two are in a game of the queue. If it was only that, press {INDEPENDENT}.",
}


def fixture_question(
    league_id: int, choices: list[FixtureChoice], draft_id: int, doubt: Doubt | None
) -> Message:
    lines, buttons = ["What was this game for?"], []
    for edition, round_name in choices[:8]:
        lines.append(f"- {named(edition, 60)}" + (f", {round_name}" if round_name else ""))
        buttons.append(Button(edition.name, league_id, "another-game", (draft_id, edition.id)))
    if doubt:
        lines.append(_DOUBTS[doubt])
    buttons.append(Button(INDEPENDENT, league_id, "another-game", (draft_id, 0)))
    return Message("\n".join(lines), buttons=in_rows(buttons, 2))


def pending_message(
    info: LeagueInfo, reports: list[OpenReport], number: int = 1, note: str = ""
) -> Message:
    league_id = info.league.id
    if not reports:
        league = text.escape(info.league.name)
        return Message(f"{note}\nNo report is waiting for you or from you in {league}.".strip())
    page, lines, rows = Page(reports, number, 4), [], []
    for result, awaited, is_own, needs_answer, may_dispute in page.items:
        game, row = result.game, []
        waiting = "you" if needs_answer else _few_names(info, awaited)
        status = f"waiting for {waiting}" if result.state is State.PENDING else result.state
        lines += [
            f"**#{game.id}** {text.sentence(info, game)}",
            text.aside(f"{timestamp(game.played_at)} · {status}"),
        ]
        args = (game.id, "list")
        if needs_answer:
            label = f"{TICK} Confirm #{game.id}"
            row.append(Button(label, league_id, "confirm", args, ButtonStyle.success))
        if is_own or may_dispute:
            verb = "Cancel" if is_own else "Dispute"
            row.append(Button(f"{CROSS} {verb} #{game.id}", league_id, "reject", args))
        rows.append(row)
    rows.append(page_buttons(page, league_id, "pending"))
    return Message(note, embed("Open reports", lines, page.label), rows)
