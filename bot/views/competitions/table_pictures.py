"""A stage's table as pictures, and its rows as pages."""

from collections.abc import Sequence
from itertools import groupby

from bot.queries.base import LeagueInfo
from bot.queries.competitions.standings import StageTable, stage_table
from bot.rules.competitions.amounts import ZERO, format_points
from bot.rules.competitions.standings import Standing
from bot.views import text
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.tiebreaks import TIEBREAKS, figure
from bot.views.message import dotted
from bot.views.pictures.table import Column, Line, draw_table

ROWS_PER_PAGE = 24
# With more tiebreaks than this, the record gives up its column, and then the last tiebreaks do.
MOST_FIGURES = 4


def table_pictures(drawing: Drawing) -> list[Picture]:
    table = stage_table(drawing.stage)
    return [
        drawing.picture(
            (any(row.player == drawing.asker for row in rows),),
            draw_standings,
            drawing.info,
            table,
            rows,
            drawing.asker,
        )
        for rows in pages_of(table.rows)
    ]


def pages_of(rows: Sequence[Standing]) -> list[list[Standing]]:
    """A group is split only if it is larger than a page."""
    pages: list[list[Standing]] = []
    for _, each in groupby(rows, lambda row: row.group):
        group = list(each)
        if pages and len(pages[-1]) + len(group) <= ROWS_PER_PAGE:
            pages[-1] += group
        else:
            pages += [group[at : at + ROWS_PER_PAGE] for at in range(0, len(group), ROWS_PER_PAGE)]
    return pages


def record(row: Standing) -> str:
    return f"{row.wins}-{row.draws}-{row.losses}"


def draw_standings(
    title: str,
    subtitle: str,
    info: LeagueInfo,
    table: StageTable,
    rows: Sequence[Standing],
    asker: int | None,
) -> bytes:
    keys = table.tiebreaks[:MOST_FIGURES]
    has_record = len(keys) < MOST_FIGURES
    columns = [Column("Pts", "main"), *[Column("W-D-L")] * has_record]
    first_tiebreak = len(columns)
    columns += [Column(TIEBREAKS[key].heading + "%" * TIEBREAKS[key].is_share) for key in keys]
    lines = []
    for row in rows:
        points = format_points(row.points or ZERO) + "*" * bool(row.bonus)
        figures = [figure(key, value) for key, value in row.values[: len(keys)]]
        decider = row.lead.key if row.lead else None
        lines.append(
            Line(
                str(row.place),
                info.name(row.player),
                (points, *[record(row)] * has_record, *figures),
                marked=row.player == asker,
                group=table.rules.group_name(row.group) if row.group else "",
                sign="out" if row.dropped else row.mark,
                underlined=first_tiebreak + keys.index(decider) if decider in keys else None,
            )
        )
    key = dotted(
        "Underlined: why above the next" * any(line.underlined for line in lines),
        "Dot: goes on" * any(line.sign == "through" for line in lines),
        "Arrow: goes up or down" * any(line.sign in ("up", "down") for line in lines),
        "Cross: dropped" * any(row.dropped for row in rows),
        "* with a penalty or bonus" * any(row.bonus for row in rows),
    )
    return draw_table(title, subtitle, columns, lines, key, text.competitor(info).capitalize())
