"""A table, as a picture or as text. Drawing is slow: do it off the event loop."""

from collections.abc import Sequence

from bot.league.base.times import show
from bot.league.base.timestamps import timestamp
from bot.league.tables.building import TableRow
from bot.queries.paging import Page
from bot.queries.tables.table import TablePage
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.definitions import Title
from bot.rules.scoring.table import PointsRow
from bot.views import text
from bot.views.competitions.wording import bonus_note, step_name
from bot.views.message import Button, Message, address, dotted, embed, page_buttons
from bot.views.pictures.table import Column, Line, draw_table

# Discord shrinks a tall picture, so a table that needs pages anyway gets short ones.
MOST_IN_ONE_PICTURE = 20
PICTURE_ROWS = 10
TEXT_ROWS = 20
TOP_ROWS = 10
LAST_LATIN_LETTER = "\u024f"


def table_message(
    table: TablePage,
    *,
    asker: int | None = None,
    number: int = 1,
    as_picture: bool = True,
    can_draw: bool = True,
) -> Message:
    as_picture = as_picture and can_draw
    drawn_rows = PICTURE_ROWS if len(table.rows) > MOST_IN_ONE_PICTURE else MOST_IN_ONE_PICTURE
    size, other_size = (drawn_rows, TEXT_ROWS) if as_picture else (TEXT_ROWS, drawn_rows)
    league, page = table.info.league, Page(table.rows, number, size)
    title = f"{text.escape(league.name)}: {heading(table)}"
    footer = dotted(page.label, _updated(table))
    # The buttons name the post that movement is counted from, as a newer one may follow.
    where = (table.by, table.year or 0, table.season, table.since.id if table.since else 0)
    here = address(league.id, "table", *where, int(as_picture), page.number)
    if not table.rows:
        return Message(embed=embed(title, [_why_empty(table), *_notes(table)]), address=here)
    own = next((row for row in table.rows if row.player == asker), None)
    lines = [f"You are **#{own.rank}** of {len(table.rows)}."] if own else []
    if not as_picture:
        lines += [_headings(table), *_text_lines(table, page.items, asker)]
    message = Message(embed=embed(title, [*lines, *_notes(table)], footer), address=here)
    if as_picture:
        message.show_picture("table.png", *table_picture(table, page.items, asker))

    others = []
    if can_draw:
        label = "Text" if as_picture else "Picture"
        # The other form opens at the asker's row if it is in view, or else at the first.
        place = table.rows.index(own if own and own in page.items else page.items[0])
        other_page = place // other_size + 1
        others.append(Button(label, league.id, "table", (*where, int(not as_picture), other_page)))
    if own and own not in page.items:
        own_page = table.rows.index(own) // size + 1
        others.append(Button("My row", league.id, "table", (*where, int(as_picture), own_page)))
    others += [
        Button(f"By {by}", league.id, "table", (by, 0, table.season, "", int(as_picture), 1))
        for by in table.orders
        if by != table.by
    ]
    message.buttons = [page_buttons(page, league.id, "table", *where, int(as_picture)), others]
    return message


def table_picture(
    table: TablePage, rows: Sequence[TableRow], asker: int | None = None
) -> tuple[bytes, str]:
    """The picture and its alt text."""
    drawn = [_line(table, row, asker) for row in rows]
    title = f"{table.info.league.name}: {heading(table)}"
    who = text.competitor(table.info).capitalize()
    return draw_table(title, "", _columns(table), drawn, who=who), _alt_text(table, drawn)


def top_lines(table: TablePage, most: int = TOP_ROWS) -> list[str]:
    """The first rows as text, for other messages to quote."""
    lines = _text_lines(table, table.rows[:most])
    return [_headings(table), *lines] if lines and table.rules.scoring else lines


def _headings(table: TablePage) -> str:
    return text.aside(dotted(*(column.heading for column in _columns(table))))


def _text_lines(table: TablePage, rows: Sequence[TableRow], asker: int | None = None) -> list[str]:
    lines = []
    for row in rows:
        line = _line(table, row, asker)
        main, *rest = line.cells
        figures = dotted(f"**{main}**", *rest, _movement(line), text.one_line(line.note, 60))
        marker = " ◀ you" if line.marked else ""
        lines.append(f"`{line.rank:>2}` {text.name(table.info, row.player)} {figures}{marker}")
    return lines


def heading(table: TablePage) -> str:
    season = f", season {table.season}" if table.info.season.number > 1 else ""
    points = "points" if table.rules.scoring else "ranking points"
    what = points if table.by == "points" else "ratings"
    return f"merit {table.year}" if table.by == "merit" else f"{what}{season}"


def _why_empty(table: TablePage) -> str:
    if not table.is_current_year:
        return f"Nobody has merit in {table.year}."
    if table.season != table.info.season.number:
        return "Nobody was on this table."
    scoring = table.rules.scoring
    if scoring and scoring.places and table.rules.results.sides > 2:
        return "Nobody is on this table yet. Report a game with /placings!"
    return "Nobody is on this table yet. /report a game!"


