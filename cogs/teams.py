"""/team: named teams and their rosters."""

from contextlib import suppress
from typing import Annotated, Any

import discord
from discord.app_commands import Choice

from bot.files.names import name_key
from bot.league.base import enrolment
from bot.league.base.member import Member
from bot.league.base.name_lists import split_names
from bot.league.base.workers import compute
from bot.league.teams import erasing, finding, managing, membership, rules
from bot.queries import suggestions
from bot.queries.base import LeagueInfo, league_info
from bot.queries.teams import all_teams, team_of
from bot.rules.errors import Refusal
from bot.rules.rulebook import LARGEST_ROSTER
from bot.views import teams as views
from bot.views import text
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, Interaction, posting_warning
from cogs.base.errors import CUT_OFF
from cogs.base.groups import team_group
from cogs.base.members import find_people
from cogs.base.options import Name, Option, contexts_meant, player_option


async def _complete_member(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    found = []
    for context in await contexts_meant(interaction):
        snapshot = await suggestions.outline(context)
        found += [
            Choice(
                name=text.clip(f"{each.seen_name} ({snapshot.name(each.player_id)})", 100),
                value=f"<@{each.user_id}>",
            )
            for each in finding.members_to_pick(context, snapshot)
            if name_key(typed) in name_key(each.seen_name)
        ]
    return found


WhichTeam = Annotated[str | None, player_option("Which team, if not yours")]
WhichMember = Annotated[str, Option("Who: pick from the list, or @mention", _complete_member)]


@command("Start a team, as its captain", team_group)
async def create(
    context: Context,
    name: Annotated[Name, "The team's name"],
    members: Annotated[str | None, "Who else is on it: @Bo @Cy"] = None,
) -> Message:
    done = await managing.create(context, name, await _people(context, members or ""))
    return await _recruited(context, done, is_new=True)


@command("Invite members to your team; organizers add or transfer them directly", team_group)
async def add(
    context: Context, members: Annotated[str, "Who: @Bo @Cy"], team: WhichTeam = None
) -> Message:
    done = await membership.add(context, team, await _people(context, members))
    return await _recruited(context, done, is_new=False)


@command("Take a member off a team, or take back an invitation", team_group)
async def remove(
    context: Context,
    member: WhichMember,
    anonymise: Annotated[bool, "Organizers: also erase their name and account; asks first"] = False,
) -> Message:
    if anonymise:
        await erasing.anonymise(context, member)
        return Message("Their name and account are erased. Posted messages are not changed.")
    found = finding.find_member(context, await context.snapshot(), member)
    await membership.remove(context, found)
    return await _page(
        context, found.player_id, views.removed_note(await league_info(context), found)
    )


@command("Leave your team", team_group)
async def leave(context: Context) -> Message:
    return await _page(context, await membership.leave(context), "You have left the team.")


@command("Make another member the captain", team_group)
async def captain(context: Context, member: WhichMember) -> Message:
    made = await managing.make_captain(context, member)
    return await _page(context, made.player_id, "The team has a new captain.")


@command("Change a team's name", team_group)
async def rename(
    context: Context, name: Annotated[Name, "The new name"], team: WhichTeam = None
) -> Message:
    return await _page(context, await managing.rename(context, team, name), "Renamed.")


@command("A team's roster and record", team_group)
async def show(context: Context, team: WhichTeam = None) -> Message:
    return await _page(context, finding.find_team(context, await context.snapshot(), team).id)


@command("Every team and its members", team_group, name="list")
async def list_teams(context: Context) -> Message:
    return await _teams(context)


@command("Lock the rosters, or let only captains report (organizers)", team_group)
async def settings(
    context: Context,
    locked: Annotated[bool | None, "Only organizers can change a roster"] = None,
    captains_only: Annotated[bool | None, "Only captains report, confirm and /join"] = None,
) -> Message:
    finding.require_teams(await context.snapshot())
    if (locked, captains_only) != (None, None):
        await rules.switch(context, locked=locked, captains_only=captains_only)
    return views.settings_message(await league_info(context))


@button("team")
async def _team(context: Context, team: str) -> Message:
    finding.require_teams(await context.snapshot())
    return await _page(context, int(team))


@button("teams")
async def _teams(context: Context, page: str = "1") -> Message:
    snapshot = await context.snapshot()
    finding.require_teams(snapshot)
    teams = await compute(all_teams, snapshot)
    return views.teams_message(LeagueInfo.of(snapshot), teams, context.actor.user_id, int(page))


@button("team-accept")
async def _accept(context: Context, team: str, leaving: str) -> Message:
    try:
        await membership.accept(context, int(team), int(leaving))
    except membership.OnAnotherTeam as current:
        return views.transfer_question(await league_info(context), current.team.id, int(team))
    finally:
        await _update_invitation(context, int(team))
    return await _page(context, int(team), "You're on the team.")


@button("team-decline")
async def _decline(context: Context, team: str) -> Message:
    try:
        await membership.decline(context, int(team))
    finally:
        await _update_invitation(context, int(team))
    return Message("You have declined the invitation.")


async def _update_invitation(context: Context, team: int) -> None:
    """The public invitation that was pressed loses its buttons once nobody is left to answer."""
    posted = context.interaction.message
    if posted is None or posted.flags.ephemeral or posted.embeds or not posted.raw_mentions:
        return
    now = views.invitation_now(await league_info(context), team, posted.raw_mentions)
    if now.content != posted.content:
        with suppress(discord.HTTPException, *CUT_OFF):  # the answer itself is stored
            await posted.edit(content=now.content, view=now.view(), allowed_mentions=now.mentions())


async def _page(context: Context, team: int, note: str = "") -> Message:
    snapshot = await context.snapshot()
    shown = await compute(team_of, snapshot, enrolment.by_id(snapshot, team).id)
    return views.team_message(LeagueInfo.of(snapshot), shown, context.actor.user_id, note)


async def _recruited(context: Context, done: membership.Recruited, is_new: bool) -> Message:
    note = views.recruited_note(await league_info(context), done, is_new)
    if done.are_invited and done.members:
        note += posting_warning(context, context.league.channel_id)
    return await _page(context, done.team, note)


async def _people(context: Context, typed: str) -> list[Member]:
    snapshot = await context.snapshot()
    finding.require_teams(snapshot)
    names = split_names(typed, ())
    if len(names) > LARGEST_ROSTER:
        most = snapshot.rules.roster.most
        raise Refusal(f"That is {len(names)} people, and a roster holds at most {most}.")
    people = {}
    for name, who in (await find_people(context.guild, snapshot, names)).items():
        if not isinstance(who, Member):
            raise Refusal(
                f'I found no member called "{name}". Pick them from the list that @ opens.'
            )
        people[who.user_id] = who
    return list(people.values())
