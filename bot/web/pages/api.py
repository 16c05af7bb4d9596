"""The table, results and players for programs. `openapi.json` describes each reply."""

import json
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

from bot.league.base.snapshot import Snapshot
from bot.queries.paging import Page
from bot.queries.site.front import Played
from bot.queries.site.player import PlayerPage, player_page
from bot.queries.site.results import edition_of, games_of, newest_first
from bot.queries.tables.figures import table_figures
from bot.rules.competitions.standings import Standing
from bot.rules.game import Side
from bot.rules.records import Record
from bot.views.tables.formats import as_csv, as_json
from bot.web.chart import thinned
from bot.web.pages.table import chosen_table
from bot.web.responses import CSV, JSON, Content, json_content
from bot.web.routes import page
from bot.web.visit import Visit

Object = dict[str, Any]


@page("openapi.json")
def description(visit: Visit) -> Content:
    described = json.loads(files("bot.web").joinpath("openapi.json").read_bytes())
    return json_content(described | {"servers": [{"url": visit.url().removesuffix("/")}]})


@page("table.json")
def table_json(visit: Visit, by: str = "", season: int = 0, year: int = 0) -> Content:
    figures = table_figures(chosen_table(visit, by, season, year))
    visit.pause()
    return Content(as_json(figures), JSON)


@page("table.csv")
def table_csv(visit: Visit, by: str = "", season: int = 0, year: int = 0) -> Content:
    return Content(as_csv(table_figures(chosen_table(visit, by, season, year))), CSV)


@page("results.json")
def results_json(visit: Visit, season: int = 0, page: int = 1) -> Content:
    games = games_of(visit.snapshot, season or None)
    return json_content(_results(visit, newest_first(visit.snapshot, games, page), len(games)))


@page("players/{player}.json")
def player_json(visit: Visit, player: int, season: int = 0, page: int = 1) -> Content:
    shown = player_page(visit.snapshot, player, season or None, visit.now)
    results = newest_first(visit.snapshot, shown.games, page)
    return json_content(_player(shown) | _results(visit, results, len(shown.games)))


def named(snapshot: Snapshot, player: int) -> Object:
    return {"id": player, "name": snapshot.name(player)}


def utc(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def paging(visit: Visit, page: Page[Any]) -> Object:
    following = visit.templates.origin + visit.here(page=page.number + 1)
    is_last = page.number == page.count
    return {"page": page.number, "pages": page.count, "next": None if is_last else following}


def record(of: Record | Standing) -> Object:
    return {name: getattr(of, name) for name in ("played", "wins", "draws", "losses")}


def _results(visit: Visit, page: Page[Played], total: int) -> Object:
    return {
        "total": total,
        **paging(visit, page),
        "results": [_result(visit.snapshot, each) for each in page.items],
    }


def _result(snapshot: Snapshot, played: Played) -> Object:
    game, moves = played
    edition = edition_of(snapshot, game)

    def side(each: Side) -> Object:
        players = [
            named(snapshot, p) | {"rating_before": moves[p].before, "rating_after": moves[p].after}
            for p in each.players
        ]
        return {"place": each.place, "score": each.score, "dnf": each.dnf, "players": players}

    return {
        "id": game.id,
        "played_at": utc(game.played_at),
        "season": snapshot.season_at(game.moment).number,
        "competition": edition and {"id": edition.id, "name": edition.name},
        "drawn_games": game.drawn_games,
        "sides": [side(each) for each in sorted(game.sides, key=lambda each: each.place)],
    }


def _player(shown: PlayerPage) -> Object:
    snapshot, summary, team = shown.snapshot, shown.summary, shown.team
    course = [summary.course.points[index] for index in thinned(summary.course)]
    packs = {"delivered": summary.packs.delivered, "available": summary.packs.available}
    return named(snapshot, shown.player) | {
        "season": shown.info.season.number,
        "rating": summary.rating,
        "deviation": summary.deviation,
        "provisional": summary.is_provisional,
        "rating_rank": summary.position and summary.position.rank,
        "record": record(summary.record),
        "points": summary.points and summary.points[0],
        "points_rank": summary.points and summary.points[1].rank,
        "merit": summary.merit and summary.merit[0],
        "boosters": packs if shown.info.rules.boosters else None,
        "titles": [title.name for title in summary.titles],
        "members": team and [each.seen_name for each in team.members],
        "ratings": [{"at": utc(at), "rating": rating} for at, rating in course],
        "opponents": [
            named(snapshot, each.player) | {"record": record(each.record)}
            for each in shown.opponents()
        ],
    }
