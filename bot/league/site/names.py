"""Hides a name on the league's site, or shows it again."""

from typing import NamedTuple

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.member import Member
from bot.league.base.snapshot import Snapshot
from bot.league.teams.finding import named
from bot.rules.errors import Refusal
from bot.rules.rosters import Membership
from bot.store import memberships, players


class Hidden(NamedTuple):
    name: str
    is_hidden: bool


async def set_hidden(context: LeagueContext, who: Who | None, is_hidden: bool) -> Hidden:
    """For oneself, or by an organizer. It holds even while the league has no site."""
    who = who or context.actor
    if not (isinstance(who, Member) and who.user_id == context.actor.user_id):
        snapshot = await context.snapshot()
        own = snapshot.named(who) if isinstance(who, str) else None
        if own is None or own.user_id != context.actor.user_id:
            context.require_organizer()
    verb = "hide" if is_hidden else "show"
    spells = _spells(await context.snapshot(), who)
    async with context.change(f"{'team' if spells else 'player'} {verb} name") as change:
        name = await (_set_for_member if spells else _set_for_player)(change, who, is_hidden)
    return Hidden(name, is_hidden)


def is_name_hidden(snapshot: Snapshot, member: Member) -> bool:
    if snapshot.rules.has_teams:
        return snapshot.rosters.is_name_hidden(member.user_id)
    player = snapshot.by_user.get(member.user_id)
    return bool(player and player.is_name_hidden)


def _spells(snapshot: Snapshot, who: Who) -> list[Membership]:
    """The spells on teams of the person who is meant. None for a player, or a team itself."""
    if isinstance(who, Member):
        return snapshot.rosters.of_user(who.user_id)
    return [] if snapshot.named(who) else named(list(snapshot.facts.memberships), who)


async def _set_for_member(change: Change, who: Who, is_hidden: bool) -> str:
    spells = _spells(change.snapshot, who)
    if not spells:
        raise Refusal("That member is no longer on a roster.")
    for each in spells:
        await memberships.update(change.db, each.id, is_name_hidden=is_hidden)
    change.log(players=[spells[-1].player_id], name=spells[-1].name)
    return spells[-1].seen_name


async def _set_for_player(change: Change, who: Who, is_hidden: bool) -> str:
    # A member can ask before their first game, so that their name is never on the site.
    player = (
        await enrolment.enrol(change, who) if is_hidden else enrolment.find(change.snapshot, who)
    )
    await players.update(change.db, player.id, is_name_hidden=is_hidden)
    change.log(players=[player.id])
    return player.name
