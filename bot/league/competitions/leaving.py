"""A player takes back their entry, or drops from a competition that is running."""

from bot.files.names import name_key
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import (
    Fits,
    any_meant,
    edition_numbered,
    editions_that,
    find_edition,
    is_cancelled,
    is_current,
    is_meant,
    is_open,
)
from bot.league.competitions.integrity import saving
from bot.league.competitions.seeding import waiting_holder
from bot.league.posts.announcements import tell
from bot.league.teams.playing import require_speaker
from bot.rules.competitions import entries, rulings
from bot.rules.competitions.edition import Edition, Status, Withdrawal
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal


async def leave(
    context: LeagueContext, competition: str | int | None, is_sure: bool = False
) -> tuple[int, int]:
    """Gives the edition and the player, who stays in one that has started unless `is_sure`."""
    async with context.locked() as snapshot:
        player = snapshot.by_user.get(context.actor.user_id)
        own = player.id if player else 0
        require_speaker(snapshot, context.actor.user_id, own, "leave a competition")
        state = _to_leave(snapshot, competition, own)
        _require_can_leave(snapshot, state, own)
        if is_open(state):
            edition = entries.leave(state.edition, own)
        elif is_sure:
            edition = rulings.withdraw(state, Withdrawal(player=own, at=context.now()))
        else:
            return state.edition.id, own
        async with saving(context, snapshot, edition, "leave", None) as change:
            change.log_edition(edition, players=[own])
            if state.is_running:
                await tell(change, "withdrawal", edition.id, own)
        return edition.id, own


def can_leave(snapshot: Snapshot, player: int) -> Fits:
    return lambda state: (
        is_current(state)
        and player in {*state.edition.entrants, state.edition.defender}
        and player not in {*state.placings, *state.edition.withdrawn}
        and not _defends(snapshot, state.edition, player)
    )


def require_not_defending(snapshot: Snapshot, edition: Edition, player: int) -> None:
    if _defends(snapshot, edition, player):
        raise Refusal(
            f"{snapshot.name(player)} holds the title, and so defends it in {edition.name}. To "
            "give it up, an organizer uses /competition start with the holder option set to vacant."
        )


def _to_leave(snapshot: Snapshot, typed: str | int | None, player: int) -> EditionState:
    """If the player can leave none, one that they are in: its refusal says why not."""
    fits = can_leave(snapshot, player)
    if isinstance(typed, int):
        return edition_numbered(snapshot, typed)
    if not any_meant(snapshot, typed, fits):
        for state in editions_that(snapshot, is_current):
            if player in state.edition.players and is_meant(state, name_key(typed or "")):
                return state
    # With no name, an entry goes before a drop, which is harder to take back.
    if not typed and any_meant(snapshot, None, lambda state: fits(state) and is_open(state)):
        return find_edition(snapshot, None, lambda state: fits(state) and is_open(state), "")
    return find_edition(snapshot, typed, fits, "that you can leave")


def _require_can_leave(snapshot: Snapshot, state: EditionState, player: int) -> None:
    edition = state.edition
    if is_cancelled(state):
        raise Refusal(f"{edition.name} was cancelled, so there is nothing to leave.")
    if state.is_finished:
        raise Refusal(f"{edition.name} is over, so there is nothing to leave.")
    require_not_defending(snapshot, edition, player)
    if player in edition.withdrawn:
        raise Refusal(f"You have already withdrawn from {edition.name}.")
    if player in state.placings:
        raise Refusal(f"You have nothing left to play in {edition.name}.")
    if not can_leave(snapshot, player)(state):
        raise Refusal(f"You are not in {edition.name}.")


def _defends(snapshot: Snapshot, edition: Edition, player: int) -> bool:
    return edition.status is Status.OPEN and waiting_holder(snapshot, edition) == player
