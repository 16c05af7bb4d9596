"""Getting on and off a team. Members are invited; an organizer adds them directly."""

from typing import NamedTuple

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.teams.finding import require_teams, team_to_manage
from bot.rules.errors import Refusal
from bot.rules.rosters import Membership
from bot.store import memberships
from bot.store.players import Player


class Recruited(NamedTuple):
    team: int
    members: list[Member]
    are_invited: bool  # or else they are on the team already


class OnAnotherTeam(Refusal):
    """Accepting an invitation would be a transfer, which the member has not agreed to yet."""

    def __init__(self, team: Player) -> None:
        super().__init__(f"You are on {team.name}.")
        self.team = team


async def add(context: LeagueContext, team_name: str | None, people: list[Member]) -> Recruited:
    async with context.change("team add" if context.is_organizer else "team invite") as change:
        team = team_to_manage(context, change.snapshot, team_name)
        require_unlocked(context, change)
        rosters = change.snapshot.rosters
        known = rosters.members(team.id) + (
            [] if context.is_organizer else rosters.invited(team.id)
        )
        new = [each for each in people if all(each.user_id != m.user_id for m in known)]
        if not new:
            raise Refusal(f"That adds nobody new to {team.name}. /team show lists its members.")
        return await recruit(context, change, team, new, len(known))


async def recruit(
    context: LeagueContext, change: Change, team: Player, people: list[Member], taken: int
) -> Recruited:
    """Adds or invites people to a team in which `taken` places are filled or promised."""
    if bot := next((each for each in people if each.is_bot), None):
        raise Refusal(f"{bot.name} is a bot, and bots can't play. Pick a person.")
    _require_room(change, team, taken + len(people))
    if context.is_organizer:
        _ask_if_transfer(context, change, team, people)
        for member in people:
            await put_on(change, team.id, member)
        _log_joining(change, team.id, people)
    else:
        for member in people:
            invitation = Membership(0, team.id, member.user_id, member.name, member.name)
            await memberships.add(change.db, change.league_id, invitation)
        if people:
            await change.send("invitation", [team.id, [each.user_id for each in people]])
        # No names: once an invitation is declined, erasure would have nothing to find them by.
        change.log(players=[team.id], count=len(people))
    return Recruited(team.id, people, not context.is_organizer)


async def accept(context: LeagueContext, team_id: int, leaving: int) -> None:
    """`leaving` is the team that the member has agreed to leave for this one, or 0."""
    async with context.change("team join") as change:
        snapshot = change.snapshot
        _invitation(change, team_id)
        require_unlocked(context, change)
        _require_room(change, snapshot.players[team_id], len(snapshot.rosters.members(team_id)) + 1)
        if (current := snapshot.by_user.get(context.actor.user_id)) and current.id != leaving:
            raise OnAnotherTeam(current)
        await put_on(change, team_id, context.actor)
        await change.send("team-joined", [team_id, context.actor.user_id])
        _log_joining(change, team_id, [context.actor])


async def decline(context: LeagueContext, team_id: int) -> None:
    async with context.change("team decline") as change:
        await memberships.delete(change.db, _invitation(change, team_id))
        change.log(players=[team_id])


async def remove(context: LeagueContext, member: Membership) -> None:
    """Takes a member off their team, or takes back an invitation."""
    async with context.change("team remove") as change:
        if member not in change.snapshot.rosters.of_team(member.player_id):
            raise Refusal("That roster has just changed. Run the command again.")
        team_to_manage(context, change.snapshot, change.snapshot.name(member.player_id))
        if member.is_invitation:
            await memberships.delete(change.db, member)
            change.log(players=[member.player_id])
        else:
            require_unlocked(context, change)
            await _take_off(change, member)
            change.log(players=[member.player_id], name=member.name)


async def leave(context: LeagueContext) -> int:
    """Gives the team that the member has left."""
    async with context.change("team leave") as change:
        require_teams(change.snapshot)
        member = change.snapshot.rosters.current.get(context.actor.user_id)
        if member is None:
            raise Refusal(f"You are on no team in {context.league.name}.")
        require_unlocked(context, change)
        await _take_off(change, member)
        change.log(players=[member.player_id], name=member.name)
        return member.player_id


async def put_on(change: Change, team: int, member: Member) -> None:
    """Puts a member on a team from now on, and so takes them off any other."""
    rosters, user_id = change.snapshot.rosters, member.user_id
    if current := rosters.current.get(user_id):
        await _take_off(change, current)
    await memberships.delete(change.db, *(m for m in rosters.invited(team) if m.user_id == user_id))
    spell = Membership(0, team, user_id, member.name, member.name)._replace(
        joined_at=change.now,
        joined_after=change.snapshot.league.last_result,
        is_name_hidden=rosters.is_name_hidden(user_id),
    )
    await memberships.add(change.db, change.league_id, spell)
    await enrolment.refresh_open_cards(change, team)


def require_unlocked(context: LeagueContext, change: Change) -> None:
    if change.snapshot.rules.roster.locked and not context.is_organizer:
        raise Refusal(f"The rosters of {context.league.name} are locked. Ask an organizer.")


async def _take_off(change: Change, member: Membership) -> None:
    after = change.snapshot.league.last_result
    await memberships.update(change.db, member.id, left_at=change.now, left_after=after)
    await enrolment.refresh_open_cards(change, member.player_id)


def _invitation(change: Change, team: int) -> Membership:
    snapshot, user_id = change.snapshot, change.actor.user_id
    if team not in snapshot.players:
        raise Refusal("That team has been merged or deleted. /team list shows your invitations.")
    if user_id in snapshot.accounts_of(team):
        raise Refusal(f"You are on {snapshot.name(team)} already.")
    for each in snapshot.rosters.invited(team):
        if each.user_id == user_id:
            return each
    raise Refusal(f"You have no invitation to {snapshot.name(team)}. Ask its captain for one.")


def _require_room(change: Change, team: Player, size: int) -> None:
    snapshot = change.snapshot
    if team.is_removed:
        raise Refusal(
            f"{team.name} has been removed from the league, so nobody can join it. "
            "An organizer can use /player restore."
        )
    if size > (most := snapshot.rules.roster.most):
        invited = " An invitation holds a place." if snapshot.rosters.invited(team.id) else ""
        raise Refusal(
            f"A roster in {snapshot.league.name} holds at most {most}, and {team.name} would "
            f"have {size}.{invited}"
        )


def _ask_if_transfer(
    context: LeagueContext, change: Change, team: Player, people: list[Member]
) -> None:
    teams = change.snapshot.by_user
    moving = [f"{m.name} is on {teams[m.user_id].name}." for m in people if m.user_id in teams]
    if moving:
        more = [f"{len(moving) - 5} more are on teams too."] if len(moving) > 5 else []
        context.require_consent(
            f"{' '.join(moving[:5] + more)} A member is on one team at a time, and past games "
            f"stay with the old team. Transfer to {team.name}?"
        )


def _log_joining(change: Change, team: int, people: list[Member]) -> None:
    """The line names the team, and then the teams that people left for it."""
    teams = change.snapshot.by_user
    left = dict.fromkeys(teams[each.user_id].id for each in people if each.user_id in teams)
    change.log(players=[team, *left], name=", ".join(each.name for each in people))
