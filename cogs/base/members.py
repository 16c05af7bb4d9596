"""Finds the members that player options mean, by mention or by name."""

import asyncio
import re
from collections.abc import Iterable

import discord

from bot.files.names import LONGEST_NAME, name_key, tidy
from bot.league.base.enrolment import Who
from bot.league.base.member import Member
from bot.league.base.name_lists import MENTION, is_known
from bot.league.base.snapshot import Snapshot
from bot.rules.errors import Refusal

# Searches use the gateway, which takes 120 commands a minute for all the servers of a shard.
MOST_SEARCHES = 20
SECONDS_TO_SEARCH = 5
NOBODY = ("everyone", "here")


def member_of(user: discord.User | discord.Member) -> Member:
    return Member(user.id, user.display_name, user.bot)


async def find_people(
    guild: discord.Guild | None, snapshot: Snapshot, typed: Iterable[str]
) -> dict[str, Who]:
    """Who each text means. A player's name, or one that no member has, stays text."""
    assert guild is not None
    people: dict[str, Who] = {each: each for each in typed}
    unknown = [each for each in people if not is_known(each, snapshot.by_name)]
    mentions = [each for each in unknown if re.fullmatch(MENTION, each.strip())]
    names = [each for each in unknown if each not in mentions]
    if len(names) > MOST_SEARCHES:
        raise Refusal(
            f"{len(names)} of those names are new to {snapshot.league.name}, such as "
            f'"{names[0]}". I can look up {MOST_SEARCHES} members at a time: give fewer, '
            "or pick them from the list that @ opens. /player add takes those with no account."
        )
    for mention in mentions:
        people[mention] = await _mentioned(guild, snapshot, int(mention.strip().strip("<@!>")))
    for name in names:
        people[name] = await _named(guild, tidy(name).removeprefix("@").strip()) or name
    return people


async def _mentioned(guild: discord.Guild, snapshot: Snapshot, user_id: int) -> Who:
    try:
        return member_of(await guild.fetch_member(user_id))
    except discord.NotFound:
        if player := snapshot.by_user.get(user_id):
            return player.name
        raise Refusal("That person is not in this server.") from None


async def _named(guild: discord.Guild, name: str) -> Member | None:
    """Discord finds the names that start with a text. Only a whole name counts."""
    if not name or len(name) > LONGEST_NAME or name in NOBODY:
        return None
    try:
        async with asyncio.timeout(SECONDS_TO_SEARCH):
            similar = await guild.query_members(name, limit=100, cache=False)
    except TimeoutError:
        raise Refusal(
            f'No player is called "{name}", and Discord did not say whether a member is. '
            "Try again, or pick them from the list that @ opens."
        ) from None
    found = [
        each
        for each in similar
        if name_key(name) in map(name_key, (each.name, each.display_name, each.global_name or ""))
    ]
    if len(found) > 1:
        usernames = ", ".join(each.name for each in found[:5])
        raise Refusal(
            f'Several members are called "{name}" ({usernames}). '
            "Pick one from the list that @ opens."
        )
    return member_of(found[0]) if found else None
