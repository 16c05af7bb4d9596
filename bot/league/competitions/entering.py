"""Opening a competition, and getting players into it."""

from bot.files.names import name_key
from bot.league.base import roster
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import (
    Fits,
    any_meant,
    edition_numbered,
    editions_that,
    find_edition,
    find_open,
    find_title,
    is_cancelled,
    is_current,
    is_meant,
    is_open,
)
from bot.league.competitions.formats import TypedFormat, parse_format
from bot.league.competitions.integrity import save_edition
from bot.league.competitions.lists import ListReader, Mentioned
from bot.league.competitions.naming import new_edition
from bot.league.competitions.seeding import waiting_holder
from bot.league.teams.playing import check_entry, require_speaker
from bot.rules.competitions import entries
from bot.rules.competitions.definitions import Format
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.scoring.round_robins import with_scoring


async def open_edition(
    context: LeagueContext, title: str | None, name: str | None, typed: TypedFormat
) -> int:
    async with context.ruling("competition open") as change:
        snapshot = change.snapshot
        definition = _definition(snapshot, title, typed)
        edition = new_edition(snapshot, snapshot.competitions, definition, name, change.now)
        if edition.title and (other := snapshot.competitions.taking_entries(edition.title)):
            raise Refusal(f"{other.edition.name} is already taking entries.")
        await save_edition(change, edition)
        change.log_edition(edition)
        return edition.id


async def enter(
    context: LeagueContext, competition: str | None, players: str, mentioned: Mentioned
) -> int:
    """The word "everyone" enters every player of the league."""
    async with context.ruling("competition enter") as change:
        snapshot = change.snapshot
        edition = find_open(snapshot, competition).edition
        entries.require_open(edition)
        if players.strip().lower().removeprefix("@") == "everyone":
            named = [player.id for player in snapshot.players.values() if not player.is_removed]
            if not named:
                raise Refusal(
                    f'"everyone" means the players of {snapshot.league.name}, not the members of '
                    "this server, and it has none yet. Mention them, like @Ann @Bo, or let them "
                    "/join."
                )
        else:
            named = await ListReader(snapshot, mentioned, change).players(players)
        new = [player for player in dict.fromkeys(named) if player not in edition.entrants]
        if not new:
            raise Refusal(f"That adds nobody new to {edition.name}. /seeds shows who is in.")
        await save_edition(change, check_room(edition.changed(entrants=[*edition.entrants, *new])))
        change.log_edition(edition, players=new)
        return edition.id


async def join(context: LeagueContext, competition: str | int | None) -> int:
    """A Join button gives the edition's number."""
    async with context.change("join") as change:
        if isinstance(competition, int):
            edition = edition_numbered(change.snapshot, competition).edition
        else:
            edition = find_open(change.snapshot, competition).edition
        entries.require_open(edition)
        player = await roster.enrol(change, context.actor)
        check_entry(change.snapshot, context.actor, player.id)
        if player.is_removed:
            raise Refusal("You have been removed from this league. Ask an organizer.")
        if player.id in edition.entrants:
            raise Refusal(f"You are already in {edition.name}.")
        await save_edition(change, check_room(entries.enter(edition, player.id)))
        change.log_edition(edition, players=[player.id])
        return edition.id


async def leave(context: LeagueContext, competition: str | None) -> int:
    async with context.change("leave") as change:
        snapshot = change.snapshot
        player = snapshot.by_user.get(context.actor.user_id)
        own = player.id if player else 0
        require_speaker(snapshot, context.actor.user_id, own, "leave a competition")
        state = _to_leave(snapshot, competition, own)
        edition = state.edition
        if is_cancelled(state):
            raise Refusal(f"{edition.name} was cancelled, so there is nothing to leave.")
        if state.is_finished:
            raise Refusal(f"{edition.name} is over, so there is nothing to leave.")
        require_not_defending(snapshot, edition, own)
        if own not in edition.players:
            raise Refusal(f"You are not in {edition.name}.")
        if own in edition.withdrawn:
            raise Refusal(f"You have already withdrawn from {edition.name}.")
        if not is_open(state):
            raise Refusal(f"{edition.name} has started, so ask an organizer to withdraw you.")
        await save_edition(change, entries.leave(edition, own))
        change.log_edition(edition, players=[own])
        return edition.id


def can_leave(snapshot: Snapshot, player: int) -> Fits:
    return lambda state: (
        is_open(state)
        and player in state.edition.entrants
        and not _defends(snapshot, state.edition, player)
    )


def _to_leave(snapshot: Snapshot, typed: str | None, player: int) -> EditionState:
    """If the player can leave none, one that they are in: its refusal says why not."""
    fits = can_leave(snapshot, player)
    if not any_meant(snapshot, typed, fits):
        for state in editions_that(snapshot, is_current):
            if player in state.edition.players and is_meant(state, name_key(typed or "")):
                return state
    return find_edition(snapshot, typed, fits, "that you can leave")


def require_not_defending(snapshot: Snapshot, edition: Edition, player: int) -> None:
    if _defends(snapshot, edition, player):
        raise Refusal(
            f"{snapshot.name(player)} holds the title, and so defends it in {edition.name}. To "
            "give it up, an organizer uses /competition start with the holder option set to vacant."
        )


def _defends(snapshot: Snapshot, edition: Edition, player: int) -> bool:
    return edition.status is Status.OPEN and waiting_holder(snapshot, edition) == player


def check_room(edition: Edition) -> Edition:
    first, most = edition.definition.stages[0], edition.definition.most_entrants
    if first.is_title_match:
        most = 2
    elif first.capacity:
        # A holder who waits for the title match takes no place before it.
        most = min(most, first.capacity + (edition.definition.title_match is not None))
    if len(edition.entrants) > most:
        raise Refusal(
            f"{edition.name} takes {most} players, and that would be {len(edition.entrants)}."
        )
    return edition


def _definition(snapshot: Snapshot, title: str | None, typed: TypedFormat) -> Format:
    if title is None and not (typed.stages or "").strip():
        raise Refusal("Pick a title, or give a name and a format for a one-off competition.")
    if title is None:
        return with_scoring(parse_format(typed), snapshot.rules.scoring)
    if typed != TypedFormat():
        raise Refusal(
            "A title has its own format, which /league rules changes. Give only the title."
        )
    return find_title(snapshot, title)
