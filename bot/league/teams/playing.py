"""Who may act for a team, and whether it can play. A league of players passes every check."""

from bot.league.base.member import Member
from bot.league.base.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store.results import Result


def check_report(snapshot: Snapshot, reporter: Member, game: Game) -> None:
    """Checks a member's report, whose players are the teams of the time when it was played."""
    if not snapshot.rules.has_teams:
        return
    teams = game.players
    for team in teams:
        if teams.count(team) > 1:
            raise Refusal(
                f"That would be {snapshot.name(team)} playing itself, as it has members on both "
                "sides. For the opponent, pick someone on the other team."
            )
    require_speaker(snapshot, reporter.user_id, teams[0], "report")
    for team in teams:
        # A team from a spreadsheet has no roster, and an organizer answers for it.
        if size := snapshot.rosters.size_at(team, game.moment):
            _require_enough(snapshot, team, size)


def check_entry(snapshot: Snapshot, member: Member, team: int) -> None:
    """Checks a member who enters their team in a competition."""
    if snapshot.rules.has_teams:
        require_speaker(snapshot, member.user_id, team, "enter a competition")
        _require_enough(snapshot, team, len(snapshot.rosters.members(team)))


def require_speaker(snapshot: Snapshot, user_id: int, team: int, verb: str) -> None:
    captain = snapshot.rosters.captain(team)
    if snapshot.rules.roster.captains_only and captain and captain.user_id != user_id:
        raise Refusal(
            f"In {snapshot.league.name} only a captain can {verb}. "
            f"Ask {captain.seen_name}, the captain of {snapshot.name(team)}."
        )


def speakers(snapshot: Snapshot, result: Result, team: int) -> list[int]:
    """The accounts that answer for a team in a result: its roster, or only its captain.

    Nobody answers for one side of a game after being on another.
    """
    rosters, captains_only = snapshot.rosters, snapshot.rules.roster.captains_only
    return [
        each.user_id
        for each in rosters.members(team)
        if (not captains_only or rosters.is_captain(each.user_id, team))
        and teams_in(snapshot, result, each.user_id) <= {team}
    ]


def teams_in(snapshot: Snapshot, result: Result, user_id: int) -> set[int]:
    """The result's teams that a member was on when it was played or reported."""
    game, reported = result.game, (result.reported_at, result.game.id)
    return {
        spell.player_id
        for spell in snapshot.rosters.of_user(user_id)
        if game.involves(spell.player_id) and (spell.covers(reported) or spell.covers(game.moment))
    }


def explain_if_barred(snapshot: Snapshot, result: Result, user_id: int) -> None:
    """Refuses, with the reason, someone who is or was on a result's team but can't answer."""
    member, number = snapshot.rosters.current.get(user_id), result.game.id
    team = member.player_id if member else 0
    if earlier := teams_in(snapshot, result, user_id) - {team}:
        raise Refusal(
            f"You were on {snapshot.name(min(earlier))} when match #{number} was played or "
            "reported, and have left it since. So someone else must answer it."
        )
    if result.game.involves(team):
        require_speaker(snapshot, user_id, team, "answer a report")


def _require_enough(snapshot: Snapshot, team: int, size: int) -> None:
    if size < (least := snapshot.rules.roster.least):
        raise Refusal(
            f"A team needs {least} members to play in {snapshot.league.name}, and "
            f"{snapshot.name(team)} is short, with {size}. Its captain can use /team add."
        )
