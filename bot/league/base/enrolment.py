"""Finds players, and signs members up when they first play."""

from collections.abc import Container
from copy import copy
from itertools import count

from bot.files.names import LONGEST_NAME, name_key
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.snapshot import END, Snapshot
from bot.league.base.timestamps import timestamp
from bot.rules.errors import Refusal
from bot.store import memberships, players, results
from bot.store.players import Player
from bot.store.results import OPEN

# A member, or the name of a player, who may have no account.
Who = Member | str


def find(snapshot: Snapshot, who: Who) -> Player:
    if isinstance(who, Member):
        if snapshot.rules.has_teams:
            return team_of(snapshot, who)
        if who.user_id not in snapshot.by_user:
            raise Refusal(f"{who.name} hasn't played in {snapshot.league.name} yet.")
        return snapshot.by_user[who.user_id]
    # On a phone, a mention that was not picked from the list arrives as plain "@name".
    for name in who, who.strip().removeprefix("@"):
        if player := snapshot.named(name):
            return player
    close = [player.name for player in matching(snapshot, who)[:3]]
    hint = (
        f"Did you mean {' or '.join(close)}?"
        if close
        else "Pick a name from the list, or @mention a member."
    )
    kind = "team" if snapshot.rules.has_teams else "player"
    raise Refusal(f'{snapshot.league.name} has no {kind} called "{who}". {hint}')


def team_of(snapshot: Snapshot, member: Member, played_at: int | None = None) -> Player:
    """The team that a member is on, or was on when a game was played."""
    current, league = snapshot.by_user.get(member.user_id), snapshot.league.name
    if played_at is not None:
        if team := snapshot.rosters.team_at(member.user_id, (played_at, END[0])):
            return snapshot.players[team]
        if current:
            raise Refusal(
                f"{member.name} was on no team of {league} on {timestamp(played_at)}, and joined "
                f"{current.name} later. An organizer can enter the game by the teams' names, "
                "with /result add."
            )
    if current is None:
        raise Refusal(
            f"{member.name} is on no team in {league}. /team create starts one, and a captain "
            "invites to theirs with /team add."
        )
    return current


def by_id(snapshot: Snapshot, player: int) -> Player:
    """Finds the player that a button names, who may have been merged or deleted since."""
    if player not in snapshot.players:
        raise Refusal(f"That player is no longer in {snapshot.league.name}. Run the command again.")
    return snapshot.players[player]


def as_guests(snapshot: Snapshot, people: list[Who]) -> tuple[list[int], Snapshot]:
    """Gives player ids and a copy of the league in which members yet to play have made-up ids."""
    takes_guests = not snapshot.rules.has_teams
    found = [
        Player(-who.user_id, who.name)
        if takes_guests
        and isinstance(who, Member)
        and who.user_id not in snapshot.by_user
        and not who.is_bot
        else find(snapshot, who)
        for who in people
    ]
    guests = copy(snapshot)
    guests.players = {**snapshot.players, **{player.id: player for player in found}}
    return [player.id for player in found], guests


def matching(snapshot: Snapshot, typed: str) -> list[Player]:
    """Players whose name holds the text; those that start with it first."""
    wanted = name_key(typed.strip().removeprefix("@"))
    found = [(key, player) for player, key in snapshot.name_keys.items() if wanted in key]
    found.sort(key=lambda each: (not each[0].startswith(wanted), each[0]))
    return [player for _, player in found]


async def enrol(change: Change, who: Who, played_at: int | None = None) -> Player:
    """Like `find`, but a member who is not yet a player becomes one.

    In a league of teams, a member stands for the team that they were on at `played_at`.
    """
    if isinstance(who, str):
        return find(change.snapshot, who)
    if who.is_bot:
        raise Refusal(f"{who.name} is a bot, and bots can't play. Pick a person.")
    if change.snapshot.rules.has_teams:
        return team_of(change.snapshot, who, played_at)
    player = await players.of_user(change.db, change.league_id, who.user_id)
    if player is None:
        name = free_name(who.name, await _names_taken(change))
        return await players.add(change.db, change.league_id, name, who.user_id, who.name)
    return await _follow_name(change, player, who)


async def notice_name(context: LeagueContext) -> None:
    """Members are not cached, so a new Discord name is picked up when its owner is seen."""
    league_id, actor = context.league.id, context.actor
    async with context.store.read() as db:
        player = await players.of_user(db, league_id, actor.user_id)
        spells = [] if player else await memberships.of_user(db, league_id, actor.user_id)
    if any(each.seen_name != actor.name for each in spells):
        async with context.change("member name") as change:
            await memberships.rename(change.db, league_id, actor.user_id, actor.name)
    if player and player.seen_name not in (None, context.actor.name):
        async with context.change("player name") as change:
            await enrol(change, context.actor)
            change.log(players=[player.id])


async def refresh_open_cards(change: Change, player: int) -> None:
    for report in await results.unconfirmed(change.db, change.league_id, *OPEN):
        if report.game.involves(player) and report.card_message_id:
            await change.send("card", report.game.id)


def free_name(name: str, taken: Container[str]) -> str:
    """Two members may share a name; two players may not, or no table could tell them apart."""
    name = name[:LONGEST_NAME]
    if name_key(name) not in taken:
        return name
    numbered = (f"{name[: LONGEST_NAME - 8]} ({number})" for number in count(2))
    return next(each for each in numbered if name_key(each) not in taken)


async def _follow_name(change: Change, player: Player, member: Member) -> Player:
    if player.seen_name in (None, member.name):
        return player
    name = free_name(member.name, await _names_taken(change) - {name_key(player.name)})
    await players.rename(change.db, player, name, member.name)
    return player._replace(name=name, seen_name=member.name)


async def _names_taken(change: Change) -> set[str]:
    known = await players.of_league(change.db, change.league_id)
    return {name_key(player.name) for player in known.values()}
