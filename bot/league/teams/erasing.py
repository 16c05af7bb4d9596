"""Erases a member from a league's rosters. Their teams and those teams' games stay."""

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.players.removal import blanker, rewrite_texts
from bot.league.queue import lobby
from bot.league.teams.finding import named, require_teams
from bot.rules.errors import Refusal
from bot.store import erasure, memberships


async def anonymise(context: LeagueContext, typed: str) -> None:
    context.require_organizer()
    snapshot = await context.snapshot()
    require_teams(snapshot)
    found = named(list(snapshot.facts.memberships), typed)
    if not found:
        raise Refusal(f"Nobody of that name has been on a team of {snapshot.league.name}.")
    context.require_consent(
        f"This erases the name and account of {found[-1].seen_name} from {snapshot.league.name}, "
        "with every team they have been on. The teams' games stay. It can't be undone. Go ahead?"
    )
    await erase(context, found[0].user_id)


async def erase(context: LeagueContext, user_id: int) -> None:
    async with context.ruling("team anonymise", silent=True) as change:
        db, snapshot = change.db, change.snapshot
        await erasure.overwrite_what_is_deleted(db)
        spells = snapshot.rosters.of_user(user_id)
        names = {name for each in spells for name in (each.name, each.seen_name)}
        names |= {f"{user_id}", f"<@{user_id}>", f"<@!{user_id}>"}
        others = {each.name for each in snapshot.facts.memberships if each.user_id != user_id}
        others |= {team.name for team in snapshot.players.values()}
        await rewrite_texts(change, blanker(names, others))
        await erasure.forget_drafts(db, change.league_id)
        await lobby.erase(db, change.league_id, user_id, change.now)
        await memberships.delete(db, *spells)
        for team in {each.player_id for each in spells}:
            await enrolment.refresh_open_cards(change, team)
    # After the change, whose own line names the member if they have erased themselves.
    async with context.store.write() as db:
        await erasure.forget_account(db, context.league.id, user_id)
