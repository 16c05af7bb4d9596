"""The screen for a venue, and the overlay for a stream."""

from functools import lru_cache

import segno
from markupsafe import Markup

from bot.queries.site.tv import (
    EntriesScreen,
    LeagueScreen,
    Room,
    StageScreen,
    competition_screen,
    featured,
    league_screen,
)
from bot.views.tables import table as wording
from bot.web import competition_words
from bot.web.responses import Content
from bot.web.routes import page
from bot.web.visit import Visit

SCREEN, OVERLAY = Room(rows=14, fixtures=14, results=5), Room(rows=8, fixtures=5, results=2)
TURN_SECONDS = 12
_TEMPLATES = {
    LeagueScreen: "tv_league.html",
    EntriesScreen: "tv_entries.html",
    StageScreen: "tv_stage.html",
}


@page("tv")
def tv(
    visit: Visit, competition: int = 0, table: bool = False, overlay: bool = False, page: int = 1
) -> Content:
    snapshot, room = visit.snapshot, OVERLAY if overlay else SCREEN
    number = None if table else competition or featured(snapshot, visit.now)
    if not number:
        visit.rank_ahead()
    screen = (
        competition_screen(snapshot, number, page, room)
        if number
        else league_screen(snapshot, visit.now, page, room)
    )
    # A stream's viewers are not to learn an unlisted address.
    qr = None if overlay else _qr_code(visit.url(f"competitions/{number}" if number else ""))
    return visit.html(
        _TEMPLATES[type(screen)],
        screen=screen,
        qr=qr,
        is_overlay=overlay,
        next=visit.here(page=page % screen.turns + 1),
        seconds=TURN_SECONDS,
        words=competition_words,
        wording=wording,
    )


@lru_cache(maxsize=64)
def _qr_code(address: str) -> Markup:
    code = segno.make_qr(address, error="l")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
