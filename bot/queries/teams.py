"""Named teams, with their rosters and records."""

from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.rules.records import Record
from bot.rules.rosters import Membership


class Team(NamedTuple):
    id: int
    members: list[Membership]  # the captain first
    invited: list[Membership]
    former: list[Membership]  # the last to leave first
    record: Record | None  # this season's


def team_of(snapshot: Snapshot, team: int) -> Team:
    rosters = snapshot.rosters
    captain = rosters.captain(team)
    former = [each for each in rosters.of_team(team) if each.left_at is not None]
    return Team(
        team,
        sorted(rosters.members(team), key=lambda each: each != captain),
        rosters.invited(team),
        sorted(former, key=lambda each: -(each.left_at or 0)),
        snapshot.standings.records.get(team),
    )


def all_teams(snapshot: Snapshot) -> list[Team]:
    """The league's teams by name, without those that have been removed."""
    by_name = sorted(snapshot.name_keys, key=snapshot.name_keys.__getitem__)
    return [team_of(snapshot, each.id) for each in by_name if not each.is_removed]
