"""/player add, rename, link, unlink, remove and restore."""

from typing import Annotated

import discord

from bot.league.base import enrolment
from bot.league.base.workers import compute
from bot.league.players import linking, naming, removal, unlinking
from bot.queries.base import LeagueInfo, league_info
from bot.queries.players import PlayerSummary, has_open_fixtures, link_page
from bot.rules.errors import Refusal
from bot.store import drafts
from bot.store.links import Link
from bot.store.players import Player
from bot.views.message import Message
from bot.views.players.answers import (
    added_message,
    anonymise_question,
    anonymised_message,
    removal_message,
    renamed_message,
)
from bot.views.players.links import link_question, linked_message, unlink_question, unlinked_message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, who
from cogs.base.groups import player_group
from cogs.base.members import find_people, member_of
from cogs.base.options import Name, Why, player_option


@command("Add players who have no Discord account, such as walk-ins", player_group)
async def add(
    context: Context,
    name: Annotated[str, "A name, or several with commas between them: Ann, Bo, Cy"],
) -> Message:
    context.require_organizer()
    snapshot = await context.snapshot()
    names = naming.names_to_add(name, snapshot.by_name)
    # A plain name is a walk-in, even if some member has it too.
    tagged = (each for each in names if each.startswith(("@", "<@")))
    members = await find_people(context.guild, snapshot, tagged)
    added = await naming.add(context, [members.get(each, each) for each in names])
    return added_message(await league_info(context), added)


@command("Change the name that a player has in the league", player_group)
async def rename(
    context: Context,
    player: Annotated[str, player_option("Who")],
    name: Annotated[Name, "The new name"],
) -> Message:
    context.require_organizer()
    await _require_no_member(context, player, "/team rename changes a team's name")
    old, new = await naming.rename(context, await who(context, player), name)
    return renamed_message(old, new)


@command("Tie a player to a member, or merge two players into one", player_group)
async def link(
    context: Context,
    player: Annotated[str, player_option("Who")],
    member: Annotated[discord.Member | None, "The member who is this player"] = None,
    into: Annotated[
        str | None, player_option("Or another player who is the same person; this name is kept")
    ] = None,
) -> Message:
    named = await player_for_organizer(context, player)
    target: linking.Target
    if member and not into:
        target = member_of(member)
    elif into and not member:
        target = (await player_for_organizer(context, into)).id
    else:
        raise Refusal("Give one of the two: member, to tie to an account, or into, to merge.")
    preview = await linking.preview(context, named.id, target)
    return link_question(await compute(link_page, preview))


@command("Undo a player's latest link or merge", player_group)
async def unlink(context: Context, player: Annotated[str, player_option("Who")]) -> Message:
    named = await player_for_organizer(context, player)
    plan = await unlinking.preview(context, named.id)
    return unlink_question(await league_info(context), plan)


@command("Take a player off the tables, or erase who they were", player_group)
async def remove(
    context: Context,
    player: Annotated[str, player_option("Who")],
    anonymise: Annotated[bool, "Also erase their name and account for good; asks first"] = False,
    reason: Why = None,
) -> Message:
    named = await player_for_organizer(context, player)
    await _require_no_member(context, player, "/team remove takes off or erases one member")
    if anonymise:
        draft_id = await removal.ask_to_anonymise(context, named, reason)
        return anonymise_question(await league_info(context), named, draft_id)
    removed = await removal.set_removed(context, named.id, True, reason)
    return await _removal_answer(context, removed)


@command("Put a removed player back on the tables", player_group)
async def restore(context: Context, player: Annotated[str, player_option("Who")]) -> Message:
    named = await player_for_organizer(context, player)
    return await _restore(context, str(named.id))


async def player_for_organizer(context: Context, typed: str) -> Player:
    context.require_organizer()
    return enrolment.find(await context.snapshot(), await who(context, typed))


async def _require_no_member(context: Context, typed: str, advice: str) -> None:
    """A member stands for their whole team, which is not what these commands would mean."""
    snapshot = await context.snapshot()
    if snapshot.rules.has_teams and ("<@" in typed or await who(context, typed) != typed):
        raise Refusal(f"Here that acts on a whole team, so give a team's name. {advice}.")


async def linked_answer(context: Context, made: Link) -> Message:
    snapshot = await context.snapshot()
    merged = PlayerSummary.of(snapshot, snapshot.players[made.player])
    return linked_message(LeagueInfo.of(snapshot), made, merged)


async def _removal_answer(context: Context, player: Player) -> Message:
    snapshot = await context.snapshot()
    has_games = player.is_removed and has_open_fixtures(snapshot, player.id)
    return removal_message(LeagueInfo.of(snapshot), player, has_games)


@button("player-link")
async def _link(context: Context, draft: str) -> Message:
    made = await linking.confirm(context, int(draft))
    return await linked_answer(context, made)


@button("player-unlink")
async def _unlink(context: Context, player: str, revision: str) -> Message:
    parted = await unlinking.unlink(context, int(player), int(revision))
    snapshot = await context.snapshot()
    summaries = [PlayerSummary.of(snapshot, each) for each in parted]
    return unlinked_message(LeagueInfo.of(snapshot), summaries)


@button("player-restore")
async def _restore(context: Context, player: str) -> Message:
    restored = await removal.set_removed(context, int(player), False, None)
    return await _removal_answer(context, restored)


@button("anonymise")
async def _anonymise(context: Context, draft: str) -> Message:
    return anonymised_message(await removal.anonymise(context, int(draft)))


@button("back-out")
async def _back_out(context: Context, draft: str) -> Message:
    context.require_organizer()
    async with context.store.write() as db:
        await drafts.drop(db, int(draft), context.league.id, context.actor.user_id)
    return Message("Nothing was changed.")
