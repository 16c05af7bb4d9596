"""Challenges on a ladder, being away from it, and its settings."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import assert_never

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import timestamp
from bot.league.base.workers import compute
from bot.league.challenges.checks import Answer, check_pair, require_player, what_happened
from bot.league.challenges.timers import advance_ladders
from bot.league.competitions.finding import (
    edition_numbered,
    find_edition,
    is_current,
    is_open,
)
from bot.league.competitions.integrity import saving
from bot.league.competitions.naming import INDEPENDENT, means_independent
from bot.league.teams.playing import require_speaker
from bot.rules.challenges import ChallengeId, Status
from bot.rules.competitions import rulings
from bot.rules.competitions.challenge_ladder import moves
from bot.rules.competitions.challenge_ladder.moves import Bar
from bot.rules.competitions.challenge_ladder.state import (
    LadderState,
    is_ladder,
    ladder_of,
    running_ladder,
)
from bot.rules.competitions.edition import Edition, Forfeit
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal


def takes_challenges(state: EditionState) -> bool:
    return running_ladder(state) is not None


def is_current_ladder(state: EditionState) -> bool:
    return is_current(state) and is_ladder(state.edition)


def is_on(state: EditionState, *players: int) -> bool:
    on_it = {*state.edition.entrants} - state.edition.withdrawn
    return takes_challenges(state) and on_it.issuperset(players)


def shares_ladder(snapshot: Snapshot, *user_ids: int) -> bool:
    players = _players_of(snapshot, user_ids)
    return any(is_on(state, *players) for state in snapshot.competitions.states.values())


def ladder_to_join(snapshot: Snapshot, user_id: int) -> Edition | None:
    """A running ladder, for a member who is on none."""
    running = [s.edition for s in snapshot.competitions.states.values() if takes_challenges(s)]
    return running[-1] if running and not shares_ladder(snapshot, user_id) else None


def _players_of(snapshot: Snapshot, user_ids: tuple[int, ...]) -> list[int]:
    return [each.id if (each := snapshot.by_user.get(user)) else 0 for user in user_ids]


def ladder_meant(snapshot: Snapshot, typed: str | None, *user_ids: int) -> int | None:
    """The ladder that is named, or else the one that these members are all on, if any."""
    if typed and means_independent(typed):
        return None
    if not (typed or shares_ladder(snapshot, *user_ids)):
        return None
    players = _players_of(snapshot, user_ids)
    fits = takes_challenges if typed else lambda state: is_on(state, *players)
    return find_edition(snapshot, typed, fits, "that is a running challenge ladder").edition.id


async def challenge(context: LeagueContext, number: int, who: Who) -> ChallengeId:
    async with _up_to_date(context) as snapshot:
        (edition, ladder), now = _running(snapshot, number), context.now()
        own, opponent = (_on_ladder(snapshot, edition, each) for each in (context.actor, who))
        check_pair(context, snapshot, own, opponent)
        if bar := await compute(moves.bar_to, ladder, own, opponent, now):
            raise Refusal(_why_not(snapshot, edition, ladder, bar, own, opponent, now))
        edition = moves.challenge(edition, ladder, own, opponent, now)
        async with saving(context, snapshot, edition, "challenge", None) as change:
            change.log_edition(edition, players=[own, opponent])
            which = ChallengeId(number, len(edition.ladder.challenges))
            await change.send("challenge", [*which, Status.WAITING])
        return which


async def answer(context: LeagueContext, which: ChallengeId, given: Answer) -> None:
    """Until it is accepted, the challenger can cancel it. An organizer always can."""
    async with _up_to_date(context) as snapshot:
        edition, ladder = _with_live(snapshot, which)
        pair, status = ladder.live[which.number].players, ladder.status(which.number)
        if given == "cancel":
            if not context.is_organizer:
                if status not in (Status.WAITING, Status.OPEN):
                    raise Refusal("Once it is accepted, only an organizer can call it off.")
                require_player(context, snapshot, given, pair[0])
            edition = moves.cancel(edition, which.number, context.now())
        elif status is not Status.OPEN:
            raise what_happened(snapshot, pair, status)
        else:
            if snapshot.accounts_of(pair[1]) or not context.is_organizer:
                require_player(context, snapshot, given, pair[1])
            if given == "accept":
                edition = moves.accept(edition, ladder, which.number, context.now())
            else:
                edition = moves.turn_down(edition, ladder, which.number, "declined", context.now())
        async with saving(context, snapshot, edition, f"challenge {given}", None) as change:
            change.log_edition(edition, players=list(pair))


async def forfeit(context: LeagueContext, which: ChallengeId, seat: int) -> None:
    """An organizer rules against the challenger, who has seat 0, or the opponent."""
    context.require_organizer()
    async with _up_to_date(context) as snapshot:
        _, ladder = _with_live(snapshot, which)
        if (fixture := ladder.fixtures.get(which.number)) is None:
            raise what_happened(snapshot, ladder.live[which.number].players, Status.WAITING)
        missed = fixture.players[seat]
        ruling = Forfeit(fixture_id=fixture.id, missed=(missed,), at=context.now())
        edition = rulings.forfeit(edition_numbered(snapshot, which.edition), ruling)
        async with saving(context, snapshot, edition, "competition forfeit", None) as change:
            change.log_edition(
                edition, round_name=fixture.round_name, players=[missed], notice=False
            )


async def go_away(context: LeagueContext, typed: str | None, days: int) -> tuple[Edition, int]:
    """Gives the ladder and the player. With 0 days, they are back."""
    async with _up_to_date(context) as snapshot:
        if (number := ladder_meant(snapshot, typed, context.actor.user_id)) is None:
            raise Refusal(
                "You are on no challenge ladder. To stop other challenges, set allow to False."
            )
        edition, ladder = _running(snapshot, number)
        own = _on_ladder(snapshot, edition, context.actor)
        require_speaker(snapshot, context.actor.user_id, own, "say that the team is away")
        edition = moves.go_away(edition, ladder, own, days, context.now(), snapshot.zone)
        async with saving(context, snapshot, edition, "away", None) as change:
            change.log_edition(edition, players=[own], count=days)
        return edition, own


async def set_rules(
    context: LeagueContext, typed: str | None, wanted: Mapping[str, int | None]
) -> Edition:
    """Places, and the times that have been given out, stay as they are."""
    context.require_organizer()
    async with _up_to_date(context) as snapshot:
        state = find_edition(snapshot, typed, is_current_ladder, "that is a challenge ladder")
        edition, rules = state.edition, state.edition.definition.stages[0]
        if not is_current_ladder(state):
            raise Refusal(f"{edition.name} is not a challenge ladder that is open or running.")
        new = {k: v for k, v in wanted.items() if v is not None and v != getattr(rules, k)}
        if not new:
            return edition
        if edition.title and is_open(state):
            raise Refusal("Until it starts, a title follows its rules: use /league rules.")
        edition = moves.set_rules(edition, new, context.now())
        async with saving(context, snapshot, edition, "competition ladder", None) as change:
            changes = [f"{key} {getattr(rules, key)} to {value}" for key, value in new.items()]
            change.log_edition(edition, changes=changes)
        return edition


async def reopen(context: LeagueContext, typed: str | None) -> Edition:
    """Takes back the finishing of a ladder. The challenges that it called off stay so."""
    context.require_organizer()
    async with context.locked() as snapshot:
        state = find_edition(snapshot, typed, _is_closed, "that is a finished challenge ladder")
        edition = state.edition
        if not _is_closed(state):
            raise Refusal(f"{edition.name} is not a challenge ladder that has been finished.")
        if edition.title and snapshot.competitions.played[edition.title][-1] is not state:
            raise Refusal(f"A later edition has followed {edition.name}. Cancel that one first.")
        edition = edition.changed(ladder=edition.ladder.changed(closed_at=None))
        async with saving(context, snapshot, edition, "undo finish", None) as change:
            change.log_edition(edition)
        return edition


def _is_closed(state: EditionState) -> bool:
    return bool(state.stages) and state.edition.ladder.closed_at is not None


@asynccontextmanager
async def _up_to_date(context: LeagueContext) -> AsyncIterator[Snapshot]:
    """Holds the league's lock, with all that was due on its ladders done."""
    async with context.locked() as snapshot:
        yield await advance_ladders(context.services, snapshot)


