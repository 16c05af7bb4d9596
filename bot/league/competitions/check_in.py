"""Check-in. An answer changes no standings, so it is stored without a new revision."""

from collections.abc import Iterable

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import edition_numbered, find_open, title_of
from bot.league.competitions.integrity import save_edition
from bot.league.competitions.lists import ListReader, Mentioned, means_everyone
from bot.rules.competitions import entries
from bot.rules.competitions.edition import Edition
from bot.rules.errors import Refusal
from bot.store import check_ins, outbox
from bot.store.sql import Db

JOB = "check-in"


async def open_check_in(context: LeagueContext, competition: str | int | None) -> int:
    """If it is open already, this only brings its message back."""
    async with context.ruling("competition checkin") as change:
        edition = find_open(change.snapshot, competition).edition
        entries.require_open(edition)
        if (title := title_of(change.snapshot, edition.title)) and title.rolling:
            raise Refusal(f"{edition.name} starts by itself, so it has no check-in.")
        await save_edition(change, edition.changed(has_check_in=True))
        change.log_edition(edition)
        await change.send(JOB, edition.id)
        return edition.id


async def call_off(context: LeagueContext, competition: str | None) -> int:
    async with context.ruling("undo checkin") as change:
        edition = find_open(change.snapshot, competition).edition
        _require_check_in(edition)
        await save_edition(change, edition.changed(has_check_in=False))
        await check_ins.clear(change.db, change.league_id, edition.id)
        change.log_edition(edition)
        await change.send(JOB, edition.id)
        return edition.id


async def check_in(context: LeagueContext, number: int) -> int:
    """Checks in the member who pressed the button, and gives their player."""
    async with context.locked() as snapshot:
        edition = edition_numbered(snapshot, number).edition
        _require_check_in(edition)
        player = snapshot.by_user.get(context.actor.user_id)
        if player is None or player.id not in edition.entrants or player.is_removed:
            raise Refusal(f"You are not in {edition.name}. Press Join, which also checks you in.")
        await _store(context, edition, [player.id], is_here=True)
        return player.id


async def check_in_others(
    context: LeagueContext, competition: str | None, names: str, mentioned: Mentioned, undo: bool
) -> int:
    """Opens the check-in, if need be. The word "everyone" stands for all who have entered."""
    context.require_organizer()
    snapshot = await context.snapshot()
    edition = find_open(snapshot, competition).edition
    await _named(snapshot, edition, names, mentioned)  # a wrong name must not open the check-in
    if not (edition.has_check_in or undo):
        await open_check_in(context, edition.id)
    async with context.locked() as snapshot:
        edition = edition_numbered(snapshot, edition.id).edition
        _require_check_in(edition)
        players = await _named(snapshot, edition, names, mentioned)
        await _store(context, edition, players, is_here=not undo)
        return edition.id


async def check_in_newcomers(change: Change, edition: Edition, players: Iterable[int]) -> None:
    """Checks in players who enter while a check-in is open."""
    if edition.has_check_in:
        await check_ins.add(change.db, change.league_id, edition.id, players)


async def absentees(db: Db, snapshot: Snapshot, edition: Edition) -> set[int]:
    """Those who have yet to check in. A player with no account can't, and need not."""
    if not edition.has_check_in:
        return set()
    here = await check_ins.of_edition(db, snapshot.league.id, edition.id)
    return {each for each in edition.entrants if each not in here and snapshot.accounts_of(each)}


async def _named(
    snapshot: Snapshot, edition: Edition, names: str, mentioned: Mentioned
) -> list[int]:
    if means_everyone(names):
        return list(edition.entrants)
    players = await ListReader(snapshot, mentioned).players(names)
    for player in players:
        if player not in edition.entrants:
            raise Refusal(
                f"{snapshot.name(player)} is not in {edition.name}. /competition enter adds them, "
                "and checks them in."
            )
    return players


async def _store(
    context: LeagueContext, edition: Edition, players: list[int], is_here: bool
) -> None:
    league_id = context.league.id
    async with context.services.write(league_id) as db:
        await (check_ins.add if is_here else check_ins.remove)(db, league_id, edition.id, players)
        await outbox.put(db, league_id, JOB, edition.id, context.now())


def _require_check_in(edition: Edition) -> None:
    entries.require_open(edition)
    if not edition.has_check_in:
        raise Refusal(f"{edition.name} has no check-in just now.")
