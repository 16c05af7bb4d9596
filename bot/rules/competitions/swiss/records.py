"""What each player of a Swiss stage did in each round."""

from enum import Enum, auto
from typing import NamedTuple

from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.stages import StageState
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.once import kept_with_subject


class How(Enum):
    OPEN = auto()
    PLAYED = auto()
    FORFEIT = auto()
    BYE = auto()
    REQUESTED_BYE = auto()
    MISSED = auto()  # before a late entry or a return
    DROPPED = auto()  # after the player's last round


class Games(NamedTuple):
    won: float = 0
    lost: float = 0
    drawn: int = 0


class RoundRecord(NamedTuple):
    how: How
    outcome: float | None = None  # None if the round does not count as played
    games: Games = Games()
    opponent: int | None = None
    is_first: bool = False  # in the pairing, and so has white


_UNPLAYED_GAMES = {WIN: Games(2, 0), LOSS: Games(0, 2)}
_MISSED = RoundRecord(How.MISSED, LOSS, _UNPLAYED_GAMES[LOSS])


@kept_with_subject
def records_of(stage: StageState) -> dict[int, list[RoundRecord]]:
    """For each player, one record for each round that is out."""
    records: dict[int, list[RoundRecord]] = {player: [] for player in stage.seeds}
    for fixture in stage.fixtures:
        for player in fixture.players:
            own = records[player]
            own += [_MISSED] * (fixture.id.round - 1 - len(own))
            own.append(_record(fixture, player))
    for player, own in records.items():
        is_late = not own and player not in stage.withdrawn
        own += [_MISSED if is_late else RoundRecord(How.DROPPED)] * (len(stage.rounds) - len(own))
    return records


def is_requested_bye(fixture: Fixture) -> bool:
    """Whether the player asked for this bye. Such a bye has no winner."""
    return fixture.state is FixtureState.BYE and fixture.winner is None


def _record(fixture: Fixture, player: int) -> RoundRecord:
    if is_requested_bye(fixture):
        return RoundRecord(How.REQUESTED_BYE, DRAW)
    if fixture.state is FixtureState.BYE:
        return RoundRecord(How.BYE, WIN, _UNPLAYED_GAMES[WIN])
    first, second = fixture.players
    opponent, is_first = (second, True) if player == first else (first, False)
    if fixture.games:
        duel = fixture.games[0].duel.seen_by(player)
        games = Games(*duel.score, fixture.games[0].drawn_games) if duel.score else Games()
        return RoundRecord(How.PLAYED, duel.outcome, games, opponent, is_first)
    if not fixture.is_settled:
        return RoundRecord(How.OPEN, None, Games(), opponent, is_first)
    outcome = WIN if fixture.winner == player else LOSS
    return RoundRecord(How.FORFEIT, outcome, _UNPLAYED_GAMES[outcome], opponent, is_first)
