"""The pictures that chat apps show for a pasted link."""

from bot.league.base.times import show
from bot.league.competitions.finding import edition_numbered
from bot.queries.competitions.standings import stage_table, with_final_places
from bot.queries.site.front import played
from bot.queries.site.match import find_game
from bot.queries.site.player import player_page
from bot.queries.tables.table import table_page
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.brackets import Bracket
from bot.rules.errors import Refusal
from bot.rules.numbers import round_half_up
from bot.views import text
from bot.views.competitions.table_pictures import record
from bot.views.pictures.chart import draw_chart
from bot.views.pictures.png import padded
from bot.views.pictures.table import Column, Line, draw_table
from bot.views.ratings.summary import chart_picture
from bot.views.results.line_up import place
from bot.views.tables.table import table_picture
from bot.web.competition_words import has_place, progress
from bot.web.pages.table import chosen_table
from bot.web.responses import Content
from bot.web.routes import page
from bot.web.visit import Visit

PNG = "image/png"
ROWS = 5
ASPECT = 1.91  # most apps crop a preview to this


@page("preview.png")
def table_preview(visit: Visit, by: str = "", season: int = 0, year: int = 0) -> Content:
    table = table_page(chosen_table(visit, by, season, year))
    return _preview(table_picture(table, table.rows[:ROWS])[0])


@page("players/{player}.png")
def player_preview(visit: Visit, player: int, season: int = 0) -> Content:
    shown = player_page(visit.snapshot, player, season or None, visit.now)
    if not shown.summary.course.points:
        return _preview(draw_chart(shown.info.name(player), []))
    return _preview(chart_picture(shown.info, player, shown.summary)[0])


@page("matches/{match}.png")
def match_preview(visit: Visit, match: int) -> Content:
    snapshot = visit.snapshot
    game, moves = played(snapshot, find_game(snapshot, match))
    has_scores, lines = any(side.score is not None for side in game.sides), []
    for player, before, after, _, decimals, provisional in [*moves.values()][:ROWS]:
        side = game.side_of(player)
        score = "" if side.score is None else text.trimmed(side.score)
        change = round_half_up(after, decimals) - round_half_up(before, decimals)
        cells = text.rating(after, decimals, provisional[1]), text.signed(change, decimals)
        lines.append(Line(place(side), snapshot.name(player), (score,) * has_scores + cells))
    columns = [Column("Score", "main")] * has_scores + [Column("Rating"), Column("Change")]
    title, when = f"{snapshot.league.name}: match #{game.id}", show(game.played_at, snapshot.zone)
    more = f"and {len(moves) - ROWS} more" if len(moves) > ROWS else ""
    who = "Team" if snapshot.rules.has_teams else "Player"
    return _preview(draw_table(title, when, columns, lines, more, who))


@page("competitions/{number}.png")
def competition_preview(visit: Visit, number: int) -> Content:
    """The top of the latest stage's standings."""
    snapshot = visit.snapshot
    state = edition_numbered(snapshot, number)
    if not state.stages:
        raise Refusal(f"{state.edition.name} has no standings.")
    table, lines = with_final_places(stage_table(state.stages[-1]), state), []
    for row in table.rows[:ROWS]:
        rank = str(row.place) if has_place(row, isinstance(table.rules, Bracket)) else "–"
        cells = (f"{row.wins}-{row.losses}",)
        shown = cells if row.points is None else (format_points(row.points), record(row))
        group = table.rules.group_name(row.group) if row.group else ""
        lines.append(Line(rank, snapshot.name(row.player), shown, group=group))
    columns = [Column("Pts", "main"), Column("W-D-L")] if table.rules.has_table else [Column("W-L")]
    more = f"and {len(table.rows) - ROWS} more" if table.rows[ROWS:] else ""
    who = "Team" if snapshot.rules.has_teams else "Player"
    return _preview(draw_table(state.edition.name, progress(state), columns, lines, more, who))


def _preview(png: bytes) -> Content:
    return Content(padded(png, ASPECT), PNG)
