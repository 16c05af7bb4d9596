"""Merges two players. Linking a player to a member is a merge too, with the member's player."""

import re
from dataclasses import dataclass, replace

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.rules.competitions.edition import Edition
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store import audit, claims, editions, imports, links, player_references, players, results
from bot.store.links import Link
from bot.store.players import Player
from bot.store.results import Result, State
from bot.store.sql import Db

# The id of a member who is not a player yet.
NEWCOMER = 0

# A member, or the id of a player.
Target = Member | int


@dataclass(frozen=True)
class Plan:
    joiner: Player
    heir: Player  # the one whose account is kept, if either has one
    merged: Player
    between: list[Result]  # these stop counting: nobody can play themselves
    games: list[Game]  # the confirmed games of either, those between them included
    editions: list[Edition]  # those that change, as they will be

    @property
    def absorbed(self) -> int:
        """The id that the merge deletes."""
        return self.joiner.id + self.heir.id - self.merged.id

    @property
    def fingerprint(self) -> str:
        """A summary of what the preview shows, to tell whether that is still true."""
        between = [(each.game.id, each.state) for each in self.between]
        summary = repr((self.joiner, self.heir, between, [game.id for game in self.games]))
        # No preview shows this, and one that the first release stored must still match.
        return re.sub(r", is_name_hidden=\w+", "", summary)


@dataclass(frozen=True)
class Preview:
    plan: Plan
    before: Snapshot
    after: Snapshot
    draft_id: int


async def preview(context: LeagueContext, player: int, target: Target) -> Preview:
    context.require_organizer()
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        plan = await make_plan(db, snapshot, player, target)
    after = await compute(_after_merge, snapshot, plan)
    into = (target.user_id, target.name) if isinstance(target, Member) else target
    draft_id = await context.save_draft("link", [player, into, plan.fingerprint])
    return Preview(plan, snapshot, after, draft_id)


async def confirm(context: LeagueContext, draft_id: int) -> Link:
    async with context.ruling("player link", silent=True) as change:
        player, into, shown = await change.take_draft("link", draft_id)
        target = into if isinstance(into, int) else Member(*into)
        plan = await make_plan(change.db, change.snapshot, player, target)
        if plan.fingerprint != shown:
            raise Refusal("These players have changed since that preview. Run /player link again.")
        return await carry_out(change, plan)


async def make_plan(db: Db, snapshot: Snapshot, player: int, target: Target) -> Plan:
    joiner, heir = enrolment.by_id(snapshot, player), _player_of(snapshot, target)
    if joiner.id == heir.id:
        raise Refusal(f"Those are both {joiner.name}, so there is nothing to link.")
    _require_room_on_roster(snapshot, joiner, heir)
    named = joiner if isinstance(target, Member) else heir
    if joiner.user_id and not heir.user_id:
        joiner, heir = heir, joiner
    pair = {joiner.id, heir.id}
    games = [game for game in snapshot.games if not pair.isdisjoint(game.players)]
    # The id of whoever played last is kept, so that their last match is still what it was.
    last = next((game for game in reversed(games) if not pair <= set(game.players)), None)
    kept = heir.id if last and last.involves(heir.id) else joiner.id
    merged = heir._replace(
        id=kept,
        name=named.name,
        seen_name=heir.seen_name if named is heir else None,
        is_name_hidden=joiner.is_name_hidden or heir.is_name_hidden,
    )
    numbers = await links.matches_between(db, *pair)
    between = [await results.get(db, snapshot.league.id, number) for number in numbers]
    changed = [
        edition.remapped(dict.fromkeys(pair, kept))
        for edition in snapshot.facts.editions.values()
        if edition.players & (pair - {kept})
    ]
    return Plan(joiner, heir, merged, list(filter(None, between)), games, changed)


