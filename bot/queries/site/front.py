"""The front page: a table to search and sort, with form, movement and the latest results."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any, NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.tables.building import Table, TableRow
from bot.queries.paging import Page
from bot.queries.ratings.summary import FORM_LENGTH
from bot.queries.results.match import RatingMove, rating_moves
from bot.queries.site.search import plain_name, players_named
from bot.queries.tables.table import TablePage, table_page
from bot.rules.calendar import local
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.merit import merit_year
from bot.rules.ranks import ranks_by
from bot.store.posts import PostedTable

PAGE_ROWS = 50
LATEST_RESULTS = 8
MOST_YEARS = 20


class Line(NamedTuple):
    row: TableRow
    places_gained: int
    is_new: bool
    form: list[Game]  # the latest, oldest first


class Played(NamedTuple):
    game: Game
    moves: dict[int, RatingMove]  # by player


class Earlier(NamedTuple):
    """The ranks that movement is counted from."""

    at: int
    ranks: dict[int, int]


@dataclass(frozen=True)
class FrontPage:
    table: TablePage
    lines: Page[Line]
    found: int  # how many rows the search left
    moved_since: int | None
    years: Sequence[int]  # that a merit table can be shown for, the latest first
    latest: list[Played]  # the newest first


def front_page(
    table: Table, posted: PostedTable | None, search: str, sort: str, number: int
) -> FrontPage:
    """`sort` is a column, after a "-" for the reverse of its usual order."""
    snapshot, ratings = table.snapshot, table.standings.ratings
    found = players_named(snapshot, (row.player for row in table.rows), search)
    rows = _sorted(snapshot, [row for row in table.rows if row.player in found], sort)
    page, earlier = Page(rows, number, PAGE_ROWS), _earlier(table, posted)
    form = _form_of([row.player for row in page.items], ratings.games)

    def line(row: TableRow) -> Line:
        before = earlier.ranks.get(row.player) if earlier else row.rank
        return Line(row, before - row.rank if before else 0, before is None, form[row.player])

    latest = [played(snapshot, game) for game in ratings.games[-LATEST_RESULTS:]]
    since = earlier.at if earlier else None
    return FrontPage(
        table_page(table), page.map(line), len(rows), since, _years(table), latest[::-1]
    )


def played(snapshot: Snapshot, game: Game, with_regrouping: bool = False) -> Played:
    """Lists leave regrouping out, as it takes a replay for each game."""
    moves = rating_moves(snapshot.standings_of(game).ratings, game, with_regrouping)
    return Played(game, {each.player: each for each in moves})


def _form_of(players: list[int], games: Sequence[Game]) -> dict[int, list[Game]]:
    form: dict[int, list[Game]] = {player: [] for player in players}
    wanted = set(players)
    for game in reversed(games):
        if not wanted:
            break
        for side in game.sides:
            for player in side.players:
                if player in wanted:
                    form[player].insert(0, game)
                    if len(form[player]) == FORM_LENGTH:
                        wanted.remove(player)
    return form


def _sorted(snapshot: Snapshot, rows: list[TableRow], sort: str) -> list[TableRow]:
    keys: dict[str, Callable[[TableRow], Any]] = {
        "rank": lambda row: row.rank,
        "name": lambda row: plain_name(snapshot.name(row.player)),
        "played": lambda row: -row.record.played,
        "wins": lambda row: -row.record.wins,
        "rating": lambda row: -row.rating,
    }
    if (column := sort.removeprefix("-")) not in keys:
        raise Refusal(f"A table can be sorted by {', '.join(keys)}.")
    return sorted(rows, key=keys[column], reverse=sort != column)


def _earlier(table: Table, posted: PostedTable | None) -> Earlier | None:
    """The last table posted in Discord; without one, the ratings before the last day of play."""
    if table.by != table.orders[0] or table.season != table.snapshot.season.number:
        return None
    if posted and posted.ranks:
        return Earlier(posted.at, posted.ranks)
    ratings, zone = table.standings.ratings, table.snapshot.zone
    if table.by != "rating" or not ratings.games:
        return None
    last_day = local(ratings.games[-1].played_at, zone).date()
    began = int(datetime.combine(last_day, time(), zone).timestamp())
    if not (count := bisect_left(ratings.games, (began, 0))):
        return None
    before = ratings.after(count)
    ranked = {row.player: before[row.player] for row in table.rows if row.player in before}
    return Earlier(began, ranks_by(ranked, table.standings.rules.rating.equal_within))


def _years(table: Table) -> Sequence[int]:
    merit, snapshot = table.standings.rules.merit, table.snapshot
    if not (merit and table.by == "merit" and snapshot.games):
        return ()
    first, last = (
        merit_year(merit, at, snapshot.zone) for at in (snapshot.games[0].played_at, table.at)
    )
    return range(last, first - 1, -1)[:MOST_YEARS]
