"""Finds the team or the member that a /team command means."""

import re

from bot.files.names import name_key
from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.name_lists import MENTION
from bot.league.base.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.rules.rosters import Membership
from bot.store.players import Player


def require_teams(snapshot: Snapshot) -> None:
    if not snapshot.rules.has_teams:
        raise Refusal(
            f"{snapshot.league.name} is a league of players, with no named teams. "
            "For teams, use /league create with the teams preset."
        )


def find_team(context: LeagueContext, snapshot: Snapshot, typed: str | None) -> Player:
    """The team of that name, or of the member who is mentioned, or else the asker's."""
    require_teams(snapshot)
    if typed and not re.fullmatch(MENTION, typed.strip()):
        return enrolment.find(snapshot, typed)
    if team := snapshot.by_user.get(_mentioned(typed or "") or context.actor.user_id):
        return team
    who = "That member is" if typed else "You are"
    raise Refusal(
        f"{who} on no team in {snapshot.league.name}. Name one in the team option, "
        "or start one with /team create."
    )


def team_to_manage(context: LeagueContext, snapshot: Snapshot, typed: str | None) -> Player:
    team = find_team(context, snapshot, typed)
    if not context.is_organizer and not snapshot.rosters.is_captain(context.actor.user_id, team.id):
        raise Refusal(f"Only the captain of {team.name} or an organizer can do that.")
    return team


def members_to_pick(context: LeagueContext, snapshot: Snapshot) -> list[Membership]:
    """The members and the invited of the asker's team; for an organizer, of every team."""
    own = snapshot.by_user.get(context.actor.user_id)
    return [
        each
        for each in snapshot.facts.memberships
        if each.left_at is None and (context.is_organizer or (own and own.id == each.player_id))
    ]


def find_member(context: LeagueContext, snapshot: Snapshot, typed: str) -> Membership:
    """Goes by the rosters, so it also finds someone who has left the server."""
    require_teams(snapshot)
    if not context.is_organizer:
        if context.actor.user_id not in snapshot.by_user:
            raise Refusal("Only a team's captain or an organizer can do that.")
        team_to_manage(context, snapshot, None)
    found = named(members_to_pick(context, snapshot), typed)
    if not found:
        where = "any roster" if context.is_organizer else "your team's roster"
        who = "That member" if _mentioned(typed) else f'"{typed}"'
        raise Refusal(f"{who} is not on {where}. Pick a name from the list.")
    return min(found, key=lambda each: each.is_invitation)


def named(among: list[Membership], typed: str) -> list[Membership]:
    """The memberships of the one person whom a mention or a name means."""
    if user_id := _mentioned(typed):
        return [each for each in among if each.user_id == user_id]
    key = name_key(typed.strip().removeprefix("@"))
    found = [each for each in among if name_key(each.seen_name) == key]
    if len({each.user_id for each in found}) > 1:
        raise Refusal(f'Several members are called "{typed}". Pick one from the list.')
    return found


def _mentioned(typed: str) -> int | None:
    return int(typed.strip().strip("<@!>")) if re.fullmatch(MENTION, typed.strip()) else None
