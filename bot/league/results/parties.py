"""Who reported a result, and who may confirm, cancel or dispute it."""

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.teams.playing import speakers, teams_in
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store.results import Result, State


def reporter_of(game: Game) -> int:
    """A game is entered with the reporter first. They may cancel the report."""
    return game.sides[0].players[0]


def is_reported_by(result: Result, player: int) -> bool:
    """Nobody has reported a result that an organizer entered or imported."""
    return result.source == "report" and reporter_of(result.game) == player


def disputers(result: Result) -> list[int]:
    """The players who may dispute a result. The reporter may once it is confirmed or disputed."""
    players = result.game.players
    return players if result.state in (State.CONFIRMED, State.DISPUTED) else players[1:]


def accounts_of(snapshot: Snapshot, result: Result, player: int) -> list[int]:
    """The accounts that may act for one of a result's competitors, and are pinged for it."""
    if snapshot.rules.has_teams:
        return speakers(snapshot, result, player)
    known = snapshot.players.get(player)
    return [known.user_id] if known and known.user_id else []


def acts_for(snapshot: Snapshot, result: Result, user_id: int) -> int | None:
    """The competitor of a result for whom this account may act."""
    players = result.game.players
    return next((each for each in players if user_id in accounts_of(snapshot, result, each)), None)


def without_accounts(snapshot: Snapshot, result: Result) -> list[int]:
    """The first player of each side that nobody can answer for, other than the reporter's."""
    return [
        side.players[0]
        for side in result.game.sides[1:]
        if not any(accounts_of(snapshot, result, each) for each in side.players)
    ]


def answers_for(context: LeagueContext, snapshot: Snapshot, result: Result) -> list[int]:
    """Whom a member's answer is for: themselves first, and an organizer's sides with no account."""
    own = acts_for(snapshot, result, context.actor.user_id)
    # Nobody from the reporting team confirms its report, not even an organizer.
    is_neutral = reporter_of(result.game) not in teams_in(snapshot, result, context.actor.user_id)
    others = without_accounts(snapshot, result) if context.is_organizer and is_neutral else []
    return [own, *others] if own else others


def player_of(snapshot: Snapshot, user_id: int) -> int | None:
    player = snapshot.by_user.get(user_id)
    return player.id if player else None


def not_theirs(snapshot: Snapshot, players: list[int], verb: str) -> Refusal:
    who = " or ".join(map(snapshot.name, players)) if len(players) <= 4 else "its other players"
    return Refusal(f"Only {who} can {verb} this report.")


def same_line_up(game: Game, other: Game) -> bool:
    """Whether two games have the same players on the same sides, in any order."""
    return _line_up(game) == _line_up(other)


def _line_up(game: Game) -> set[frozenset[int]]:
    return {frozenset(side.players) for side in game.sides}