def _running(snapshot: Snapshot, number: int) -> tuple[Edition, LadderState]:
    state = edition_numbered(snapshot, number)
    if ladder := running_ladder(state):
        return state.edition, ladder
    raise Refusal(f"{state.edition.name} is not a challenge ladder that is running.")


def _with_live(snapshot: Snapshot, which: ChallengeId) -> tuple[Edition, LadderState]:
    state = edition_numbered(snapshot, which.edition)
    if not state.edition.ladder.challenges[which.number - 1 :]:
        raise Refusal(f"{state.edition.name} has no such challenge.")
    if not state.stages:
        raise Refusal(f"{state.edition.name} was cancelled, and its challenges with it.")
    ladder = ladder_of(state.stages[0])
    if which.number not in ladder.live:
        fixture = ladder.fixtures.get(which.number)
        match = fixture.games[0].id if fixture and fixture.games else None
        pair = ladder.facts.challenges[which.number - 1].players
        raise what_happened(snapshot, pair, ladder.status(which.number), match)
    return state.edition, ladder


def _on_ladder(snapshot: Snapshot, edition: Edition, who: Who) -> int:
    player = enrolment.find(snapshot, who)
    if player.id not in edition.entrants or player.id in edition.withdrawn:
        raise Refusal(f"{player.name} is not on {edition.name}. /join starts at the bottom.")
    return player.id


def _why_not(
    snapshot: Snapshot,
    edition: Edition,
    ladder: LadderState,
    bar: Bar,
    own: int,
    opponent: int,
    now: int,
) -> str:
    name = snapshot.name(opponent)
    match bar:
        case Bar.AWAY:
            why = "You are away. /challenge away:0 brings you back."
        case Bar.HAS_ONE_OUT:
            other = next(c.opponent for c in ladder.in_time.values() if c.challenger == own)
            why = f"Your challenge to {snapshot.name(other)} must be settled first."
        case Bar.OPPONENT_AWAY:
            why = f"{name} is away until {timestamp(ladder.away(now)[opponent])}."
        case Bar.OUT_OF_REACH:
            reach = ladder.in_reach(own, now)
            names = ", ".join(map(snapshot.name, reach[:5])) or "nobody"
            where = "below" if ladder.places[opponent] > ladder.places[own] else "too far above"
            why = f"{name} is {where} you. In your reach: {names}."
        case Bar.UNSETTLED:
            why = f"You and {name} have a challenge to settle. Play it, or ask an organizer."
        case Bar.MET_LATELY:
            why = (
                f"A pair have at most one challenge in {ladder.rules.rematch_days} days. You can "
                f"challenge {name} from {timestamp(ladder.meets_again_at(own, opponent))}."
            )
        case Bar.SHIELDED:
            why = f"{name} has been challenged already, and no more can wait behind that."
        case _:
            assert_never(bar)
    return f"{edition.name}: {why} For a friendly, give {INDEPENDENT} as the competition."
