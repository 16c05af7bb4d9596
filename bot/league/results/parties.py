"""Who reported a result, who is awaited, and who may confirm, cancel or dispute it."""

from bot.league.base.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store.results import Result, State


def reporter_of(game: Game) -> int:
    """A game is entered with the reporter first. They may cancel the report."""
    return game.sides[0].players[0]


def is_reported_by(result: Result, player: int) -> bool:
    """Nobody has reported a result that an organizer entered or imported."""
    return result.source == "report" and reporter_of(result.game) == player


def awaited(result: Result) -> list[int]:
    """The players who may confirm a report: those of the other sides."""
    return [player for side in result.game.sides[1:] for player in side.players]


def disputers(result: Result) -> list[int]:
    """The players who may dispute a result. The reporter may once it is confirmed or disputed."""
    players = result.game.players
    return players if result.state in (State.CONFIRMED, State.DISPUTED) else players[1:]


def accounts_of(snapshot: Snapshot, result: Result, player: int) -> list[int]:
    """The accounts that may act for one of a result's competitors, and are pinged for it."""
    known = snapshot.players.get(player)
    return [known.user_id] if known and known.user_id else []


def acts_for(snapshot: Snapshot, result: Result, user_id: int) -> int | None:
    """The competitor of a result for whom this account may act."""
    players = result.game.players
    return next((each for each in players if user_id in accounts_of(snapshot, result, each)), None)


def player_of(snapshot: Snapshot, user_id: int) -> int | None:
    player = snapshot.by_user.get(user_id)
    return player.id if player else None


def not_theirs(snapshot: Snapshot, players: list[int], verb: str) -> Refusal:
    return Refusal(f"Only {' or '.join(map(snapshot.name, players))} can {verb} this report.")


def same_line_up(game: Game, other: Game) -> bool:
    """Whether two games have the same players on the same sides, in any order."""
    return _line_up(game) == _line_up(other)


def _line_up(game: Game) -> set[frozenset[int]]:
    return {frozenset(side.players) for side in game.sides}
