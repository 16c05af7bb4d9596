"""The checks that friendly challenges and ladder challenges share."""

from typing import Literal

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.teams.playing import require_speaker
from bot.rules.challenges import Status
from bot.rules.errors import Refusal

Answer = Literal["accept", "decline", "cancel"]

_SINCE = {
    Status.WAITING: "is waiting behind another challenge to {opponent}",
    Status.OPEN: "is waiting for an answer",
    Status.ACCEPTED: "has been accepted. Play it, and then /report it",
    Status.OVERDUE: "was not played in time, and is with the organizers",
    Status.PLAYED: "has been played",
    Status.DECLINED: "was declined",
    Status.EXPIRED: "has expired",
    Status.CANCELLED: "was called off",
    Status.FORFEITED: "was decided by forfeit",
}


def what_happened(
    snapshot: Snapshot, pair: tuple[int, int], status: Status, match: int | None = None
) -> Refusal:
    """The answer to a button, or a command, that comes too late for a challenge."""
    challenger, opponent = map(snapshot.name, pair)
    since = _SINCE[status].format(opponent=opponent) + (f": see match #{match}" if match else "")
    return Refusal(f"The challenge from {challenger} to {opponent} {since}.")


def check_pair(context: LeagueContext, snapshot: Snapshot, own: int, opponent: int) -> None:
    """Refuses a challenge whose game could not be reported."""
    if own == opponent:
        whom = "your own team" if snapshot.rules.has_teams else "yourself"
        raise Refusal(f"You can't challenge {whom}. Pick an opponent.")
    require_speaker(snapshot, context.actor.user_id, own, "make a challenge")
    for player in own, opponent:
        if player in snapshot.standings.removed:
            raise Refusal(f"{snapshot.name(player)} has been removed from this league.")
    check_not_ended(snapshot, context.now())


def check_not_ended(snapshot: Snapshot, now: int) -> None:
    if snapshot.season.dates.have_ended(now):
        raise Refusal(f"{snapshot.league.name} has ended, so no new game would count.")


def require_player(context: LeagueContext, snapshot: Snapshot, verb: str, *players: int) -> int:
    """Gives the one of these whom the member plays as."""
    own = snapshot.by_user.get(context.actor.user_id)
    if own is None or own.id not in players:
        raise Refusal(
            f"Only {' or '.join(map(snapshot.name, players))} can {verb} that challenge. "
            "/challenge makes one of your own."
        )
    require_speaker(snapshot, context.actor.user_id, own.id, f"{verb} a challenge")
    return own.id
