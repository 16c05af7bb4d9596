"""A league that exists only in memory, made from files."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo

from bot.files.names import name_key
from bot.files.problems import Problem
from bot.files.ratings import RatingRow
from bot.files.result_rows import ResultRow
from bot.league.base.snapshot import Facts, Snapshot
from bot.league.base.timestamps import without_timestamps
from bot.league.imports.rows import merit_text, realigned_at, time_played
from bot.league.players.set_ratings import check_rating
from bot.league.results.checks import check_in_season
from bot.league.tables.building import Table, build_table
from bot.rules.calendar import Dates
from bot.rules.errors import Refusal
from bot.rules.game import BEGINNING, Game
from bot.rules.rulebook import Rulebook, parse_rules
from bot.rules.sides import ranked
from bot.store.adjustments import SetRating
from bot.store.leagues import League
from bot.store.players import Player
from bot.store.seasons import Season

ADVICE = "--starts and --ends change its dates."


@dataclass(frozen=True)
class Standalone:
    toml: str
    zone: ZoneInfo
    dates: Dates  # as far as they were given
    as_of: int | None
    now: int

    @property
    def rules(self) -> Rulebook:
        return parse_rules(self.toml)

    def check_results(self, rows: list[ResultRow]) -> tuple[list[ResultRow], list[Problem]]:
        """The rows that the rules allow, each with a time, and what is wrong with the others."""
        season = Season(1, BEGINNING, 0, self.dates, self.toml)
        undated_at = self.dates.starts or min(self.as_of or self.now, self.dates.ends or 2**62) - 1
        latest = max(self.now, self.as_of or 0, undated_at)
        good, problems, results = [], [], self.rules.results
        for row in rows:
            at = time_played(row, undated_at, self.dates, self.zone)
            if results.winner_only:
                row = row._replace(sides=ranked(results, row.sides))
            try:
                game = Game(at, row.line, row.sides)
                check_in_season(game, season, self.zone, latest, "the event", ADVICE)
                good.append(row if at == row.played_at else row._replace(played_at=at))
            except Refusal as refusal:
                problems.append(Problem(row.line, without_timestamps(str(refusal), self.zone)))
        return good, problems

    def check_ratings(self, rows: list[RatingRow]) -> tuple[list[RatingRow], list[Problem]]:
        good, problems = [], []
        for row in rows:
            try:
                check_rating(row.rating)
                good.append(row)
            except Refusal as refusal:
                problems.append(Problem(row.line, str(refusal)))
        return good, problems

    def table(self, results: list[ResultRow], ratings: list[RatingRow]) -> Table:
        """Computes the table from rows that have been checked."""
        ids: dict[str, int] = defaultdict(count(1).__next__)
        players: dict[int, Player] = {}

        @cache
        def id_of(name: str) -> int:
            player = ids[name_key(name)]
            return players.setdefault(player, Player(player, name)).id

        games = sorted(
            Game(row.played_at or 0, number, row.sides_by_id(id_of))
            for number, row in enumerate(results, 1)
        )
        season = Season(1, BEGINNING, 0, self._event_dates(games), self.toml)
        if self.as_of is None:
            published = max((row.date or self.now for row in ratings), default=self.now)
            at = games[-1].played_at if games else published
        else:
            at = self.as_of
            games = [game for game in games if game.played_at <= at]
            ratings = [row for row in ratings if row.date is None or row.date <= at]
        given = [self._set_rating(row, id_of(row.player), at) for row in ratings]
        given.sort(key=lambda each: each.holds_at)
        league = League(0, 0, "The league", "", self.zone.key, self.now, 0, 0)
        return build_table(Snapshot(Facts(league, [season], players, games, given)), at)

    def _event_dates(self, games: list[Game]) -> Dates:
        if not games or not (self.rules.event or self.rules.boosters or self.rules.alpha):
            return self.dates
        starts, ends = self.dates
        return Dates(
            games[0].played_at if starts is None else starts,
            games[-1].played_at + 1 if ends is None else ends,
        )

    def _set_rating(self, row: RatingRow, player: int, at: int) -> SetRating:
        start = SetRating(player, "start", row.rating, *BEGINNING, at, 0, merit_text(row), at)
        if row.date is None:
            return start
        holds_at, _ = realigned_at(row, self.zone)
        return start._replace(kind="realignment", holds_at=holds_at, merit_at=row.date)
