"""What applies to one member of one league."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.challenges.ladders import takes_challenges
from bot.league.competitions.byes import takes_requests
from bot.league.competitions.finding import editions_that, is_current
from bot.league.queue.waiting import open_sizes
from bot.league.site.access import site_link
from bot.queries.base import LeagueInfo
from bot.rules.queue.definitions import Size


class Competition(NamedTuple):
    name: str
    is_running: bool  # or else it takes entries
    is_entered: bool  # by this member, or their team
    takes_byes: bool
    takes_challenges: bool  # it is a challenge ladder, which can be joined at any time


@dataclass(frozen=True)
class HelpPage:
    info: LeagueInfo
    is_organizer: bool
    team: int | None
    is_captain: bool
    decides: bool  # for themselves or their team: whether to enter, leave or challenge
    is_in_season: bool
    queues: list[Size]  # those that are open
    competitions: list[Competition]  # those not over, the member's own first
    has_past_competitions: bool
    site: str | None
    can_have_site: bool


async def read_help(context: LeagueContext) -> HelpPage:
    snapshot, user = await context.snapshot(), context.actor.user_id
    player, membership = snapshot.by_user.get(user), snapshot.rosters.current.get(user)
    team = membership.player_id if membership else None
    is_captain = team is not None and snapshot.rosters.is_captain(user, team)
    speaks_for_team = is_captain if snapshot.rules.roster.captains_only else team is not None
    competitions = [
        Competition(
            state.edition.name,
            state.is_running,
            player is not None and player.id in state.edition.players - state.edition.withdrawn,
            takes_requests(state),
            takes_challenges(state),
        )
        for state in editions_that(snapshot, is_current)
    ]
    return HelpPage(
        info=LeagueInfo.of(snapshot),
        is_organizer=context.is_organizer,
        team=team,
        is_captain=is_captain,
        decides=speaks_for_team or not snapshot.rules.has_teams,
        is_in_season=snapshot.season.dates.hold(context.now()),
        queues=await open_sizes(context),
        competitions=sorted(competitions, key=lambda each: not each.is_entered),
        has_past_competitions=any(s.is_finished for s in snapshot.competitions.states.values()),
        site=site_link(context.services, snapshot.league),
        can_have_site=context.services.web_url is not None,
    )
