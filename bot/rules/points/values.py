"""What an edition is worth to a player: its table points, topped up, less games missed."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.edition import Status
from bot.rules.competitions.kinds.double_elimination import DoubleElimination
from bot.rules.competitions.stages import Pace
from bot.rules.competitions.state import EditionState
from bot.rules.once import kept_with_subject
from bot.rules.points.independent import WinValues
from bot.rules.points.payouts import table_points


class Value(NamedTuple):
    table: Fraction = ZERO
    top_up: Fraction = ZERO
    missed: Fraction = ZERO  # what games missed without notice cost
    total: Fraction = ZERO


class Prospect(NamedTuple):
    """The least and the most that an edition can pay a player. They are equal once it is over."""

    least: Value = Value()
    most: Value = Value()


NO_PROSPECT = Prospect()


def prospects(state: EditionState, wins: WinValues, exhaustive_games: int) -> dict[int, Prospect]:
    games = () if state.edition.status is Status.RECORDED else state.games
    won = wins.won_in(games, state.edition.id, state.is_finished)
    return _prospects(state, frozenset(won.items()), wins.unit, exhaustive_games)


@kept_with_subject
def _prospects(
    state: EditionState, won: frozenset[tuple[int, int]], unit: Fraction, exhaustive_games: int
) -> dict[int, Prospect]:
    units = dict(won)
    played = Counter([p for game in state.games for side in game.sides for p in side.players])
    missed = _missed_without_notice(state)
    fewest, most = _games_to_come(state, exhaustive_games)
    present = _known_to_have_played(state)
    values = {}
    for player, span in table_points(state, exhaustive_games).items():
        as_wins = units.get(player, 0) * unit
        ends = (span.least, fewest[player]), (span.most, most[player])
        values[player] = Prospect(
            *(
                _value(table, as_wins, played[player] + to_come, missed[player])
                if played[player] or to_come or player in present
                else Value()
                for table, to_come in ends
            )
        )
    return values


def _value(table: Fraction, as_wins: Fraction, played: int, missed: int) -> Value:
    full, top_up = (as_wins, as_wins - table) if as_wins > table else (table, ZERO)
    if not missed:
        return Value(table, top_up, ZERO, full)
    cost = full * missed / (played + missed)
    return Value(table, top_up, cost, full - cost)


def _known_to_have_played(state: EditionState) -> set[int]:
    """Who is paid with no game on record: a holder who won, and players from before the bot."""
    edition = state.edition
    if edition.status is Status.RECORDED:
        return edition.players
    paid = set(edition.entrants if edition.first_stage > 0 else ())
    if state.winner is not None and state.winner == edition.defender:
        paid.add(state.winner)
    return paid


def _missed_without_notice(state: EditionState) -> Counter[int]:
    """A stage that pays by round has its own price for a forfeit."""
    return Counter(
        absence.player
        for stage in state.stages
        if stage.definition.pace is not Pace.BY_ROUND
        for fixture in stage.fixtures
        for absence in fixture.absences
        if not absence.notice
    )


def _games_to_come(state: EditionState, exhaustive_games: int) -> tuple[Counter[int], Counter[int]]:
    """How many more games each player has if things go worst, and if they go best."""
    fewest: Counter[int] = Counter()
    most: Counter[int] = Counter()
    if state.is_finished:
        return fewest, most
    edition, stage = state.edition, state.stages[-1]
    for fixture in stage.fixtures:
        if not fixture.is_settled:
            needed = 1 if fixture.is_whole else fixture.wins_needed or 1
            players = fixture.players
            wins = [fixture.wins(player) for player in players] if fixture.games else [0]
            for player in players:
                fewest[player] += needed - max(wins)
                most[player] += 2 * needed - 1 - sum(wins)
    # Any Swiss round that is not paired yet could be a bye, so it adds nothing to the fewest.
    unpaired = stage.round_count - len(stage.rounds)
    most.update(dict.fromkeys({*stage.seeds} - stage.withdrawn, unpaired))
    if isinstance(bracket := stage.definition, DoubleElimination):
        # One who has missed a tie plays on, at most once in each round and in a reset.
        results = 1 if bracket.report == "tie" else 2 * max(bracket.lengths) - 1
        most.update(dict.fromkeys(+most, results * len(stage.rounds)))
    match = edition.definition.title_match
    needed = match.wins_needed if match and match.report == "game" else 1
    for player, ways in stage.finishes(exhaustive_games).items():
        going_on = [stage.sends_on(finish.place) for finish in ways]
        fewest[player] += needed * all(going_on)
        most[player] += (2 * needed - 1) * any(going_on)
    if match and edition.holder is not None and edition.holder not in stage.seeds:
        fewest[edition.holder], most[edition.holder] = needed, 2 * needed - 1
    return fewest, most
