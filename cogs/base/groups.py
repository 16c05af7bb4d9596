"""The command groups, all but /team and /queue for organizers. Several modules add to each.

None sets default permissions: a league's organizer role need not have any, so the bot checks.
"""

from discord.app_commands import Group

league_group = Group(name="league", description="Set up and run a league (organizers)")
result_group = Group(name="result", description="Enter and correct results (organizers)")
player_group = Group(name="player", description="Manage players (organizers)")
booster_group = Group(name="booster", description="Hand out booster packs (organizers)")
competition_group = Group(name="competition", description="Run competitions (organizers)")
team_group = Group(name="team", description="Named teams and their rosters")
queue_group = Group(name="queue", description="Find a game")

GROUPS = (
    league_group,
    result_group,
    player_group,
    booster_group,
    competition_group,
    team_group,
    queue_group,
)
