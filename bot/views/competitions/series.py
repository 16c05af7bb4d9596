"""/standings of a series."""

from bot.queries.competitions.series import SeriesPage
from bot.queries.paging import Page
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.edition import Series
from bot.rules.competitions.series import POINTS_FOR_A_TIE, NightScore, SeriesRow
from bot.views import text
from bot.views.competitions.table_pictures import ROWS_PER_PAGE
from bot.views.competitions.wording import ordinal
from bot.views.message import Button, Message, add_field, address, dotted, embed, page_buttons

ROOM_FOR_ROWS = 3000
MOST_NIGHTS_LISTED = 10
MOST_PLACES_LISTED = 32


def series_message(shown: SeriesPage, asker: int | None = None, number: int = 1) -> Message:
    info, series, league_id = shown.info, shown.series, shown.info.league.id
    rows = [_row(shown, row) for row in shown.rows]
    size = min(ROWS_PER_PAGE, ROOM_FOR_ROWS // max(map(len, rows), default=1)) or 1
    page = Page(rows, number, size)
    heading = text.aside("Total = each night in order; – is a night missed")
    lines = [how_it_pays(series), *([heading, *page.items] if rows else ["No night has started."])]
    made = embed(text.escape(series.name), lines, dotted(info.league.name, page.label))
    add_field(made, "Nights", _nights(shown))
    buttons = page_buttons(page, league_id, "series", series.id)
    for index, row in enumerate(shown.rows):
        if row.player == asker:
            add_field(made, "You", _own_nights(shown, row))
            if (own := index // size + 1) != page.number:
                buttons.append(Button("My place", league_id, "series", (series.id, own)))
    where = address(league_id, "series", series.id, page.number)
    return Message(embed=made, buttons=[buttons], address=where)


def how_it_pays(series: Series) -> str:
    if series.places:
        paid = ", ".join(map(format_points, series.places[:MOST_PLACES_LISTED]))
        pays = (
            f"A night pays by place: {paid}{', …' if series.places[MOST_PLACES_LISTED:] else '.'}"
        )
    else:
        pays = (
            "A night pays its match points, without the cut. "
            f"A bracket pays {POINTS_FOR_A_TIE} for each tie won."
        )
    if series.turning_up:
        pays += f" Turning up adds {format_points(series.turning_up)}."
    if series.best:
        best = "night counts" if series.best == 1 else f"{series.best} nights count"
        pays += f" Only the best {best}; the rest are struck out."
    return pays


def _row(shown: SeriesPage, row: SeriesRow) -> str:
    own = {score.edition: _term(score) for score in row.nights}
    terms = " · ".join(own.get(night.edition, "–") for night in shown.nights)
    name = text.name(shown.info, row.player, 22)
    return f"`{row.place:>2}` {name} **{format_points(row.points)}** = {terms}"


def _term(score: NightScore) -> str:
    term = format_points(score.earned)
    if score.turning_up:
        term += f"+{format_points(score.turning_up)}"
    return term if score.counts else f"~~{term}~~"


def _nights(shown: SeriesPage) -> list[str]:
    lines = [
        f"`{number}` {text.one_line(night.name, 35)}{'' if night.is_finished else ' (under way)'}"
        for number, night in enumerate(shown.nights, 1)
    ]
    return _latest(lines + [f"{text.one_line(name, 35)} (not started)" for name in shown.upcoming])


def _own_nights(shown: SeriesPage, row: SeriesRow) -> list[str]:
    names = {night.edition: text.one_line(night.name, 20) for night in shown.nights}
    lines = [f"{names[score.edition]}: {_explained(score)}" for score in row.nights]
    place = f"**{ordinal(row.place)}** of {len(shown.rows)}"
    return [dotted(place, text.points(row.points)), *_latest(lines)]


def _explained(score: NightScore) -> str:
    earned = format_points(score.earned)
    if score.basis == "place":
        words = f"{earned} for {ordinal(score.place)}" if score.place else "no place yet"
    elif score.basis == "ties":
        words = f"{earned} for {text.count(int(score.earned / POINTS_FOR_A_TIE), 'tie')} won"
    else:
        words = f"{earned} in match points"
    if score.turning_up:
        words += f" + {format_points(score.turning_up)} for turning up"
    return words if score.counts else f"~~{words}~~"


def _latest(lines: list[str]) -> list[str]:
    earlier = len(lines[:-MOST_NIGHTS_LISTED])
    return ([f"…{earlier} earlier, then:"] if earlier else []) + lines[-MOST_NIGHTS_LISTED:]
