"""/fixtures. Drawing is slow: call it off the event loop."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from bot.league.base.timestamps import timestamp
from bot.queries.base import LeagueInfo
from bot.queries.competitions.competition import Competition
from bot.queries.competitions.fixtures import FixturesPage
from bot.queries.competitions.rounds import Round
from bot.queries.paging import Page
from bot.rules.competitions.edition import Status
from bot.rules.competitions.state import EditionState
from bot.views import text
from bot.views.competitions.drawing import Drawing, Picture, alt_text
from bot.views.competitions.kinds import format_in_words, view_of
from bot.views.competitions.rounds import player_buttons, progress
from bot.views.competitions.wording import due, place_name
from bot.views.meetings import agreed_lines, schedule_button
from bot.views.message import Button, Message, add_field, address, dotted, embed, page_buttons

LINES_PER_PAGE = 22
MOST_NEXT_GAMES = 4


def fixtures_message(
    shown: FixturesPage,
    number: int | None = None,
    as_picture: bool | None = None,
    can_draw: bool = True,
) -> Message:
    """By default a Swiss is shown as text, which has its tables, and the rest as a picture."""
    under_way = Round.of(shown.competition)
    info, state = shown.competition.info, shown.competition.state
    league_id, edition = info.league.id, state.edition
    pictures = _pictures(info, state, shown.asker) if can_draw else []
    can_draw = bool(pictures) and pictures[0].stage is state.stages[-1]
    as_picture = (under_way is None if as_picture is None else as_picture) and can_draw
    page = (
        Page(pictures, number or _opening_page(pictures), 1)
        if as_picture
        else Page(_lines(shown.competition, shown.asker), number or 1, LINES_PER_PAGE)
    )
    lines = [_status(info, state), text.aside(format_in_words(edition.definition))]
    if under_way:
        lines[0] = progress(under_way)
    if state.stages and (gone := sorted(edition.withdrawn_in(state.stages[-1].index))):
        more = f" ({len(gone)} in all)" if gone[10:] else ""
        names = ", ".join(text.name(info, player, 25) for player in gone[:10])
        keep_place = any(stage.definition.drops_keep_place for stage in state.stages)
        lead = f"Dropped{more}" if keep_place else f"Withdrawn{more}, and so unable to go on or win"
        lines.append(f"{lead}: {names}.")
    if not as_picture:
        lines += [line() if callable(line) else str(line) for line in page.items]
    made = embed(text.escape(edition.name), lines, dotted(info.league.name, page.label))
    if shown.asker and (shown.next_games or not state.is_finished):
        add_field(made, "Your next games", _next_games(shown))
    add_field(made, "Agreed times", agreed_lines(info, shown.agreed))
    message = Message(embed=made)
    if as_picture:
        stage, draw, *_ = pictures[page.number - 1]
        message.show_picture("fixtures.png", draw(), f"{edition.name}. {alt_text(info, stage)}")

    paging = page_buttons(page, league_id, "fixtures", edition.id, int(as_picture))
    if can_draw:
        label = "Text" if as_picture else "Picture"
        paging.append(Button(label, league_id, "fixtures", (edition.id, int(not as_picture))))
    others = [
        Button(text.clip(other.name, 40), league_id, "fixtures", (other.id,))
        for other in shown.also_running
    ]
    parts = _part_buttons(league_id, edition.id, pictures, page.number) if as_picture else []
    has_game = under_way and any(shown.asker in each.players for each in under_way.tables_out)
    own = player_buttons(under_way) if under_way and has_game else []
    if any(not game.table for game in shown.next_games) and len(own) < 5:
        own.append(schedule_button(league_id))
    message.buttons = [own, paging, *[parts] * bool(parts), others[:3], others[3:6]]
    message.address = address(league_id, "fixtures", edition.id, int(as_picture), page.number)
    return message


def _pictures(info: LeagueInfo, state: EditionState, asker: int | None) -> list[Picture]:
    """The pictures of an edition's stages, the latest stage first."""
    pictures = []
    for stage in reversed(state.stages):
        if stage.fixtures:
            view = view_of(stage.definition, stage.is_last)
            drawing = Drawing(info, stage, state.edition.name, view.name().capitalize(), asker)
            pictures += view.pictures(drawing)
    return pictures


