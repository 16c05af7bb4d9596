"""How a running edition gradually takes the place of the oldest one that counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.stages import Pace, StageKind, StageState
from bot.rules.competitions.state import EditionState
from bot.rules.points.independent import WinValues
from bot.rules.points.payouts import place_pay
from bot.rules.points.values import NO_PROSPECT, prospects
from bot.rules.points.wins import wins_in


class Outlook(NamedTuple):
    """One player's points from a running edition and the one it replaces."""

    edition: int
    old: Fraction
    counted: Fraction  # in place of `old`
    least: Fraction  # guaranteed, if the remaining games get played
    most: Fraction
    pace: Pace

    @property
    def potential(self) -> Fraction:
        return max(self.most - self.counted, ZERO)


def outlooks(
    running: EditionState, replaced: EditionState | None, wins: WinValues, exhaustive_games: int
) -> dict[int, Outlook]:
    new = prospects(running, wins, exhaustive_games)
    before = prospects(replaced, wins, exhaustive_games) if replaced else {}
    old = {player: prospect.least.total for player, prospect in before.items()}
    pace = _pace(running.edition.definition.stages)
    by_round = pace is Pace.BY_ROUND
    settled = _SettledRounds(running.stages[0]) if by_round else None
    secured = _OldSecured(replaced, old, wins) if by_round and replaced else None

    result = {}
    for player in new.keys() | old.keys():
        was = old.get(player, ZERO)
        prospect = new.get(player, NO_PROSPECT)
        least, most = prospect.least.total, prospect.most.total
        if settled:
            distance = settled.latest(player)
            counted = was
            if distance is not None:
                released = secured.after(player, distance) if secured else ZERO
                counted = min(least + was - released, max(was, least))
        elif pace is Pace.AT_THE_END:
            counted = was
        else:
            counted = max(least, min(was, most))
        result[player] = Outlook(running.edition.id, was, counted, least, most, pace)
    return result


def _pace(stages: Sequence[StageKind]) -> Pace:
    paces = [stage.pace for stage in stages]
    if len(paces) == 1:
        return paces[0]
    waits = Pace.AT_THE_END in paces and not any(stage.has_table for stage in stages)
    return Pace.AT_THE_END if waits else Pace.WITHIN_RANGE


class _SettledRounds:
    """Rounds are known by their distance from the final, which is 0."""

    def __init__(self, knockout: StageState) -> None:
        self.own: dict[int, int] = {}
        self.whole: int | None = None
        self.still_in = {p for f in knockout.fixtures if not f.is_settled for p in f.players}
        for number, fixtures in enumerate(knockout.rounds, 1):
            distance = len(knockout.rounds) - number
            if all(fixture.is_settled for fixture in fixtures):
                self.whole = distance
            for fixture in fixtures:
                if fixture.is_settled and fixture.state is not FixtureState.BYE:
                    self.own.update(dict.fromkeys(fixture.players, distance))

    def latest(self, player: int) -> int | None:
        rounds = self.own.get(player), None if player in self.still_in else self.whole
        return min((distance for distance in rounds if distance is not None), default=None)


class _OldSecured:
    """The least that each player could end with after each round of a finished knockout."""

    def __init__(self, old: EditionState, values: Mapping[int, Fraction], wins: WinValues) -> None:
        self.old = old
        self.values = values
        self.unit = wins.unit
        last = old.edition.definition.stages[-1]
        self.third_place = last.has_third_place
        # By player: the distance of their first game, and what their wins paid at each distance.
        self.began: dict[int, int] = {}
        self.won: dict[int, Counter[int]] = {player: Counter() for player in values}
        if old.stages and last.pace is Pace.BY_ROUND:
            self._read_games(old.stages[-1], wins)
        else:
            # Without a bracket on record, everyone began in the first round their number needs.
            size = max(len(old.placings), *old.placings.values())
            self.began = dict.fromkeys(old.placings, (size - 1).bit_length() - 1)

    def after(self, player: int, distance: int) -> Fraction:
        value = self.values.get(player, ZERO)
        if distance == 0 or not value:
            return value
        if distance > self.began.get(player, -1):
            return ZERO
        place, worst = self.old.placings[player], 2**distance
        if self.third_place and distance == 1 and place in (3, 4):
            worst = 4
        if place > worst:
            return value
        # A round's losers share the best of their places, unless they play for third.
        shared = worst if self.third_place and worst == 4 else worst // 2 + 1
        table = place_pay(self.old.edition.definition.points, shared).least
        units = sum(units for won_at, units in self.won[player].items() if won_at >= distance)
        # A later forfeit can have left them with less than they once seemed sure of.
        return min(value, max(table, units * self.unit))

    def _read_games(self, knockout: StageState, wins: WinValues) -> None:
        for fixture in knockout.fixtures:
            distance = len(knockout.rounds) - fixture.id.round
            for game in fixture.games:
                for player in game.players:
                    self.began.setdefault(player, distance)
            for game, winner, loser in wins_in(fixture.games):
                self.won[winner][distance] += wins.units(game, loser)
