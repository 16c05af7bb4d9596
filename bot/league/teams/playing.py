"""Who may act for a team, and whether it can play. A league of players passes every check."""

from bot.league.base.member import Member
from bot.league.base.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.rosters import Membership
from bot.store.results import Result


def check_report(snapshot: Snapshot, reporter: Member, game: Game) -> None:
    """Checks a member's report, whose players are the teams of the time when it was played."""
    if not snapshot.rules.has_teams:
        return
    teams = game.players
    for team in teams:
        if teams.count(team) > 1:
            raise Refusal(
                f"That has {snapshot.name(team)} playing itself: you named two of its members. "
                "Name one member of each team, and for the opponent someone on the other team."
            )
    require_speaker(snapshot, reporter, teams[0], "report")
    for team in teams:
        # A team from a spreadsheet has no roster, and an organizer answers for it.
        if size := snapshot.rosters.size_at(team, game.moment):
            _require_enough(snapshot, team, size)


def check_entry(snapshot: Snapshot, member: Member, team: int) -> None:
    """Checks a member who enters their team in a competition."""
    if snapshot.rules.has_teams:
        require_speaker(snapshot, member, team, "enter a competition")
        _require_enough(snapshot, team, len(snapshot.rosters.members(team)))


def require_speaker(snapshot: Snapshot, member: Member, team: int, verb: str) -> None:
    captain = snapshot.rosters.captain(team)
    if snapshot.rules.roster.captains_only and captain and captain.user_id != member.user_id:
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
        and not _other_side(snapshot, result, each)
    ]


def why_not_speaker(snapshot: Snapshot, result: Result, user_id: int) -> str | None:
    """Why a member of one of a result's teams can't answer for it, if they can't."""
    member = snapshot.rosters.current.get(user_id)
    if member is None or not result.game.involves(member.player_id):
        return None
    team = snapshot.name(member.player_id)
    if earlier := _other_side(snapshot, result, member):
        return (
            f"You were on {snapshot.name(earlier)} when match #{result.game.id} was played or "
            f"reported, so someone else must answer for {team}."
        )
    captain = snapshot.rosters.captain(member.player_id)
    if snapshot.rules.roster.captains_only and captain and captain != member:
        return f"Only {captain.seen_name}, the captain, can answer for {team}."
    return None


def _other_side(snapshot: Snapshot, result: Result, member: Membership) -> int | None:
    """Another team of the game that the member was on when it was played or reported."""
    game, reported = result.game, (result.reported_at, result.game.id)
    for spell in snapshot.rosters.of_user(member.user_id):
        is_other = spell.player_id != member.player_id and game.involves(spell.player_id)
        if is_other and (spell.covers(reported) or spell.covers(game.moment)):
            return spell.player_id
    return None


def _require_enough(snapshot: Snapshot, team: int, size: int) -> None:
    if size < (least := snapshot.rules.roster.least):
        raise Refusal(
            f"A team needs {least} members to play in {snapshot.league.name}, and "
            f"{snapshot.name(team)} is short, with {size}. Its captain can use /team add."
        )
