"""The list of competitions, one competition, and a series."""

from bot.queries.competitions.competition import Competition
from bot.queries.competitions.rounds import Round
from bot.queries.competitions.seeds import seeded_entries
from bot.queries.competitions.series import series_of
from bot.queries.paging import Page
from bot.queries.site.competitions import competition_list, podium, stage_numbered, stages_shown
from bot.queries.site.stage import PAGE_ROWS, Asked, stage_page
from bot.rules.competitions.edition import Status
from bot.views.competitions.series import how_it_pays
from bot.web import bracket, competition_words
from bot.web.responses import Content
from bot.web.routes import Tab, page
from bot.web.visit import Visit


@page("competitions", Tab(3, "Competitions", lambda snapshot: bool(snapshot.facts.editions)))
def competitions(visit: Visit, page: int = 1) -> Content:
    listed = competition_list(visit.snapshot, page)
    return visit.html("competitions.html", listed=listed, words=competition_words)


@page("competitions/{number}")
def competition(
    visit: Visit,
    number: int,
    stage: int = 0,
    q: str = "",
    page: int = 0,
    round: int = 0,
    games: int = 0,
    part: int = 0,
) -> Content:
    snapshot = visit.snapshot
    found = Competition.of(snapshot, number)
    state, asked = found.state, Asked(q.strip(), page, round, games, part)
    chosen, is_open = stage_numbered(state, stage), state.edition.status is Status.OPEN
    return visit.html(
        "competition.html",
        competition=found,
        stages=stages_shown(state),
        shown=chosen and stage_page(snapshot, state, chosen, asked),
        entries=seeded_entries(snapshot, number, visit.now) if is_open else None,
        under_way=Round.of(found),
        podium=podium(state),
        search=asked.search,
        words=competition_words,
        bracket=bracket,
    )


@page("series/{number}")
def series(visit: Visit, number: int, page: int = 1) -> Content:
    shown = series_of(visit.snapshot, number)
    rows, pays = Page(shown.rows, page, PAGE_ROWS), how_it_pays(shown.series)
    return visit.html("series.html", shown=shown, rows=rows, pays=pays, words=competition_words)
