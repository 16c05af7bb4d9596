"""Undoes a player's latest link. What has happened since stays with the account."""

from collections import Counter
from dataclasses import dataclass

from bot.files.names import name_key
from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.integrity import stranded
from bot.league.players.linking import record_revisions
from bot.league.seasons.previews import unratable
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.holders import Competitions
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store import audit, editions, imports, links, player_references, players, results
from bot.store.links import Link
from bot.store.player_references import Reference
from bot.store.players import Player
from bot.store.results import State
from bot.store.sql import Db


@dataclass(frozen=True)
class UnlinkPlan:
    player: Player
    link: Link | None  # without one, all that can be undone is the tie to the account

    @property
    def revision(self) -> int:
        return self.link.revision if self.link else 0


async def preview(context: LeagueContext, player: int) -> UnlinkPlan:
    context.require_organizer()
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        return await _plan(db, snapshot, player)


async def unlink(context: LeagueContext, player: int, revision: int) -> list[Player]:
    """Undoes the link of the revision that was shown, and returns the resulting players."""
    async with context.ruling("player unlink", silent=True) as change:
        plan = await _plan(change.db, change.snapshot, player)
        if plan.revision != revision:
            raise Refusal("That link has been undone, or another made since. Run /player unlink.")
        await enrolment.refresh_open_cards(change, player)
        if plan.link is None:
            await players.update(change.db, player, user_id=None, seen_name=None)
            change.log(players=[player])
            return [plan.player._replace(user_id=None)]
        separate = await _split(change, plan.link)
        change.log(players=[each.id for each in separate])
        return separate


async def _plan(db: Db, snapshot: Snapshot, player_id: int) -> UnlinkPlan:
    player = enrolment.by_id(snapshot, player_id)
    made = await links.of_player(db, snapshot.league.id, player_id)
    if not made and player.user_id is None:
        raise Refusal(f"{player.name} is not linked to a member or merged with another player.")
    return UnlinkPlan(player, made[0] if made else None)


async def _split(change: Change, link: Link) -> list[Player]:
    db, league_id, restored = change.db, change.league_id, link.absorbed
    await players.drop_former_names(db, link.former_names)
    separate = await _restore_players(change, link)
    held = await _references_to_move(change, link)
    await player_references.hand_over(db, league_id, held, link.player, restored, change.revision)
    numbers = player_references.match_numbers(held)
    moved = [game for game in change.snapshot.games if game.id in numbers]
    await record_revisions(change, moved)
    changed = _split_editions(change.snapshot, link)
    await compute(_check_fixtures, change.snapshot, changed, moved, link.player, restored)
    for edition in changed.values():
        await editions.save(db, league_id, edition)
    await _reopen(change, link)
    await links.drop(db, league_id, link)
    return separate


async def _restore_players(change: Change, link: Link) -> list[Player]:
    snapshot = change.snapshot
    taken = {key for key, player in snapshot.by_name.items() if player.id != link.player}
    # The account is let go first, as no two players can have it at once.
    await players.update(change.db, link.player, user_id=None)
    separate = []
    # The account's removal, or its return, outlasts the link.
    merged = snapshot.players[link.player]
    joiner, heir = link.joiner, link.heir._replace(is_removed=merged.is_removed)
    if not merged.is_name_hidden:
        heir = heir._replace(is_name_hidden=False)
    elif not (joiner.is_name_hidden or heir.is_name_hidden):  # hidden since, for either's sake
        joiner, heir = (each._replace(is_name_hidden=True) for each in (joiner, heir))
    for player in joiner, heir:
        name = enrolment.free_name(player.name, taken)
        taken.add(name_key(name))
        user = snapshot.by_user.get(player.user_id or 0)
        if user and user.id != link.player:  # they have played again since, as someone new
            player = player._replace(user_id=None, seen_name=None)
        separate.append(player._replace(name=name))
        await players.put(change.db, change.league_id, separate[-1])
        await imports.assign_player(change.db, link.imports.get(player.id), player.id)
    return separate


async def _references_to_move(change: Change, link: Link) -> set[Reference]:
    held = await player_references.of_player(change.db, change.league_id, link.player)
    # A competition's games go with the seat in it, even if they were played since.
    in_joiners_editions = {
        game.id
        for game in change.snapshot.games
        if game.fixture_id and game.fixture_id.edition in link.joiners_editions
    }
    # An edit may have moved them to another seat. Only in a match that had both does it matter.
    own = player_references.match_numbers(link.joiners_holdings)
    seats = Counter(each.id for each in held if each.table == "participants")
    matches = {number for number in own - link.closed.keys() if seats[number] == 1}
    matches |= in_joiners_editions
    joiners = held & link.joiners_holdings | {
        each for each in held if each.table == "participants" and each.id in matches
    }
    return held - joiners if link.player == link.joiner.id else joiners


def _split_editions(snapshot: Snapshot, link: Link) -> dict[int, Edition]:
    shared = {edition.id: edition for edition in link.shared_editions}
    restored, changed = link.absorbed, {}
    for number, edition in snapshot.facts.editions.items():
        owner = link.joiner if number in link.joiners_editions else link.heir
        if number in shared and shared[number].remapped({restored: link.player}) == edition:
            changed[number] = shared[number]
        elif owner.id == restored and link.player in edition.players:
            changed[number] = edition.remapped({link.player: restored})
    return changed


def _check_fixtures(
    snapshot: Snapshot, changed: dict[int, Edition], moved: list[Game], old: int, new: int
) -> None:
    after = {
        game.id: game.remapped(lambda player: new if player == old else player) for game in moved
    }
    games = [after.get(game.id, game) for game in snapshot.games if game.fixture_id]
    history = Competitions({**snapshot.facts.editions, **changed}.values(), games)
    if broken := stranded(snapshot, history):
        raise Refusal(
            f"Match #{broken[0].id} is a competition game that depends on this link. "
            "Void it first, then unlink."
        )


async def _reopen(change: Change, link: Link) -> None:
    await links.set_states(change.db, change.league_id, link.closed, change.revision)
    for number, state in link.closed.items():
        result = await results.get(change.db, change.league_id, number)
        if result and unratable(change.snapshot.season_at(result.game.moment).rules, [result.game]):
            raise Refusal(
                f"Unlinking would bring back match #{number}, which is not one against one. Its "
                "season's rating system rates nothing else: change that with /league rules first."
            )
        if result and state is State.CONFIRMED:
            revision = audit.ResultRevision(change.revision, number, None)
            await audit.add_result_revisions(change.db, change.league_id, [revision])
        if result and result.card_message_id:
            await change.send("card", number)
