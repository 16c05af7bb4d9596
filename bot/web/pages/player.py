"""A player's or a team's page."""

from collections.abc import Callable
from functools import partial

from bot.league.base.snapshot import Snapshot
from bot.queries.paging import Page
from bot.queries.ratings.matches import MatchEffect, effect_of
from bot.queries.ratings.movement import Movement
from bot.queries.site.player import PlayerPage, past_seasons, player_page, public_movement
from bot.queries.site.results import edition_of
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.scoring.round_robins import FORFEIT
from bot.store.database import Store
from bot.views.competitions import points as ranking_wording
from bot.views.ratings import matches as match_wording
from bot.views.ratings import summary as summary_wording
from bot.views.ratings.systems import wording
from bot.views.ratings.systems.weights import sum_line
from bot.views.ratings.why import account_of
from bot.views.tables import points as points_wording
from bot.web.chart import chart_of
from bot.web.responses import Content
from bot.web.routes import page
from bot.web.visit import Visit

PAGE_ROWS = 20
LABELS = {
    "matches": "Matches",
    "opponents": "Opponents",
    "points": "Points",
    "why": "Who moved them",
}

Values = dict[str, object]


async def _movement(
    store: Store, snapshot: Snapshot, now: int, player: int, show: str = "", **_: object
) -> Movement | None:
    is_wanted = show == "why" and player in snapshot.players
    return await public_movement(store, snapshot, player, now) if is_wanted else None


@page("players/{player}", reads=_movement)
def player(visit: Visit, player: int, season: int = 0, show: str = "", page: int = 1) -> Content:
    visit.rank_ahead(season)
    shown = player_page(visit.snapshot, player, season or None, visit.now)
    visit.pause()
    rules, show = shown.info.rules, show or "matches"
    lists: dict[str, Callable[[PlayerPage, int], Values]] = {
        "matches": partial(_matches, visit),
        "opponents": _opponents,
    }
    if rules.scoring or rules.points:
        lists["points"] = _season_points if rules.scoring else _ranking_points
    if shown.info.season.number == visit.snapshot.season.number:
        lists["why"] = partial(_moves, visit.stored)
    if show not in LABELS:
        raise Refusal(f"This page can show {', '.join(lists)}.")
    if show not in lists:  # as after a switch to a season that has no such list
        show = "matches"
    return visit.html(
        "player.html",
        shown=shown,
        chart=chart_of(shown.summary.course, shown.info.zone, rules.rating.decimals),
        past_seasons=past_seasons(visit.snapshot, player, visit.now),
        neighbours=shown.neighbours(),
        set_ratings=shown.set_ratings(),
        system=wording(rules.rating),
        summary_wording=summary_wording,
        match_wording=match_wording,
        lists={name: LABELS[name] for name in lists},
        show=show,
        **lists[show](shown, page),
    )


def _matches(visit: Visit, shown: PlayerPage, number: int) -> Values:
    def row(game: Game) -> tuple[Game, MatchEffect]:
        visit.pause()
        return game, effect_of(snapshot, shown.player, game)

    snapshot = shown.snapshot
    rows = Page(shown.games[::-1], number, PAGE_ROWS).map(row)
    return {"rows": rows, "edition_of": partial(edition_of, snapshot), "sum_line": sum_line}


def _opponents(shown: PlayerPage, number: int) -> Values:
    return {"rows": Page(shown.opponents(), number, PAGE_ROWS), "gains": shown.gains_by_opponent()}


def _season_points(shown: PlayerPage, number: int) -> Values:
    points = shown.season_points()
    rows = Page([*points.deductions, *points.results], number, PAGE_ROWS)
    return {"rows": rows, "points": points, "wording": points_wording, "FORFEIT": FORFEIT}


def _ranking_points(shown: PlayerPage, number: int) -> Values:
    points = shown.ranking_points()
    rows = Page(points.entries, number, PAGE_ROWS)
    return {"rows": rows, "points": points, "wording": ranking_wording}


def _moves(movement: Movement, shown: PlayerPage, number: int) -> Values:
    account = account_of(shown.info, movement, "they", "them")
    return {"rows": Page(account.moves, 1, PAGE_ROWS), "movement": movement, "account": account}
