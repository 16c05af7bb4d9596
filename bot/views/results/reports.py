"""Private answers about reports."""

from discord import ButtonStyle

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import timestamp
from bot.league.competitions.naming import INDEPENDENT
from bot.league.results.reports import Answer, WhichFixture
from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import counts_for
from bot.store.results import Result, State
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.competitions.wording import named
from bot.views.message import Button, Message, Page, embed
from bot.views.results.card import CROSS, TICK
from bot.views.results.disputes import versions

_OUTCOMES = {
    State.CONFIRMED: "It counts.",
    State.DISPUTED: "It doesn't count for now, and the organizers have been told.",
    State.EXPIRED: "It doesn't count unless the opponent confirms it, on its card or in /pending.",
    State.CANCELLED: "It doesn't count.",
    State.VOID: "It no longer counts, and every figure has been worked out again.",
}


def result_message(snapshot: Snapshot, result: Result) -> Message:
    """Echoes a result, with its time, and says where it stands."""
    game = result.game
    if result.state is State.PENDING:
        status = (
            f"{text.bold(snapshot, game.second)} is asked to confirm it in "
            f"<#{snapshot.league.channel_id}>. Made a mistake? Use /cancel."
        )
    elif result.state is State.CONFIRMED and result.complaint:
        status = "It is flagged for the organizers, and counts until they rule."
    else:
        status = _OUTCOMES[result.state]
    if result.state in (State.PENDING, State.CONFIRMED):
        purpose = counts_for_line(LeagueInfo.of(snapshot), counts_for(snapshot, game, False))
        says_the_same = purpose and status == _OUTCOMES[State.CONFIRMED]
        status = purpose if says_the_same else f"{purpose} {status}".strip()
    if (season := snapshot.season_at(game.moment).number) != snapshot.season.number:
        status += f" It belongs to season {season}, which is closed."
    status = "\n".join([*versions(snapshot, result), status])
    return Message(
        f"Match #{game.id} is {result.state}: {text.sentence(snapshot, game, 100)}, played "
        f"{timestamp(game.played_at)}."
        f"\n{status}"
    )


def report_message(snapshot: Snapshot, answer: Answer, user_id: int) -> Message:
    if isinstance(answer, Result):
        return result_message(snapshot, answer)
    if isinstance(answer, WhichFixture):
        return _which_fixture(snapshot, answer)
    game, league_id, draft = answer.pending.game, snapshot.league.id, (answer.draft_id,)
    is_report = answer.pending.source == "report"
    is_own = is_report and snapshot.players[game.first].user_id == user_id
    who = "You have" if is_own else f"{text.bold(snapshot, game.first)} has"
    is_open = answer.pending.state is not State.CONFIRMED
    if not answer.agrees:
        effect = "yours replaces it" if is_own else "the organizers are shown both versions"
    else:
        effect = "that confirms it" if is_open and not is_own else "it counts only once"
    return Message(
        f"{who if is_report else 'An organizer has'} already reported match #{game.id}: "
        f"{text.sentence(snapshot, game)}, played "
        f"{timestamp(game.played_at)}.\nIs yours the same game?"
        f" If it is, {effect}.",
        buttons=[
            [
                Button("The same game", league_id, "same-game", draft, ButtonStyle.success),
                Button("Another game", league_id, "another-game", draft),
            ]
        ],
    )


def _which_fixture(snapshot: Snapshot, question: WhichFixture) -> Message:
    league_id, lines, buttons = snapshot.league.id, ["What was this game for?"], []
    for fixture_id in question.fixture_ids[:8]:
        state = snapshot.competitions.states[fixture_id.edition]
        fixture = state.fixture(fixture_id)
        lines.append(
            f"- {named(state.edition, 60)}" + (f", {fixture.round_name}" if fixture else "")
        )
        buttons.append(
            Button(
                state.edition.name,
                league_id,
                "another-game",
                (question.draft_id, fixture_id.edition),
            )
        )
    if len(question.fixture_ids) == 1:
        lines.append(
            "Another report of that fixture is waiting to be confirmed. Only one can count for it."
        )
    buttons.append(Button(INDEPENDENT, league_id, "another-game", (question.draft_id, 0)))
    rows = [buttons[first : first + 2] for first in range(0, len(buttons), 2)]
    return Message("\n".join(lines), buttons=rows)


def pending_message(
    snapshot: Snapshot, reports: list[Result], user_id: int, number: int = 1, note: str = ""
) -> Message:
    league_id = snapshot.league.id
    if not reports:
        league = text.escape(snapshot.league.name)
        return Message(f"{note}\nNo report is waiting for you or from you in {league}.".strip())
    page, lines, rows = Page(reports, number, 4), [], []
    for result in page.items:
        game, row = result.game, []
        is_for_me = snapshot.players[game.second].user_id == user_id
        waiting = "you" if is_for_me else text.name(snapshot, game.second)
        status = f"waiting for {waiting}" if result.state is State.PENDING else result.state
        lines += [
            f"**#{game.id}** {text.sentence(snapshot, game)}",
            text.aside(f"{timestamp(game.played_at)} · {status}"),
        ]
        args = (game.id, "list")
        if is_for_me:
            row.append(
                Button(
                    f"{TICK} Confirm #{game.id}", league_id, "confirm", args, ButtonStyle.success
                )
            )
        if not is_for_me or result.state is not State.DISPUTED:
            verb = "Dispute" if is_for_me else "Cancel"
            row.append(Button(f"{CROSS} {verb} #{game.id}", league_id, "reject", args))
        rows.append(row)
    rows.append(page.buttons(league_id, "pending"))
    return Message(note, embed("Open reports", lines, page.label), rows)
