"""Whom a player's page is about."""

from typing import NamedTuple

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.snapshot import Snapshot
from bot.queries.base import LeagueInfo
from bot.rules.errors import Refusal


class Profile(NamedTuple):
    """What every tab of a player's page has."""

    info: LeagueInfo
    player: int
    has_timeline: bool


def profile_of(snapshot: Snapshot, player: int) -> Profile:
    return Profile(LeagueInfo.of(snapshot), player, bool(snapshot.facts.set_ratings))


async def player_id(context: LeagueContext, who: Who | None) -> int:
    """The player who is named, or else the member who asks."""
    snapshot = await context.snapshot()
    if (
        who is None
        and not snapshot.rules.has_teams
        and context.actor.user_id not in snapshot.by_user
    ):
        raise Refusal(
            f"You haven't played in {context.league.name} yet. "
            "/report your first game and you're in."
        )
    return enrolment.find(snapshot, who or context.actor).id
