"""Gives and takes members' roles to match the tiers and titles that they have earned."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.delivery.context import Blocked, JobContext
from bot.delivery.roles.checks import why_out_of_reach, why_unfit
from bot.league.base.services import Services
from bot.league.roles.earning import Awards, awards, notice_roles
from bot.store import outbox, roles
from bot.store.roles import Grant, RoleTier

# A league's jobs run one at a time, so its cards would wait behind a long or rate-limited run.
CHANGES_PER_RUN = 10
SECONDS_BETWEEN_RUNS = 10

# The subject of a second job that retries failures, so that one bad role holds up no other.
HELD_UP = "held up"

# Two leagues can use one role: neither may take it while the other is giving it.
_locks: WeakValueDictionary[Grant, asyncio.Lock] = WeakValueDictionary()


async def sync_roles(context: JobContext) -> None:
    services, league_id, guild = context.services, context.league.id, context.guild
    earned = await awards(context)
    problems = await role_problems(services, guild, earned)
    wanted, known = earned.grants, await _known_grants(context)
    to_give = [each for each in wanted if not known.get(each) and each.role_id not in problems]
    to_take = []
    for grant in known.keys() - wanted:
        role = guild.get_role(grant.role_id)
        if role and (problem := why_out_of_reach(role)):
            problems[role.id] = problem
        else:
            to_take.append(grant)

    # By member, so that someone who changes tier is not left long with two, or none.
    changes = sorted(to_take + to_give, key=lambda grant: grant.user_id)
    for grant in changes[:CHANGES_PER_RUN]:
        async with _locks.setdefault(grant, asyncio.Lock()):
            await _change(context, grant, is_wanted=grant in wanted)

    async with services.store.write() as db:
        now = services.now()
        if len(changes) > CHANGES_PER_RUN:
            await outbox.put(db, league_id, "roles", None, now, now + SECONDS_BETWEEN_RUNS)
        if problems:
            await outbox.put_once(db, league_id, "roles", HELD_UP, now)
    if problems and context.job.subject == HELD_UP:
        raise Blocked(" ".join(dict.fromkeys(problems.values())))


async def check_holders(context: JobContext) -> None:
    """Daily, as a member who has left and come back has lost their roles, and no event says so.

    The job's subject is the last member checked.
    """
    services, guild, now = context.services, context.guild, context.now()
    holders = {grant.user_id for grant in await _known_grants(context)}
    left = sorted(user_id for user_id in holders if user_id > context.job.subject)
    for user_id in left[:CHANGES_PER_RUN]:
        with suppress(discord.NotFound):
            member = await guild.fetch_member(user_id)
            await notice_roles(services, guild.id, user_id, {role.id for role in member.roles})
    if len(left) > CHANGES_PER_RUN:
        last, due_at = left[CHANGES_PER_RUN - 1], now + SECONDS_BETWEEN_RUNS
        async with services.write(context.league.id) as db:
            await outbox.put(db, context.league.id, "check-roles", last, now, due_at)


async def role_problems(services: Services, guild: discord.Guild, earned: Awards) -> dict[int, str]:
    """By role: why it can't be given, and what to do. A role can change after it was chosen."""
    problems = {}
    for award in earned.tiers + earned.titles:
        command = "/league tiers" if isinstance(award.source, RoleTier) else "/competition role"
        role = guild.get_role(award.role_id)
        if role is None:
            problems[award.role_id] = (
                f"The role for {award.label} has been deleted. Remove it in {command}."
            )
        elif reason := await why_unfit(services, role):
            problems[role.id] = f"{reason} Change the role, or remove it in {command}."
        elif reason := why_out_of_reach(role):
            problems[role.id] = reason
    return problems


async def _known_grants(context: JobContext) -> dict[Grant, bool]:
    """The roles that the bot has given. Those of deleted roles are forgotten."""
    async with context.store.read() as db:
        known = await roles.grants(db, context.league.id)
    deleted = {grant.role_id for grant in known} - {role.id for role in context.guild.roles}
    for role_id in deleted:
        async with context.store.write() as db:
            await roles.forget_role(db, context.league.id, role_id)
    return {grant: known[grant] for grant in known if grant.role_id not in deleted}


async def _change(context: JobContext, grant: Grant, *, is_wanted: bool) -> None:
    async with context.store.write() as db:
        # Noted first, so that a crash can't leave a role that the bot knows nothing of.
        await roles.remember(db, context.league.id, grant, is_settled=False)
        is_shared = await roles.is_granted_elsewhere(db, context.league.id, grant)
    if is_wanted or not is_shared:
        await _ask_discord(context, grant, is_wanted)
    async with context.store.write() as db:
        if is_wanted:
            await roles.remember(db, context.league.id, grant, is_settled=True)
        else:
            await roles.forget(db, context.league.id, grant)


async def _ask_discord(context: JobContext, grant: Grant, is_wanted: bool) -> None:
    # By id: a Member would have to be fetched first, which doubles the requests.
    request = context.client.http.add_role if is_wanted else context.client.http.remove_role
    reason = f"Tiers and titles of {context.league.name}"
    try:
        # Someone who has left is dealt with when they are next seen or checked.
        with suppress(discord.NotFound):
            await request(context.guild.id, grant.user_id, grant.role_id, reason=reason)
    except discord.Forbidden as error:
        raise Blocked(
            f"Discord won't let me change roles ({error.text}). Check that I have Manage Roles, "
            "and that my role is above those of the tiers and titles."
        ) from error
