"""/standings of a competition. Drawing is slow: call it off the event loop."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.queries.base import LeagueInfo
from bot.queries.competitions.standings import StageTable, StandingsPage
from bot.queries.paging import Page
from bot.rules.competitions.amounts import ZERO, format_points
from bot.rules.competitions.edition import Status
from bot.rules.competitions.standings import Standing
from bot.views import text
from bot.views.competitions.kinds import view_of
from bot.views.competitions.table_pictures import ROWS_PER_PAGE, draw_standings, pages_of, record
from bot.views.competitions.tiebreaks import TIEBREAKS, explained, lead_in_words, value_in_words
from bot.views.competitions.wording import bonus_note, ordinal, place_name
from bot.views.message import Button, Message, add_field, address, dotted, embed, page_buttons

# A bracket of at most this many, such as a top cut, is listed above the table that led to it.
MOST_ABOVE_A_TABLE = 8
MOST_REASONS = 6  # beside a picture; the text has them all
NAME_WIDTH = 22
# Discord's limit on an embed's description, less room for the lines around a table.
ROOM_FOR_ROWS = 3200

_MARKS = {"up": "🔼 goes up", "down": "🔽 goes down", "through": "✅ goes on", None: ""}


class Part(NamedTuple):
    """The rows of one page."""

    table: StageTable
    rows: list[Standing]


def standings_message(
    shown: StandingsPage,
    asker: int | None = None,
    number: int = 1,
    as_picture: bool = True,
    can_draw: bool = True,
) -> Message:
    if not shown.tables:
        return _without_tables(shown, number)
    info, edition, league_id = shown.info, shown.edition, shown.info.league.id
    above, parts = _lay_out(shown.tables)
    page = Page(parts, number, 1)
    ((table, rows),) = page.items
    can_draw = can_draw and table.rules.has_table and bool(rows)
    is_drawn = as_picture and can_draw

    lines = [_status(shown)]
    if above and page.number == 1:
        lines += [f"__{_heading(above)}__", *_bracket_lines(shown, above.rows)]
    if not is_drawn:
        lines.append(f"__{_heading(table)}__")
        has_points = table.rules.has_table
        lines += _table_lines(info, table, rows) if has_points else _bracket_lines(shown, rows)
    made = embed(text.escape(edition.name), lines, dotted(info.league.name, page.label))
    add_field(made, "You", _own_place(shown, asker))
    message = Message(embed=made)
    if is_drawn:
        add_field(made, "Level on points", _reasons(info, table, rows, asker))
        png = draw_standings(edition.name, _heading(table), info, table, rows, asker)
        message.show_picture("standings.png", png, _alt_text(shown, table, rows))
    elif table.rules.has_table:
        add_field(made, "Tiebreaks, in order", explained(table.tiebreaks))

    args = edition.id, int(as_picture)
    buttons = [Button("Fixtures", league_id, "fixtures", (edition.id,))]
    if series := edition.series:
        buttons.append(Button(text.clip(series.name, 30), league_id, "series", (series.id,)))
    if can_draw:
        other = edition.id, int(not as_picture), page.number
        buttons.insert(
            0, Button("Text" if as_picture else "Picture", league_id, "standings", other)
        )
    own = next((n for n, part in enumerate(parts, 1) if _find(part.rows, asker)), page.number)
    if own != page.number:
        buttons.insert(0, Button("My place", league_id, "standings", (*args, own)))
    message.buttons = [page_buttons(page, league_id, "standings", *args), buttons]
    message.address = address(league_id, "standings", *args, page.number)
    return message


def _without_tables(shown: StandingsPage, number: int) -> Message:
    info, edition = shown.info, shown.edition
    page = Page(list(shown.placings.items()), number, ROWS_PER_PAGE)
    lines = [f"{place_name(shown.title, n)}: {text.name(info, player)}" for player, n in page.items]
    footer = dotted(info.league.name, page.label)
    return Message(
        embed=embed(text.escape(edition.name), [_status(shown), *lines], footer),
        buttons=[page_buttons(page, info.league.id, "standings", edition.id, 1)],
        address=address(info.league.id, "standings", edition.id, 1, page.number),
    )


def _lay_out(tables: Sequence[StageTable]) -> tuple[StageTable | None, list[Part]]:
    """A small bracket for the top of the first page, if there is one, and the pages."""
    latest, *earlier = tables
    is_above = earlier and not latest.rules.has_table and len(latest.rows) <= MOST_ABOVE_A_TABLE
    paged = earlier if is_above else tables
    parts = [Part(table, rows) for table in paged for rows in pages_of(table.rows) or [[]]]
    return latest if is_above else None, parts


def _status(shown: StandingsPage) -> str:
    if shown.edition.status is Status.CANCELLED:
        return "It was cancelled, so it has no standings."
    if shown.edition.status is Status.OPEN:
        return f"It has not started. Entries so far: {len(shown.edition.entrants)}; see /seeds."
    if shown.winner:
        return f"🏆 Won by {text.bold(shown.info, shown.winner)}."
    return "It ended with no winner." if shown.is_finished else "Standings so far."


def _heading(table: StageTable) -> str:
    name = view_of(table.rules, table.is_last).name()
    progress = f"after {table.rounds_played} of {text.count(table.round_count, 'round')}"
    if table.is_finished:
        progress = "final standings"
    elif table.round_name:
        progress = f"{table.round_name} of {table.round_count}"
    return dotted(name[0].upper() + name[1:], progress if table.rules.has_table else "won-lost")


def _table_lines(info: LeagueInfo, table: StageTable, rows: Sequence[Standing]) -> list[str]:
    """Where the page would overflow, only the tiebreak that decides is given."""
    lines = _rows_in_words(info, table, rows, table.tiebreaks)
    return lines if len("".join(lines)) < ROOM_FOR_ROWS else _rows_in_words(info, table, rows, [])


def _rows_in_words(
    info: LeagueInfo, table: StageTable, rows: Sequence[Standing], keys: Sequence[str]
) -> list[str]:
    lines = [text.aside(dotted("Points", "W-D-L", *(TIEBREAKS[key].heading for key in keys)))]
    for group, members in groupby(rows, lambda row: row.group):
        lines += [f"**{table.rules.group_name(group)}**"] if group else []
        lines += [
            f"`{row.place:>2}` {text.name(info, row.player, NAME_WIDTH)} "
            + dotted(
                f"**{format_points(row.points or ZERO)}**",
                record(row),
                *(value_in_words(key, value) for key, value in row.values if key in keys),
                bonus_note(row.bonus),
                text.aside(f"ahead {lead_in_words(row.lead, True)}") if row.lead else "",
                "dropped" * row.dropped,
                _MARKS[row.mark],
            )
            for row in members
        ]
    return lines


def _bracket_lines(shown: StandingsPage, rows: Sequence[Standing]) -> list[str]:
    return [
        f"`{'–' if row.is_playing or row.mark else row.place:>2}` "
        f"{text.name(shown.info, row.player, NAME_WIDTH)} "
        + dotted(f"**{row.wins}-{row.losses}**", _fate(shown, row), "dropped" * row.dropped)
        for row in rows
    ]


def _fate(shown: StandingsPage, row: Standing) -> str:
    if row.is_playing:
        return dotted("still in", row.round_name)
    if row.mark:
        return _MARKS[row.mark]
    return "🏆" if row.player == shown.winner else row.round_name


def _reasons(
    info: LeagueInfo, table: StageTable, rows: Sequence[Standing], asker: int | None
) -> list[str]:
    """Why each player is above the next. The asker's group comes first."""
    players, own = {row.player for row in rows if row.played}, _find(rows, asker)
    pairs = sorted(pairwise(table.rows), key=lambda pair: not own or pair[0].group != own.group)
    lines = [
        f"{text.name(info, row.player, NAME_WIDTH)} is above "
        f"{text.name(info, below.player, NAME_WIDTH)} {lead_in_words(row.lead)}."
        for row, below in pairs
        if row.lead and row.player in players
    ]
    more = len(lines[MOST_REASONS:])
    return lines[:MOST_REASONS] + ([f"…and {more} more: press Text."] if more else [])


