"""Confirmed results, the newest first: as one list, and day by day."""

from bisect import bisect_left, bisect_right
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.queries.paging import Page
from bot.queries.site.front import Played, played
from bot.rules.calendar import local
from bot.rules.competitions.edition import Edition, Status
from bot.rules.days import DaySummary, PlayingDay, summarise
from bot.rules.game import Game

PAGE_RESULTS = 48


class Day(NamedTuple):
    summary: DaySummary  # of the whole day, which may run over several pages
    results: list[Played]


def games_of(snapshot: Snapshot, season: int | None) -> list[Game]:
    """A season's games, or with None those of all seasons."""
    if season is None:
        return snapshot.games
    return snapshot.by_season[snapshot.season_number(season)].ratings.games


def up_to_day(snapshot: Snapshot, games: list[Game], day: date) -> list[Game]:
    return games[: bisect_right(games, day, key=partial(_day_of, snapshot))]


def newest_first(snapshot: Snapshot, games: list[Game], number: int) -> Page[Played]:
    page = Page(games[::-1], number, PAGE_RESULTS)
    # In the order of play, a fit starts each game from the ratings of the one before.
    rated = {game.id: played(snapshot, game) for game in reversed(page.items)}
    return page.map(lambda game: rated[game.id])


def by_day(snapshot: Snapshot, season: int, page: Page[Played]) -> list[Day]:
    standings = snapshot.by_season[season]
    games, day_of, days = standings.ratings.games, partial(_day_of, snapshot), []
    for day, results in groupby(page.items, lambda each: day_of(each.game)):
        indexes = range(bisect_left(games, day, key=day_of), bisect_right(games, day, key=day_of))
        summary = summarise(standings.ratings, PlayingDay(day, indexes), standings.removed)
        days.append(Day(summary, list(results)))
    return days


def edition_of(snapshot: Snapshot, game: Game) -> Edition | None:
    """The competition that a game counts for."""
    edition = snapshot.facts.editions.get(game.fixture_id.edition) if game.fixture_id else None
    return edition if edition and edition.status is not Status.CANCELLED else None


def _day_of(snapshot: Snapshot, game: Game) -> date:
    return local(game.played_at, snapshot.zone).date()
