"""Everyone's ranking points at one instant, and where each point came from."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.state import EditionState
from bot.rules.game import Game
from bot.rules.points.definitions import PointsRules
from bot.rules.points.independent import Opening, WinValues, first_within, is_outside, years_after
from bot.rules.points.replacement import Outlook, outlooks
from bot.rules.points.values import Prospect, prospects
from bot.rules.points.wins import NO_WINS, Wins
from bot.rules.ratings.base import Ratings


class Deduction(NamedTuple):
    player: int
    amount: Fraction  # negative for a bonus
    reason: str
    at: int
    season: int | None = None  # whose points table it counts in; None for ranking points
    edition: int | None = None  # the competition that it also counts in


class Source(StrEnum):
    EDITION = "edition"  # its table points
    TOP_UP = "top-up"
    MISSED = "missed games"
    RUNNING = "running edition"  # what it has so far added to the one it replaces, or taken away
    WIN = "independent win"
    DEDUCTION = "deduction"


class PointsLine(NamedTuple):
    source: Source
    amount: Fraction
    edition: int | None = None
    # An edition's lines drop off once this many more editions of its title have finished.
    editions_left: int | None = None
    replaced_by: int | None = None  # the running edition that is taking their place
    expires_at: int | None = None  # of a win or a deduction
    game: Game | None = None
    reason: str = ""


class _Finished(NamedTuple):
    edition: int
    values: dict[int, Prospect]
    editions_left: int
    replaced_by: int | None


class Ledger:
    """For an instant before the latest result, give it `history.until(now)`."""

    def __init__(
        self,
        rules: PointsRules,
        history: Competitions,
        opening: Opening,
        deductions: Sequence[Deduction],
        now: int,
        zone: ZoneInfo,
        seasons: Sequence[Ratings] = (),
        wins: Wins | None = None,
    ) -> None:
        """`seasons` and `wins`, which are those of the history, only save work."""
        self.rules, self.history, self.now, self.zone = rules, history, now, zone
        self.wins = wins or NO_WINS.plus(history.games)
        self._values = WinValues(rules, opening, seasons)
        self._deductions = [d for d in deductions if d.at <= now < self._deduction_ends(d)]
        self._finished: list[_Finished] = []
        self._outlooks: dict[int, list[Outlook]] = defaultdict(list)
        for states in history.played.values():
            self._add_title([state for state in states if state.is_finished or state.games])
        self._titled = frozenset(s.edition.id for each in history.played.values() for s in each)
        self.totals = self._add_up()  # a player who has nothing may be left out

    def total(self, player: int) -> Fraction:
        return self.totals.get(player, ZERO)

    def outlooks(self, player: int) -> list[Outlook]:
        """The guaranteed minimum and the maximum in each running edition."""
        return self._outlooks.get(player, [])

    def potential(self, player: int) -> Fraction:
        own = self._outlooks.get(player)
        return sum((o.potential for o in own if o.most != o.counted), ZERO) if own else ZERO

    def lines(self, player: int) -> list[PointsLine]:
        """Each source of a player's points. The lines add up to their total."""
        lines = [line for finished in self._finished for line in _edition_lines(finished, player)]
        for outlook in self.outlooks(player):
            lines.append(PointsLine(Source.RUNNING, outlook.counted - outlook.old, outlook.edition))
        games, winners, losers = self.wins
        for index in self._unexpired(games):
            if winners[index] == player and is_outside(self._titled, game := games[index]):
                amount = self._values.points(self._values.units(game, losers[index]))
                lines.append(
                    PointsLine(Source.WIN, amount, expires_at=self._win_ends(game), game=game)
                )
        for each in self._deductions:
            if each.player == player:
                ends = self._deduction_ends(each)
                lines.append(
                    PointsLine(Source.DEDUCTION, -each.amount, expires_at=ends, reason=each.reason)
                )
        return lines

    @property
    def changes_at(self) -> int | None:
        """When the clock alone next changes a total or a head-to-head."""
        return next_expiry(self.rules, self.history.games, self._deductions, self.now, self.zone)

    def _add_title(self, states: list[EditionState]) -> None:
        counted, limit = self.rules.editions_counted, self.rules.exhaustive_games
        finished = [state for state in states if state.is_finished]

        def count(state: EditionState, replaced_by: int | None) -> None:
            left = counted - (len(finished) - 1 - finished.index(state))
            values = prospects(state, self._values, limit)
            self._finished.append(_Finished(state.edition.id, values, max(left, 1), replaced_by))

        for index in range(max(len(states) - counted, 0), len(states)):
            state = states[index]
            if state.is_finished:
                count(state, None)
                continue
            older = states[index - counted] if index >= counted else None
            replaced = older if older and older.is_finished else None
            if replaced:
                count(replaced, state.edition.id)
            for player, outlook in outlooks(state, replaced, self._values, limit).items():
                self._outlooks[player].append(outlook)

    def _unexpired(self, games: Sequence[Game]) -> range:
        """The indexes of the games in which an independent win counts now."""
        first = first_within(games, self.rules.independent_years, self.now, self.zone)
        return range(first, bisect_right(games, self.now, key=lambda game: game.played_at))

    def _add_up(self) -> dict[int, Fraction]:
        games, values = self.history.games, self._values
        won = values.won_outside(self._titled, games, self._unexpired(games))
        totals = defaultdict(Fraction, {p: values.points(units) for p, units in won.items()})
        for finished in self._finished:
            # An edition that is being replaced counts through its outlooks instead.
            if finished.replaced_by is None:
                for player, prospect in finished.values.items():
                    totals[player] += prospect.least.total
        for player, own in self._outlooks.items():
            for outlook in own:
                totals[player] += outlook.counted
        for deduction in self._deductions:
            totals[deduction.player] -= deduction.amount
        return dict(totals)

    def _win_ends(self, game: Game) -> int:
        return years_after(game.played_at, self.rules.independent_years, self.zone)

    def _deduction_ends(self, deduction: Deduction) -> int:
        return years_after(deduction.at, self.rules.deduction_years, self.zone)


def next_expiry(
    rules: PointsRules,
    games: Sequence[Game],
    deductions: Sequence[Deduction],
    now: int,
    zone: ZoneInfo,
) -> int | None:
    times = [years_after(each.at, rules.deduction_years, zone) for each in deductions]
    for years in rules.independent_years, rules.head_to_head_years:
        if (first := first_within(games, years, now, zone)) < len(games):
            times.append(years_after(games[first].played_at, years, zone))
    return min((time for time in times if time > now), default=None)


def _edition_lines(finished: _Finished, player: int) -> Iterator[PointsLine]:
    if player not in finished.values:
        return
    value = finished.values[player].least
    parts = (
        (Source.EDITION, value.table),
        (Source.TOP_UP, value.top_up),
        (Source.MISSED, -value.missed),
    )
    for source, amount in parts:
        if amount or source is Source.EDITION:
            yield PointsLine(
                source, amount, finished.edition, finished.editions_left, finished.replaced_by
            )