def _columns(table: TablePage) -> list[Column]:
    record = Column("W-D-L" if table.rules.results.draws else "W-L")
    if table.by == "points" and (scoring := table.rules.scoring):
        last = Column("+/−" if shows_scores(table) else "Rating")
        return [Column("Points", "main"), Column("Played") if scoring.places else record, last]
    if table.by == "points":
        return [Column("Points", "main"), Column("Pot.", "red"), Column("Rating")]
    if table.by == "merit":
        return [Column("Merit", "main"), record]
    return [Column("Rating", "main"), record]


def shows_scores(table: TablePage) -> bool:
    """A phone has room for the score difference or the rating, but not for both."""
    scoring = table.rules.scoring
    if scoring is None or "score_difference" not in scoring.tie_order:
        return False
    return any(row.scored and row.scored.score_for for row in table.rows)


def _line(table: TablePage, row: TableRow, asker: int | None) -> Line:
    return Line(
        rank=str(row.rank),
        name=table.info.name(row.player),
        cells=_cells(table, row),
        movement=table.places_gained(row),
        is_new=table.is_new(row),
        marked=row.player == asker,
        note=dotted(*honours(table, row), *remarks(row)),
    )


def _cells(table: TablePage, row: TableRow) -> tuple[str, ...]:
    rules = table.rules
    rating = text.rating(row.rating, rules.rating.decimals, row.is_provisional)
    record = text.wins_draws_losses(row.record, rules.results.draws)
    if (scored := row.scored) and rules.scoring:
        difference = score_difference(scored)
        games = str(row.record.played) if rules.scoring.places else record
        return format_points(scored.points), games, difference if shows_scores(table) else rating
    if row.ranked:
        potential = format_points(row.ranked.potential, signed=True) if row.ranked.potential else ""
        return format_points(row.ranked.points), potential, rating
    main = rating if row.merit is None else text.rounded(row.merit, 1)
    return main, record


def honours(table: TablePage, row: TableRow) -> list[str]:
    held = [_style(title) for title in table.titles.get(row.player, ())]
    if table.rules.alpha and row.player in table.alphas:
        held.append(table.rules.alpha.name)
    return held


def remarks(row: TableRow) -> list[str]:
    notes = [bonus_note(row.scored.bonus)] if row.scored and row.scored.bonus else []
    if (line := row.ranked or row.scored) and line.tiebreak:
        notes.append(f"tie: {step_name(line.tiebreak)}")
    return notes


def _style(title: Title) -> str:
    """What a holder is called. A style such as 大名 follows the title's words in Latin letters."""
    if _latin_words(title.style):
        return title.style
    return " ".join([*_latin_words(title.name), title.style])


def _latin_words(words: str) -> list[str]:
    return [word for word in words.split() if max(word) <= LAST_LATIN_LETTER]


def score_difference(row: PointsRow) -> str:
    difference = row.score_for - row.score_against
    return "+" * (difference > 0) + text.trimmed(difference)


def arrow(places_gained: int | None) -> str:
    return f"{'▲' if places_gained > 0 else '▼'}{abs(places_gained)}" if places_gained else ""


def _movement(line: Line) -> str:
    return "new" if line.is_new else arrow(line.movement)


def who_is_ranked(table: TablePage) -> list[str]:
    """Plain sentences on who is on the table, and on what counts for it."""
    rules, notes = table.rules.table, []
    if table.by != "merit" and rules.min_games:
        notes.append(f"Ranked from {text.count(rules.min_games, 'game')}.")
    if table.by != "merit" and rules.hide_after_days:
        notes.append(f"Hidden after {text.count(rules.hide_after_days, 'day')} without a game.")
    if table.by == "rating" and rules.hide_provisional and table.rules.rating.has_deviation:
        notes.append("Players are ranked once their rating is no longer provisional.")
    elif table.by == "rating" and any(row.is_provisional for row in table.rows):
        notes.append("A rating with ? is provisional: it settles with more games.")
    if table.by == "points" and (scoring := table.rules.scoring):
        notes += ["Only round-robin fixtures score."] if table.fixtures_only else []
        if scoring.min_sides > 2:
            notes.append(f"A game needs {scoring.min_sides} sides to score.")
        notes += [f"Best {scoring.best_of:,} results count."] if scoring.best_of else []
    return notes


def _notes(table: TablePage) -> list[str]:
    notes = who_is_ranked(table)
    if table.by == "points" and table.rules.scoring and table.rows:
        notes.append("/points explains.")
    if any(row.ranked and row.ranked.potential for row in table.rows):
        notes.append("Pot. is the most that running editions can still add. /points explains.")
    if table.since and table.since.ranks and table.since.ranks != table.ranks:
        posted = timestamp(table.since.at)
        notes.append(f"Arrows show movement since the post of {posted}.")
    return [text.aside(" ".join(notes))] if notes else []


def _updated(table: TablePage) -> str:
    for what, at in ("updated", table.points_updated_at), ("result", table.last_result_at):
        if at is not None:
            return f"Last {what} {show(at, table.info.zone)} ({table.info.league.timezone})"
    return ""


def _alt_text(table: TablePage, lines: list[Line]) -> str:
    rows = (
        f"{line.rank}. {text.clip(line.name, 30)} {line.cells[0]} {_movement(line)}".strip()
        for line in lines
    )
    return f"Table of {heading(table)}: {'; '.join(rows)}"