def _own_place(shown: StandingsPage, asker: int | None) -> list[str]:
    """The asker's place and record, in the latest stage that they were in."""
    for table in shown.tables:
        if row := _find(table.rows, asker):
            if table.rules.has_table:
                return _place_in_table(shown.info, table, row)
            place = "" if row.is_playing or row.mark else place_name(shown.title, row.place)
            return [dotted(place, f"{row.wins} won, {row.losses} lost", _fate(shown, row))]
    return []


def _place_in_table(info: LeagueInfo, table: StageTable, own: Standing) -> list[str]:
    group = [row for row in table.rows if row.group == own.group]
    where = f" in {table.rules.group_name(own.group)}" if own.group else ""
    place = f"**{ordinal(own.place)}** of {len(group)}{where}"
    points = text.points(own.points or ZERO)
    lines = [dotted(place, points, record(own), "dropped" * own.dropped, _MARKS[own.mark])]
    for row, below in pairwise(group):
        if below is own and row.lead:
            lines.append(f"{text.bold(info, row.player)} is above you {lead_in_words(row.lead)}.")
        elif row is own and row.lead:
            lines.append(
                f"You are above {text.bold(info, below.player)} {lead_in_words(row.lead)}."
            )
    return lines


def _find(rows: Sequence[Standing], player: int | None) -> Standing | None:
    return next((row for row in rows if row.player == player), None)


def _alt_text(shown: StandingsPage, table: StageTable, rows: Sequence[Standing]) -> str:
    parts = (
        (f"{table.rules.group_name(row.group)}: " if row.group and row.place == 1 else "")
        + f"{row.place}. {text.clip(shown.info.name(row.player), 25)} "
        + format_points(row.points or ZERO)
        for row in rows
    )
    return f"{shown.edition.name}. {'; '.join(parts)}"
