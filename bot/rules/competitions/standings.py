"""Where everyone stands: in one stage of any kind, and in a whole edition."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.challenge_ladder.state import ladder_of
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder, ladder_places
from bot.rules.competitions.kinds.groups import Groups
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState
from bot.rules.competitions.tiebreaks import Lead, Values

Mark = Literal["up", "down", "through"]


class Standing(NamedTuple):
    place: int  # within the group, if there is one
    player: int
    points: Fraction | None = None  # a bracket has none
    # A bracket counts ties, and a title match its games.
    wins: int = 0
    draws: int = 0
    losses: int = 0
    values: Values = ()
    lead: Lead | None = None  # over the next player, if level on points
    group: str = ""
    mark: Mark | None = None  # as things stand
    dropped: bool = False
    bonus: Fraction = ZERO  # included in the points
    round_name: str = ""  # of the player's latest tie; on a challenge ladder, what they are doing
    is_playing: bool = False  # in a bracket: the place is not settled yet

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


def stage_standings(stage: StageState) -> list[Standing]:
    """Best first, one group after another."""
    if isinstance(stage.definition, ChallengeLadder):
        return _challenge_ladder(stage)
    return _table(stage) if stage.definition.has_table else _bracket(stage)


def overall_standings(state: EditionState) -> list[Standing]:
    """One row for each player, by how far they came, with the figures of their latest table."""
    rows: dict[int, Standing] = {}
    for stage in reversed(state.stages):
        for row in _in_order(state, stage):
            later = rows.setdefault(row.player, row)
            if later.points is None and row.points is not None:
                # Until the cut parts them, those who made it stand in the order of their seeds.
                is_seeded = later.is_playing and not state.title_match
                place = list(rows).index(row.player) + 1 if is_seeded else later.place
                rows[row.player] = row._replace(place=place)
    for player, place in state.placings.items():
        rows.setdefault(player, Standing(place, player))
    return list(rows.values())


def ties_won(stage: StageState) -> Counter[int]:
    """A bye is no win."""
    return Counter(each.winner for each in _contested(stage) if each.winner is not None)


def _in_order(state: EditionState, stage: StageState) -> list[Standing]:
    rows = stage_standings(stage)
    if isinstance(stage.definition, Groups) and stage is state.stages[-1]:
        return rows
    if stage.definition.has_table:
        rows = [row._replace(place=place) for place, row in enumerate(rows, 1)]
    rows = [row._replace(place=state.placings.get(row.player, row.place)) for row in rows]
    return sorted(rows, key=lambda row: row.place)


def _table(stage: StageState) -> list[Standing]:
    through = _going_on(stage)
    has_begun = stage.is_finished or any(each.games or each.absences for each in stage.fixtures)
    return [
        Standing(
            row.place,
            row.player,
            row.points,
            row.wins,
            row.draws,
            row.losses,
            row.values,
            row.lead,
            row.group,
            ("through" if row.player in through else row.move) if has_begun else None,
            row.player in stage.withdrawn,
            stage.bonuses.get(row.player, ZERO),
        )
        for row in stage.table
    ]


def _going_on(stage: StageState) -> set[int]:
    if stage.is_finished:
        return {player for player, place in stage.places.items() if stage.sends_on(place)}
    if any(row.group for row in stage.table):
        return {row.player for row in stage.table if row.through}
    stayers = (row.player for row in stage.table if row.player not in stage.withdrawn)
    return {player for place, player in enumerate(stayers, 1) if stage.sends_on(place)}


def _bracket(stage: StageState) -> list[Standing]:
    """Those who are still playing are ordered by the worst place that they can end in."""
    wins = ties_won(stage)
    losses = Counter(player for each in _contested(stage) for player in each.losers)
    if stage.definition.is_title_match and (games := stage.fixtures[0].games):
        wins = Counter(game.duel.winner for game in games if game.duel.winner is not None)
        losses = Counter(game.duel.loser for game in games if game.duel.loser is not None)
    latest = {player: each.round_name for each in stage.fixtures for player in each.players}
    worst = {player: max(way.place for way in ways) for player, ways in stage.finishes(0).items()}
    rank = {player: (worst[player], player in stage.places) for player in stage.seeds}
    rows, first_with = [], dict[tuple[int, bool], int]()
    for number, player in enumerate(sorted(stage.seeds, key=rank.__getitem__), 1):
        is_settled = player in stage.places
        place = stage.places.get(player, first_with.setdefault(rank[player], number))
        rows.append(
            Standing(
                place,
                player,
                wins=wins[player],
                losses=losses[player],
                mark="through" if is_settled and stage.sends_on(place) else None,
                dropped=player in stage.withdrawn,
                round_name=latest.get(player, ""),
                is_playing=not is_settled,
            )
        )
    return sorted(rows, key=lambda row: (not row.is_playing, row.place))


def _challenge_ladder(stage: StageState) -> list[Standing]:
    ladder, wins = ladder_of(stage), ties_won(stage)
    drawn = Counter(p for f in stage.fixtures if f.games and f.winner is None for p in f.players)
    losses = Counter(p for f in _contested(stage) if f.winner or f.absences for p in f.losers)
    doing = {each.challenger: "challenging" for each in ladder.in_time.values()}
    doing |= {each.opponent: "challenged" for each in ladder.in_time.values()}
    doing |= dict.fromkeys(ladder.away(stage.ladder.as_of), "away")
    return [
        Standing(
            place,
            player,
            wins=wins[player],
            draws=drawn[player],
            losses=losses[player],
            dropped=player in stage.withdrawn,
            round_name="" if stage.is_finished else doing.get(player, ""),
        )
        for player, place in ladder_places(stage).items()
    ]


def _contested(stage: StageState) -> Iterator[Fixture]:
    return (f for f in stage.fixtures if f.is_settled and f.state is not FixtureState.BYE)
