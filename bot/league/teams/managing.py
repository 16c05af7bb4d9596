"""Creating a team, renaming it, and naming its captain."""

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.snapshot import Snapshot
from bot.league.players.naming import checked_name
from bot.league.teams.finding import find_member, require_teams, team_to_manage
from bot.league.teams.membership import Recruited, put_on, recruit, require_unlocked
from bot.rules.errors import Refusal
from bot.rules.game import DAY
from bot.rules.rosters import Membership
from bot.store import memberships, players
from bot.store.sql import Db

# Every team stays in the league, so creating and leaving must not go on without end.
MOST_TEAMS_A_DAY = 5


async def create(context: LeagueContext, typed: str, people: list[Member]) -> Recruited:
    """A member is on the team that they create. An organizer is only if they name themselves."""
    async with context.change("team create") as change:
        require_teams(change.snapshot)
        require_unlocked(context, change)
        name = _free_name(change, typed)
        team = await players.add(change.db, change.league_id, name)
        if context.is_organizer:
            return await recruit(context, change, team, people, 0)
        _require_free_to_found(change)
        await put_on(change, team.id, context.actor)
        others = [each for each in people if each.user_id != context.actor.user_id]
        return await recruit(context, change, team, others, 1)


async def rename(context: LeagueContext, team_name: str | None, typed: str) -> int:
    async with context.change("team rename") as change:
        team = team_to_manage(context, change.snapshot, team_name)
        await players.rename(change.db, team, _free_name(change, typed, team.id), None)
        await enrolment.refresh_open_cards(change, team.id)
        change.log(players=[team.id], name=team.name)
        return team.id


async def make_captain(context: LeagueContext, typed: str) -> Membership:
    async with context.change("team captain") as change:
        snapshot = change.snapshot
        member = find_member(context, snapshot, typed)
        team = snapshot.name(member.player_id)
        if member.is_invitation:
            raise Refusal(f"{member.seen_name} has not accepted the invitation to {team} yet.")
        if snapshot.rosters.is_captain(member.user_id, member.player_id):
            raise Refusal(f"{member.seen_name} is the captain of {team} already.")
        for each in snapshot.rosters.members(member.player_id):
            await memberships.update(change.db, each.id, is_captain=each == member)
        await enrolment.refresh_open_cards(change, member.player_id)
        change.log(players=[member.player_id], name=member.name)
        return member


async def copy_teams(db: Db, model: Snapshot, league_id: int, now: int) -> None:
    """Gives a new league another's teams, with today's rosters and captains."""
    for team in model.players.values():
        if team.is_removed:
            continue
        copied = await players.add(db, league_id, team.name)
        await players.update(db, copied.id, is_name_hidden=team.is_name_hidden)
        for each in model.rosters.members(team.id):
            is_captain = model.rosters.is_captain(each.user_id, team.id)
            name = each.seen_name
            spell = Membership(0, copied.id, each.user_id, name, name, is_captain, joined_at=now)
            is_hidden = model.rosters.is_name_hidden(each.user_id)
            await memberships.add(db, league_id, spell._replace(is_name_hidden=is_hidden))


def _free_name(change: Change, typed: str, own: int | None = None) -> str:
    name = checked_name(typed)
    other = change.snapshot.named(name)
    if other and other.id != own:
        raise Refusal(
            f'There is already a team called "{other.name}". Pick another name; or, to join it, '
            "ask its captain or an organizer to use /team add."
        )
    return name


def _require_free_to_found(change: Change) -> None:
    snapshot, user_id = change.snapshot, change.actor.user_id
    if current := snapshot.by_user.get(user_id):
        raise Refusal(
            f"You are on {current.name}, and a member is on one team at a time. "
            "Use /team leave first, or /team rename."
        )
    spells = snapshot.rosters.of_user(user_id)
    if sum(change.now - (each.joined_at or 0) < DAY for each in spells) >= MOST_TEAMS_A_DAY:
        raise Refusal(
            f"You have been on {MOST_TEAMS_A_DAY} teams in one day. Wait, or ask an organizer."
        )
