"""Opening a competition, and getting players into it."""

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.check_in import check_in_newcomers
from bot.league.competitions.finding import (
    any_meant,
    find_edition,
    find_title,
    is_current,
    is_open,
)
from bot.league.competitions.formats import TypedFormat, parse_format
from bot.league.competitions.integrity import save_edition
from bot.league.competitions.late_entry import with_late_entrants
from bot.league.competitions.lists import ListReader, Mentioned, means_everyone
from bot.league.competitions.naming import new_edition
from bot.league.competitions.rounds import is_swiss
from bot.league.competitions.seeding import entry_lists
from bot.league.competitions.series import in_series
from bot.league.posts.announcements import tell
from bot.league.teams.playing import check_entry
from bot.rules.competitions import entries
from bot.rules.competitions.brackets import Bracket
from bot.rules.competitions.challenge_ladder import moves
from bot.rules.competitions.challenge_ladder.state import running_ladder
from bot.rules.competitions.definitions import Format
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.scoring.round_robins import with_scoring

LONGEST_WAITING_LIST = 512


async def open_edition(
    context: LeagueContext,
    title: str | None,
    name: str | None,
    typed: TypedFormat,
    cap: int | None,
    series: str | None,
) -> int:
    async with context.ruling("competition open") as change:
        snapshot = change.snapshot
        definition = _definition(snapshot, title, typed)
        for stage in definition.stages:
            if isinstance(stage, Bracket):
                stage.check_scores(snapshot.rules.results.scores)
        edition = new_edition(snapshot, snapshot.competitions, definition, name, change.now)
        if edition.title and (other := snapshot.competitions.taking_entries(edition.title)):
            raise Refusal(f"{other.edition.name} is already taking entries.")
        if series is not None:
            edition = in_series(change, edition, series)
        await save_edition(change, check_room(edition.changed(cap=cap)))
        change.log_edition(edition)
        return edition.id


async def enter(
    context: LeagueContext,
    competition: str | None,
    players: str | None,
    mentioned: Mentioned,
    cap: int | None,
) -> tuple[int, list[int]]:
    """Gives the edition and who is new in it. Some formats take players after their start.

    The word "everyone" enters every player of the league. A cap of 0 is none.
    """
    async with context.ruling("competition enter") as change:
        snapshot = change.snapshot
        later = takes_late_entries if players else is_current
        fits = is_open if any_meant(snapshot, competition, is_open) else later
        state = find_edition(snapshot, competition, fits, "that is taking entries")
        edition = state.edition if cap is None else state.edition.changed(cap=cap or None)
        if not later(state):
            entries.require_open(edition)
        if not players:
            await save_edition(change, check_room(edition))
            change.log_edition(edition, count=cap or 0)
            return edition.id, []
        if means_everyone(players):
            named = _everyone(snapshot)
        else:
            reader = ListReader(snapshot, mentioned, change)
            reader.require_known(players)
            named = await reader.players(players)
        entered = {*edition.entrants, edition.defender}
        if running_ladder(state):
            entered -= edition.withdrawn
        new = [player for player in dict.fromkeys(named) if player not in entered]
        if not new:
            back = " /competition withdraw with undo brings back one who dropped."
            raise Refusal(
                f"That adds nobody new to {edition.name}."
                + (back if edition.withdrawn & {*named} else " /seeds shows who is in.")
            )
        if is_open(state) or running_ladder(state):
            await _add(change, edition, new)
        else:
            await save_edition(change, check_room(await with_late_entrants(state, edition, new)))
            change.log_edition(edition, players=new)
            await tell(change, "late", edition.id, new)
        return edition.id, new


