"""Everything that follows from one season's games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from bot.rules.boosters import counted_losses
from bot.rules.calendar import Dates
from bot.rules.game import DAY, HOUR
from bot.rules.lopsided import Lopsided, lopsided_pairs
from bot.rules.once import once
from bot.rules.ranks import best, ranks_by
from bot.rules.ratings.base import Ratings
from bot.rules.records import Record, records_plus
from bot.rules.rulebook import Event, Rulebook
from bot.rules.running_totals import RunningTotals


@dataclass(frozen=True)
class Standings:
    rules: Rulebook
    ratings: Ratings
    dates: Dates
    zone: ZoneInfo
    removed: frozenset[int] = frozenset()  # players taken off the tables
    played_before: Mapping[int, int] = field(default_factory=dict)  # last game in earlier seasons
    totals: RunningTotals = field(default_factory=RunningTotals, compare=False)

    @once
    def records(self) -> dict[int, Record]:
        return self.totals.over("records", self.ratings.games, {}, records_plus)

    def record(self, player: int) -> Record:
        return self.records.get(player) or Record()

    def is_ranked(self, player: int, now: int) -> bool:
        table = self.rules.table
        if not (table.min_games or table.hide_after_days):  # spares a pass over every game
            return player not in self.removed
        record = self.record(player)
        last = record.last_played if record.played else self.played_before.get(player)
        idle = last is None or now - last > table.hide_after_days * DAY
        hidden = player in self.removed or (table.hide_after_days > 0 and idle)
        return not hidden and record.played >= table.min_games

    def ranks(self, now: int) -> dict[int, int]:
        """The rating table, in order."""
        ranked = {p: rating for p, rating in self.ratings.current.items() if self.is_ranked(p, now)}
        if self.rules.table.hide_provisional:
            ranked = {
                p: each for p, each in ranked.items() if not self.ratings.is_provisional(p, now)
            }
        return ranks_by(ranked, self.rules.rating.equal_within)

    @property
    def is_one_night(self) -> bool:
        return not self.dates.longer_than((self.rules.event or Event()).one_night_hours * HOUR)

    @property
    def alpha_minimum(self) -> int:
        alpha = self.rules.alpha
        if alpha is None:
            return 0
        return alpha.min_matches_one_night if self.is_one_night else alpha.min_matches

    @once
    def alphas(self) -> list[int]:
        """Empty while vacant; more than one on a tie."""
        if self.rules.alpha is None:
            return []
        minimum = self.alpha_minimum
        qualified = {
            player: self.ratings.of(player)
            for player, record in self.records.items()
            if record.played >= minimum and player not in self.removed
        }
        return best(qualified, self.rules.rating.equal_within)

    @once
    def counted_losses(self) -> Counter[int]:
        if self.rules.boosters is None:
            return Counter()
        games = self.ratings.games
        return counted_losses(self.rules.boosters, games, self.dates, self.zone, self.totals)

    def boosters(self, player: int) -> int:
        rules = self.rules.boosters
        return self.counted_losses[player] // rules.losses_per_pack if rules else 0

    @once
    def lopsided(self) -> list[Lopsided]:
        rules = self.rules.worth_a_look
        return lopsided_pairs(rules, self.ratings.games) if rules else []
