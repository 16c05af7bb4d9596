"""/fixtures. Drawing is work: call it off the event loop."""

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import end_timestamp
from bot.league.competitions.finding import editions_that, is_any, title_of
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.edition import Status
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState
from bot.views import text
from bot.views.competitions.drawing import alt_text, opening_page, pictures
from bot.views.competitions.wording import fixture_line, format_in_words, place_name, step_name
from bot.views.message import Button, Message, Page, add_field, address, dotted, embed

LINES_PER_PAGE = 22
MOST_OWN_GAMES = 4


def fixtures_message(
    snapshot: Snapshot,
    state: EditionState,
    asker: int | None = None,
    *,
    number: int | None = None,
    as_picture: bool = True,
    can_draw: bool = True,
) -> Message:
    league_id, edition = snapshot.league.id, state.edition
    drawn = pictures(snapshot, state, asker) if can_draw else []
    can_draw = bool(drawn) and drawn[0].stage is state.stages[-1]
    as_picture = as_picture and can_draw
    page = (
        Page(drawn, number or opening_page(drawn), 1)
        if as_picture
        else Page(_lines(snapshot, state), number or 1, LINES_PER_PAGE)
    )
    lines = [_status(snapshot, state), text.aside(format_in_words(edition.definition))]
    if state.stages and (gone := sorted(state.edition.withdrawn_in(state.stages[-1].index))):
        more = f" ({len(gone)} in all)" if gone[10:] else ""
        names = ", ".join(text.name(snapshot, player, 25) for player in gone[:10])
        lines.append(f"Withdrawn{more}, and so unable to go on or win: {names}.")
    if not as_picture:
        lines += map(str, page.items)
    message = Message(
        embed=embed(text.escape(edition.name), lines, dotted(snapshot.league.name, page.label))
    )
    assert message.embed is not None
    if asker:
        add_field(message.embed, "Your next games", own_games(snapshot, asker))
    if as_picture:
        stage, draw, _ = drawn[page.number - 1]
        message.show_picture("fixtures.png", draw(), alt_text(snapshot, state, stage))

    paging = page.buttons(league_id, "fixtures", edition.id, int(as_picture))
    if can_draw:
        label = "Text" if as_picture else "Picture"
        paging.append(Button(label, league_id, "fixtures", (edition.id, int(not as_picture))))
    others = [
        Button(text.clip(other.edition.name, 40), league_id, "fixtures", (other.edition.id,))
        for other in editions_that(snapshot, is_any)
        if other.is_running and other is not state
    ]
    message.buttons = [paging, others[:3], others[3:6]]
    message.address = address(league_id, "fixtures", edition.id, int(as_picture), page.number)
    return message


def own_games(snapshot: Snapshot, player: int) -> list[str]:
    history = snapshot.competitions
    fixtures = sorted(history.open_fixtures(player), key=lambda fixture: fixture.id.round)
    lines = []
    for fixture in fixtures[:MOST_OWN_GAMES]:
        state = history.states[fixture.id.edition]
        opponent = next(each for each in fixture.players if each != player)
        where = f"{text.one_line(state.edition.name, 40)}, {fixture.round_name}"
        lines.append(
            f"v {text.bold(snapshot, opponent, 30)}: {dotted(where, due(snapshot, state, fixture))}"
        )
    if more := len(fixtures[MOST_OWN_GAMES:]):
        lines.append(f"…and {more} more.")
    return lines or ["None just now."]


def due(snapshot: Snapshot, state: EditionState, fixture: Fixture) -> str:
    deadline = state.deadline(fixture.id)
    return "" if deadline is None else f"due by {end_timestamp(deadline, snapshot.zone)}"


def _status(snapshot: Snapshot, state: EditionState) -> str:
    if state.edition.status is Status.CANCELLED:
        return "It was cancelled. Its games count as independent."
    if state.edition.status is Status.OPEN:
        return (
            f"Taking entries: {len(state.edition.entrants)} so far. /join to enter; /seeds "
            "shows who is in."
        )
    if state.is_finished and not state.winner:
        return "It ended with no winner, as all who were left had withdrawn."
    if state.winner:
        left = " Third place is still to be decided." if state.is_running else ""
        return f"🏆 Won by {text.bold(snapshot, state.winner)}.{left}"
    holder = state.edition.holder
    held = f" Holder: {text.bold(snapshot, holder)}." if holder else ""
    return f"{text.count(len(state.open_fixtures()), 'fixture')} open.{held}"


def _lines(snapshot: Snapshot, state: EditionState) -> list[str]:
    if state.edition.status is Status.RECORDED:
        title = title_of(snapshot, state.edition.title)
        return [
            f"{place_name(title, place)}: {text.name(snapshot, p)}"
            for p, place in state.placings.items()
        ]
    lines = []
    for stage in reversed(state.stages):
        lines += _table(snapshot, stage)
        for fixtures in stage.rounds:
            heading = ""
            for fixture in fixtures:
                if fixture.round_name != heading:
                    heading = fixture.round_name
                    lines.append(dotted(f"__{heading}__", due(snapshot, state, fixture)))
                lines.append(fixture_line(snapshot, fixture, 22))
    return lines


def _table(snapshot: Snapshot, stage: StageState) -> list[str]:
    has_scores = any(row.score_for for row in stage.table)
    lines = [
        f"`{row.place:>2}` {text.name(snapshot, row.player, 30)} "
        + dotted(
            f"**{format_points(row.points)}**",
            f"{row.wins}-{row.draws}-{row.losses}",
            f"{row.score_for:g}:{row.score_against:g}" if has_scores else "",
            f"by {step_name(row.tiebreak)}" if row.tiebreak and row.played else "",
            "withdrawn" if row.player in stage.withdrawn else "",
        )
        for row in stage.table
    ]
    return (
        [text.aside(dotted("Points", "W-D-L", "for:against" if has_scores else "")), *lines]
        if lines
        else []
    )
