"""Games that don't get played: forfeits and withdrawals."""

from dataclasses import dataclass

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import find_edition, is_current
from bot.league.competitions.integrity import saving
from bot.league.competitions.leaving import require_not_defending
from bot.league.posts.announcements import tell
from bot.rules.competitions import entries, rulings
from bot.rules.competitions.edition import Forfeit, Status, Withdrawal
from bot.rules.competitions.fixtures import UNPLAYED, Fixture, FixtureState
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.game import FixtureId


@dataclass(frozen=True)
class Missed:
    """A forfeit as the organizer typed it."""

    player: Who
    opponent: Who | None = None
    both: bool = False
    notice: bool = False
    goes_on: Who | None = None


async def forfeit(
    context: LeagueContext, competition: str | None, missed: Missed, reason: str | None
) -> FixtureId:
    context.require_organizer()
    async with context.locked() as snapshot:
        pair = _pair(snapshot, missed)
        state = find_edition(
            snapshot,
            competition,
            lambda s: bool(_unplayed(s, pair)),
            "in which that game is still to play",
        )
        unplayed, overdue = _unplayed(state, pair), state.due_by(context.now())
        fixture = _only(state, [f for f in unplayed if f in overdue] or unplayed, "game to play")
        is_double = missed.both or (fixture.state is FixtureState.NEEDS_RULING and missed.goes_on)
        ruling = Forfeit(
            fixture_id=fixture.id,
            missed=fixture.players if is_double else pair[:1],
            at=context.now(),
            notice=missed.notice
            or (bool(fixture.absences) and all(a.notice for a in fixture.absences)),
            goes_on=enrolment.find(snapshot, missed.goes_on).id if missed.goes_on else None,
        )
        edition, players = rulings.forfeit(state, ruling), list(ruling.missed)
        async with saving(context, snapshot, edition, "competition forfeit", reason) as change:
            change.log_edition(
                edition, round_name=fixture.round_name, players=players, notice=ruling.notice
            )
            await tell(change, "forfeit", edition.id, list(fixture.id))
        return fixture.id


async def undo_forfeit(
    context: LeagueContext, competition: str | None, missed: Missed, reason: str | None
) -> FixtureId:
    context.require_organizer()
    async with context.locked() as snapshot:
        pair = _pair(snapshot, missed)
        state = find_edition(
            snapshot, competition, lambda s: bool(_ruled(s, pair)), "with that forfeit"
        )
        fixture = _only(state, _ruled(state, pair), "forfeit")
        kept = [each for each in state.edition.forfeits if each.fixture_id != fixture.id]
        edition = state.edition.changed(forfeits=kept)
        async with saving(context, snapshot, edition, "undo forfeit", reason) as change:
            change.log_edition(edition, round_name=fixture.round_name, players=[pair[0]])
            await tell(change, "forfeit", edition.id, list(fixture.id))
        return fixture.id


async def withdraw(
    context: LeagueContext, competition: str | None, who: Who, notice: bool, reason: str | None
) -> tuple[int, int]:
    """Before the start, this takes the entry back. Gives the edition and the player."""
    context.require_organizer()
    async with context.locked() as snapshot:
        player = enrolment.find(snapshot, who).id
        state = find_edition(
            snapshot,
            competition,
            lambda s: player in s.edition.players and is_current(s),
            "that they are in",
        )
        if state.edition.status is Status.OPEN:
            require_not_defending(snapshot, state.edition, player)
            edition = entries.leave(state.edition, player)
        else:
            withdrawal = Withdrawal(player=player, at=context.now(), notice=notice)
            edition = rulings.withdraw(state, withdrawal)
        async with saving(context, snapshot, edition, "competition withdraw", reason) as change:
            change.log_edition(edition, players=[player])
            if edition.status is not Status.OPEN:
                await tell(change, "withdrawal", edition.id, player)
        return edition.id, player


async def undo_withdrawal(
    context: LeagueContext, competition: str | None, who: Who, reason: str | None
) -> tuple[int, int]:
    context.require_organizer()
    async with context.locked() as snapshot:
        player = enrolment.find(snapshot, who).id
        edition = find_edition(
            snapshot,
            competition,
            lambda s: player in s.edition.withdrawn,
            "that they withdrew from",
        ).edition
        if player not in edition.withdrawn:
            raise Refusal(f"{snapshot.name(player)} has not withdrawn from {edition.name}.")
        kept = [each for each in edition.withdrawals if each.player != player]
        edition = edition.changed(withdrawals=kept)
        async with saving(context, snapshot, edition, "undo withdrawal", reason) as change:
            change.log_edition(edition, players=[player])
            await tell(change, "withdrawal", edition.id, player)
        return edition.id, player


def _pair(snapshot: Snapshot, missed: Missed) -> tuple[int, ...]:
    people = missed.player, missed.opponent
    return tuple(enrolment.find(snapshot, who).id for who in people if who)


def _unplayed(state: EditionState, pair: tuple[int, ...]) -> list[Fixture]:
    return [f for f in state.fixtures if f.state in UNPLAYED and {*pair} <= {*f.players}]


def _ruled(state: EditionState, pair: tuple[int, ...]) -> list[Fixture]:
    """These players' forfeited fixtures, the latest first."""
    fixture_ids = {each.fixture_id for each in state.edition.forfeits}
    ruled = (f for f in reversed(state.fixtures) if f.id in fixture_ids and f.absences)
    return [fixture for fixture in ruled if {*pair} <= {*fixture.players}]


def _only(state: EditionState, fixtures: list[Fixture], what: str) -> Fixture:
    """The first, provided that all are between the same two players."""
    if not fixtures:
        raise Refusal(f"{state.edition.name} has no such {what}. /fixtures shows what it has.")
    if len({frozenset(fixture.players) for fixture in fixtures}) > 1:
        raise Refusal(f"They have more than one {what} in {state.edition.name}. Name the opponent.")
    return fixtures[0]
