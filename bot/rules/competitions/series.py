"""A series: one table over several one-off competitions, which are its nights."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.edition import Series, Status
from bot.rules.competitions.standings import ties_won
from bot.rules.competitions.state import EditionState

POINTS_FOR_A_TIE = 3

Basis = Literal["match points", "ties", "place"]


class NightScore(NamedTuple):
    """What one night pays one player."""

    edition: int
    basis: Basis
    earned: Fraction
    place: int | None  # once it is settled
    turning_up: Fraction
    counts: bool = True  # whether it is among the player's best

    @property
    def points(self) -> Fraction:
        return self.earned + self.turning_up


class SeriesRow(NamedTuple):
    place: int  # shared by those who are level
    player: int
    points: Fraction
    nights: tuple[NightScore, ...]  # the earliest first


def nights_of(states: Iterable[EditionState], series: int) -> list[EditionState]:
    """Those that have started and are not cancelled, the earliest first."""
    nights = (
        state
        for state in states
        if state.edition.series and state.edition.series.id == series
        if state.edition.status is Status.STARTED
    )
    return sorted(nights, key=lambda state: (state.edition.started_at or 0, state.edition.id))


def series_table(series: Series, nights: Sequence[EditionState]) -> list[SeriesRow]:
    scores = defaultdict(list)
    for night in nights:
        for player, score in _scores(series, night):
            scores[player].append(score)
    counted = {player: _best(own, series.best) for player, own in scores.items()}
    totals = {p: sum((s.points for s in own if s.counts), ZERO) for p, own in counted.items()}
    places: dict[Fraction, int] = {}
    return [
        SeriesRow(places.setdefault(points, place), player, points, counted[player])
        for place, (player, points) in enumerate(sorted(totals.items(), key=lambda t: -t[1]), 1)
    ]


def _scores(series: Series, night: EditionState) -> Iterator[tuple[int, NightScore]]:
    basis, earned = _earnings(series, night)
    # A no-show is someone who has forfeited, or withdrawn, without playing.
    absent = night.edition.withdrawn | {a.player for f in night.fixtures for a in f.absences}
    absent -= {player for game in night.games for player in game.players}
    for player in night.edition.entrants:
        turning_up = ZERO if player in absent else series.turning_up
        place = night.placings.get(player)
        yield (
            player,
            NightScore(night.edition.id, basis, earned.get(player, ZERO), place, turning_up),
        )


def _earnings(series: Series, night: EditionState) -> tuple[Basis, Mapping[int, Fraction]]:
    if series.places:
        pays = dict(enumerate(series.places, 1))
        return "place", {player: pays.get(place, ZERO) for player, place in night.placings.items()}
    if tables := night.edition.table_stages:
        rows = (row for stage in night.stages if stage.index == tables[0] for row in stage.table)
        return "match points", {row.player: row.points for row in rows}
    earned: dict[int, Fraction] = defaultdict(Fraction)
    for stage in night.stages:
        for player, won in ties_won(stage).items():
            earned[player] += POINTS_FOR_A_TIE * won
    return "ties", earned


def _best(scores: Sequence[NightScore], count: int | None) -> tuple[NightScore, ...]:
    best = {score.edition for score in sorted(scores, key=lambda score: -score.points)[:count]}
    return tuple(score._replace(counts=score.edition in best) for score in scores)
