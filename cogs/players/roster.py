"""/player add, rename, link, unlink, remove and restore."""

import discord
from discord import app_commands

from bot.league.base import roster
from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.players import linking, naming, removal, unlinking
from bot.rules.errors import Refusal
from bot.store import drafts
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
from cogs.base.common import Interaction, begin, reply, who
from cogs.base.groups import player_group
from cogs.base.members import find_people, member_of
from cogs.base.options import Name, Reason, league_option, player_option


@player_group.command(description="Add players who have no Discord account, such as walk-ins")
@app_commands.describe(name="A name, or several with commas between them: Ann, Bo, Cy")
@league_option
async def add(interaction: Interaction, name: str, league: str | None = None) -> None:
    context = await begin(interaction, league)
    context.require_organizer()
    snapshot = await context.snapshot()
    names = naming.names_to_add(name, snapshot.by_name)
    # A plain name is a walk-in, even if some member has it too.
    tagged = (each for each in names if each.startswith(("@", "<@")))
    members = await find_people(interaction.guild, snapshot, tagged)
    added = await naming.add(context, [members.get(each, each) for each in names])
    await reply(interaction, added_message(await context.snapshot(), added))


@player_group.command(description="Change the name that a player has in the league")
@app_commands.describe(name="The new name")
@player_option("player", "Who")
@league_option
async def rename(
    interaction: Interaction, player: str, name: Name, league: str | None = None
) -> None:
    context = await begin(interaction, league)
    context.require_organizer()
    old, new = await naming.rename(context, await who(interaction, context, player), name)
    await reply(interaction, renamed_message(old, new))


@player_group.command(description="Tie a player to a member, or merge two players into one")
@app_commands.describe(member="The member who is this player")
@player_option("player", "Who")
@player_option("into", "Or another player who is the same person; this name is kept")
@league_option
async def link(
    interaction: Interaction,
    player: str,
    member: discord.Member | None = None,
    into: str | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    named = await player_for_organizer(interaction, context, player)
    target: linking.Target
    if member and not into:
        target = member_of(member)
    elif into and not member:
        target = (await player_for_organizer(interaction, context, into)).id
    else:
        raise Refusal("Give one of the two: member, to tie to an account, or into, to merge.")
    preview = await linking.preview(context, named.id, target)
    await reply(interaction, await compute(link_question, preview))


@player_group.command(description="Undo a player's latest link or merge")
@player_option("player", "Who")
@league_option
async def unlink(interaction: Interaction, player: str, league: str | None = None) -> None:
    context = await begin(interaction, league)
    named = await player_for_organizer(interaction, context, player)
    parting = await unlinking.preview(context, named.id)
    await reply(interaction, unlink_question(await context.snapshot(), parting))


@player_group.command(description="Take a player off the tables, or erase who they were")
@app_commands.describe(
    anonymise="Also erase their name and account for good; asks first",
    reason="Why: it goes in the log",
)
@player_option("player", "Who")
@league_option
async def remove(
    interaction: Interaction,
    player: str,
    anonymise: bool = False,
    reason: Reason | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    named = await player_for_organizer(interaction, context, player)
    if anonymise:
        draft_id = await removal.ask_to_anonymise(context, named, reason)
        await reply(interaction, anonymise_question(await context.snapshot(), named, draft_id))
    else:
        removed = await removal.set_removed(context, named.id, True, reason)
        await reply(interaction, removal_message(await context.snapshot(), removed))


@player_group.command(description="Put a removed player back on the tables")
@player_option("player", "Who")
@league_option
async def restore(interaction: Interaction, player: str, league: str | None = None) -> None:
    context = await begin(interaction, league)
    named = await player_for_organizer(interaction, context, player)
    await reply(interaction, await _restore(interaction, context, str(named.id)))


async def player_for_organizer(
    interaction: Interaction, context: LeagueContext, typed: str
) -> Player:
    context.require_organizer()
    return roster.find(await context.snapshot(), await who(interaction, context, typed))


@button("player-link")
async def _link(interaction: Interaction, context: LeagueContext, draft: str) -> Message:
    made = await linking.confirm(context, int(draft))
    return linked_message(await context.snapshot(), made)


@button("player-unlink")
async def _unlink(
    interaction: Interaction, context: LeagueContext, player: str, revision: str
) -> Message:
    parted = await unlinking.unlink(context, int(player), int(revision))
    return unlinked_message(await context.snapshot(), parted)


@button("player-restore")
async def _restore(interaction: Interaction, context: LeagueContext, player: str) -> Message:
    restored = await removal.set_removed(context, int(player), False, None)
    return removal_message(await context.snapshot(), restored)


@button("anonymise")
async def _anonymise(interaction: Interaction, context: LeagueContext, draft: str) -> Message:
    return anonymised_message(await removal.anonymise(context, int(draft)))


@button("back-out")
async def _back_out(interaction: Interaction, context: LeagueContext, draft: str) -> Message:
    context.require_organizer()
    async with context.services.store.write() as db:
        await drafts.drop(db, int(draft), context.league.id, context.actor.user_id)
    return Message("Nothing was changed.")
