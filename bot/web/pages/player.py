"""A player's or a team's page."""

from functools import partial

from bot.queries.paging import Page
from bot.queries.ratings.matches import effect_of
from bot.queries.site.player import PlayerPage, past_seasons, player_page
from bot.queries.site.results import edition_of
from bot.rules.errors import Refusal
from bot.rules.numbers import round_half_up
from bot.rules.scoring.round_robins import FORFEIT
from bot.views import text
from bot.views.competitions import points as ranking_wording
from bot.views.ratings import matches as match_wording
from bot.views.ratings import summary as summary_wording
from bot.views.ratings import why
from bot.views.ratings.systems import wording
from bot.views.ratings.systems.weights import sum_line
from bot.views.tables import points as points_wording
from bot.web.chart import chart_of
from bot.web.responses import Content
from bot.web.routes import page
from bot.web.visit import Visit

PAGE_ROWS = 20

Values = dict[str, object]


@page("players/{player}")
def player(visit: Visit, player: int, season: int = 0, show: str = "", page: int = 1) -> Content:
    shown = player_page(visit.snapshot, player, season or None, visit.now)
    rules, show = shown.info.rules, show or "matches"
    lists = {"matches": _matches, "opponents": _opponents}
    if rules.scoring or rules.points:
        lists["points"] = _season_points if rules.scoring else _ranking_points
    elif show == "points":  # as after a switch to a season that had none
        show = "matches"
    if show not in lists:
        raise Refusal(f"This page can show {', '.join(lists)}.")
    return visit.html(
        "player.html",
        shown=shown,
        chart=chart_of(shown.summary.course, shown.info.zone, rules.rating.decimals),
        past_seasons=past_seasons(visit.snapshot, player, visit.now),
        neighbours=shown.neighbours(),
        set_ratings=shown.set_ratings(),
        drift=_drift(shown),
        system=wording(rules.rating),
        summary_wording=summary_wording,
        match_wording=match_wording,
        lists=lists,
        show=show,
        **lists[show](shown, page),
    )


def _matches(shown: PlayerPage, number: int) -> Values:
    snapshot, games = shown.snapshot, Page(shown.games[::-1], number, PAGE_ROWS)
    rows = games.map(lambda game: (game, effect_of(snapshot, shown.player, game)))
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


def _drift(shown: PlayerPage) -> Values | None:
    """The opponents who have moved the rating most, with amounts that add up as shown."""
    if (drift := shown.drift()) is None:
        return None
    decimals = max(shown.info.rules.rating.decimals, 1)
    then, now = (
        round_half_up(each, decimals) for each in (drift.rating_then, shown.summary.rating)
    )
    amounts = text.adding_up([each.amount for each in drift.effects], now - then, decimals)
    moves = [
        (each.opponent, f"{why.relation(each, 'they', 'them')}, {why.cause_of(each)}", amount)
        for each, amount in zip(drift.effects, amounts, strict=True)
        if amount
    ]
    if not moves:
        return None
    return {
        "game": drift.last_game,
        "then": then,
        "now": now,
        "decimals": decimals,
        "moves": moves[: why.MOST_OPPONENTS],
        "rest": [amount for *_, amount in moves[why.MOST_OPPONENTS :]],
    }