async def join(context: LeagueContext, competition: str | int | None) -> tuple[int, int]:
    """Enters the member in a competition. Gives the ids of the edition and the player."""
    async with context.change("join") as change:
        edition = _to_join(change.snapshot, competition)
        player = await enrolment.enrol(change, context.actor)
        check_entry(change.snapshot, context.actor, player.id)
        if player.is_removed:
            raise Refusal("You have been removed from this league. Ask an organizer.")
        if player.id in entry_lists(change.snapshot, edition).waiting:
            raise Refusal(f"You are already on the waiting list of {edition.name}.")
        if player.id in edition.entrants and player.id not in edition.withdrawn:
            raise Refusal(f"You are already in {edition.name}.")
        await _add(change, edition, [player.id])
        return edition.id, player.id


def can_be_joined(state: EditionState) -> bool:
    return is_open(state) or running_ladder(state) is not None


def takes_late_entries(state: EditionState) -> bool:
    return is_swiss(state) or running_ladder(state) is not None


def _to_join(snapshot: Snapshot, competition: str | int | None) -> Edition:
    is_late = competition is None and not any_meant(snapshot, None, can_be_joined)
    fits = is_swiss if is_late and any_meant(snapshot, None, is_swiss) else can_be_joined
    if competition is None and any_meant(snapshot, None, is_open):
        fits = is_open  # a ladder is always there, so a call for entries goes first
    state = find_edition(snapshot, competition, fits, "that is taking entries")
    if is_swiss(state):
        raise Refusal(f"{state.edition.name} has started. Ask an organizer to enter you late.")
    if not running_ladder(state):
        entries.require_open(state.edition)
    return state.edition


async def _add(change: Change, edition: Edition, players: list[int]) -> None:
    if ladder := running_ladder(change.snapshot.competitions.states[edition.id]):
        await save_edition(change, check_room(moves.join(edition, ladder, players, change.now)))
    else:
        entrants = [*edition.entrants, *players]
        await save_edition(change, check_room(edition.changed(entrants=entrants)))
        await check_in_newcomers(change, edition, players)
    change.log_edition(edition, players=players)


def _everyone(snapshot: Snapshot) -> list[int]:
    if players := [player.id for player in snapshot.players.values() if not player.is_removed]:
        return players
    if snapshot.rules.has_teams:
        raise Refusal(f"{snapshot.league.name} has no teams yet. /team create starts one.")
    raise Refusal(
        f'"everyone" means the players of {snapshot.league.name}, not the members of this '
        "server, and it has none yet. Mention them, like @Ann @Bo, or let them /join."
    )


def check_room(edition: Edition) -> Edition:
    first, most = edition.definition.stages[0], edition.definition.most_entrants
    if first.is_title_match:
        most = 2
    elif first.capacity:
        # A holder who waits for the title match takes no place before it.
        most = min(most, first.capacity + (edition.definition.title_match is not None))
    if edition.cap and edition.cap > most:
        raise Refusal(f"{edition.name} takes {most} entrants, so its cap can't be {edition.cap}.")
    if edition.cap and edition.status is Status.OPEN:
        if len(edition.entrants) > edition.cap + LONGEST_WAITING_LIST:
            raise Refusal(f"{edition.name} is full, and so is its waiting list.")
    elif edition.cap and len({*edition.entrants} - edition.withdrawn) > edition.cap:
        raise Refusal(
            f"That would put {edition.name} over its cap of {edition.cap}. An organizer can "
            "raise it, with the cap option of /competition enter."
        )
    elif len(edition.entrants) > most:
        raise Refusal(
            f"{edition.name} takes {most} entrants, and that would be {len(edition.entrants)}."
        )
    return edition


def _definition(snapshot: Snapshot, title: str | None, typed: TypedFormat) -> Format:
    if title is None and not (typed.stages or "").strip():
        ask = "Pick a title, or give" if snapshot.rules.titles else "Give"
        raise Refusal(f"{ask} a name and a format, like name:Spring Cup format:knockout.")
    if title is None:
        return with_scoring(parse_format(typed), snapshot.rules.scoring)
    if typed != TypedFormat():
        raise Refusal(
            "A title has its own format, which /league rules changes. Give only the title."
        )
    return find_title(snapshot, title)