def _opening_page(pictures: list[Picture]) -> int:
    relevances = [each.relevance for each in pictures if each.stage is pictures[0].stage]
    return relevances.index(max(relevances)) + 1


def _part_buttons(league_id: int, edition: int, pictures: list[Picture], at: int) -> list[Button]:
    """Short cuts to a stage's other bracket and, in a large one, back to the presser's own page."""
    shown = pictures[at - 1]
    pages = [(n, each) for n, each in enumerate(pictures, 1) if each.stage is shown.stage]
    buttons = []
    for part in dict.fromkeys(each.part for _, each in pages if each.part != shown.part):
        own = (page for page in pages if page[1].part == part)
        number, _ = max(own, key=lambda page: page[1].relevance)
        buttons.append(Button(part, league_id, "fixtures", (edition, 1, number)))
    if len(pages) > 3:
        buttons.append(Button("My part", league_id, "fixtures", (edition, 1)))
    return buttons


def _next_games(shown: FixturesPage) -> list[str]:
    info, lines = shown.competition.info, []
    for game in shown.next_games[:MOST_NEXT_GAMES]:
        where = f"{text.one_line(game.competition, 40)}, {game.round_name}"
        where += f", table {game.table}" if game.table else ""
        where += f", {game.colour}" if game.colour else ""
        when = f"📅 {timestamp(game.time)}" if game.time else due(info, game.deadline)
        opponent = text.bold(info, game.opponent, 30)
        lines.append(f"v {opponent}: {dotted(where, when)}")
    if more := len(shown.next_games[MOST_NEXT_GAMES:]):
        lines.append(f"…and {more} more.")
    return lines or ["None just now."]


def _status(info: LeagueInfo, state: EditionState) -> str:
    if state.edition.status is Status.CANCELLED:
        return "It was cancelled. Its games count as independent."
    if state.edition.status is Status.OPEN:
        cap = f", for {state.edition.cap} places" if state.edition.cap else ""
        return (
            f"Taking entries: {len(state.edition.entrants)} so far{cap}. /join to enter; /seeds "
            "shows who is in."
        )
    if state.is_finished and not state.winner:
        return "It ended with no winner, as all who were left had withdrawn."
    if state.winner:
        left = " Third place is still to be decided." if state.is_running else ""
        return f"🏆 Won by {text.bold(info, state.winner)}.{left}"
    holder = state.edition.holder
    held = f" Holder: {text.bold(info, holder)}." if holder else ""
    return f"{text.count(len(state.open_fixtures()), 'fixture')} open.{held}"


def _lines(competition: Competition, asker: int | None) -> Sequence[str | Callable[[], str]]:
    """The asker's group comes first.

    A fixture's line is written only if it is on the page, as there can be thousands.
    """
    info, state = competition.info, competition.state
    if state.edition.status is Status.RECORDED:
        return [
            f"{place_name(competition.title, place)}: {text.name(info, player)}"
            for player, place in state.placings.items()
        ]
    lines: list[str | Callable[[], str]] = []
    for stage in reversed(state.stages):
        view = view_of(stage.definition, stage.is_last)
        for group, part in sorted(
            view.sections(stage), key=lambda each: asker not in each[1].seeds
        ):
            lines += [f"**{group}**"] if group else []
            table = view.table_lines(info, part)
            rounds = [list(each) for _, each in groupby(part.fixtures, lambda f: f.round_name)]
            lines += [] if view.is_latest_first else table
            for fixtures in reversed(rounds) if view.is_latest_first else rounds:
                name = fixtures[0].round_name
                heading = f"__{group}, {name}__" if group else f"__{name}__"
                lines.append(dotted(heading, due(info, state.deadline(fixtures[0].id))))
                lines += [partial(view.fixture_line, info, fixture) for fixture in fixtures]
            lines += table if view.is_latest_first else []
    return lines