async def carry_out(change: Change, plan: Plan) -> Link:
    db, league_id, merged = change.db, change.league_id, plan.merged
    if plan.heir.id == NEWCOMER:
        plan = replace(plan, heir=await players.add(db, league_id, *plan.heir[1:4]))
    link = await _store_link(change, plan)
    closed = {
        n: State.VOID if s is State.CONFIRMED else State.CANCELLED for n, s in link.closed.items()
    }
    await links.set_states(db, league_id, closed, change.revision)
    held = await player_references.of_player(db, league_id, plan.absorbed)
    await player_references.hand_over(
        db, league_id, held, plan.absorbed, merged.id, change.revision
    )
    await record_revisions(change, [game for game in plan.games if game.involves(plan.absorbed)])
    for edition in plan.editions:
        await editions.save(db, league_id, edition)
    await links.forget_announced(db, league_id, plan.absorbed)
    await players.delete(db, plan.absorbed)
    await players.put(db, league_id, merged)
    if len(link.imports) == 2:
        await imports.assign_player(db, min(link.imports.values()), merged.id)
    await enrolment.refresh_open_cards(change, merged.id)
    for result in plan.between:
        if result.card_message_id:
            await change.send("card", result.game.id)
    await _settle_claims(change, plan)
    change.log(
        players=[merged.id],
        name=plan.joiner.name,
        other_name=plan.heir.name,
        other_matches=[each.game.id for each in plan.between],
        voided=[number for number, state in closed.items() if state is State.VOID],
    )
    return link


async def record_revisions(change: Change, games: list[Game]) -> None:
    """Keeps the games as they were, for the rating page to explain the difference."""
    revisions = [audit.ResultRevision(change.revision, game.id, game) for game in games]
    await audit.add_result_revisions(change.db, change.league_id, revisions)


def _player_of(snapshot: Snapshot, target: Target) -> Player:
    if isinstance(target, int):
        return enrolment.by_id(snapshot, target)
    if target.is_bot:
        raise Refusal(f"{target.name} is a bot, and bots can't play. Pick a person.")
    if snapshot.rules.has_teams:
        if target.user_id not in snapshot.by_user:
            raise Refusal(f"A team has a roster, not an account. Use /team add for {target.name}.")
        return snapshot.by_user[target.user_id]
    name = enrolment.free_name(target.name, snapshot.by_name)
    return snapshot.by_user.get(target.user_id, Player(NEWCOMER, name, target.user_id, target.name))


def _require_room_on_roster(snapshot: Snapshot, first: Player, second: Player) -> None:
    size = sum(len(snapshot.rosters.members(team.id)) for team in (first, second))
    if size > (most := snapshot.rules.roster.most):
        raise Refusal(
            f"{first.name} and {second.name} have {size} members together, and a roster holds at "
            f"most {most}. Take some off with /team remove first."
        )


async def _store_link(change: Change, plan: Plan) -> Link:
    db, joiner, heir = change.db, plan.joiner, plan.heir
    own = [each for each in change.snapshot.facts.editions.values() if joiner.id in each.players]
    link = Link(
        revision=change.revision,
        player=plan.merged.id,
        joiner=joiner,
        heir=heir,
        joiners_holdings=await player_references.of_player(db, change.league_id, joiner.id),
        joiners_editions={each.id for each in own if heir.id not in each.players},
        shared_editions=[each for each in own if heir.id in each.players],
        closed=await links.matches_between(db, joiner.id, heir.id),
        former_names=[
            await players.add_former_name(db, plan.merged.id, name)
            for name in {joiner.name, heir.name} - {plan.merged.name}
        ],
        imports=await imports.import_ids_of(db, joiner.id, heir.id),
    )
    await links.add(db, change.league_id, link)
    return link


async def _settle_claims(change: Change, plan: Plan) -> None:
    for claim in await claims.waiting(change.db, change.league_id):
        if claim.player_id not in (plan.joiner.id, plan.heir.id):
            continue
        if plan.merged.user_id is None:
            await claims.update(change.db, claim, player_id=plan.merged.id)
            continue
        state = "approved" if claim.user_id == plan.merged.user_id else "declined"
        await claims.update(change.db, claim, player_id=plan.merged.id, state=state)
        await change.send("claim", [claim.id, state])


def _after_merge(snapshot: Snapshot, plan: Plan) -> Snapshot:
    """The league's ratings as the plan would leave them."""
    facts, closed = snapshot.facts, {each.game.id for each in plan.between}

    def new(player: int) -> int:
        return plan.merged.id if player == plan.absorbed else player

    games = [
        game.remapped(new) if game.involves(plan.absorbed) else game
        for game in facts.games
        if game.id not in closed
    ]
    set_ratings = [each._replace(player_id=new(each.player_id)) for each in facts.set_ratings]
    return Snapshot(replace(facts, games=games, set_ratings=set_ratings), snapshot)
