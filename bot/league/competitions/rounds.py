"""Pairing a Swiss stage's rounds, by the organizer or by the bot."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.league.base.budget import OverBudget, in_process
from bot.league.base.change import transaction
from bot.league.base.context import LeagueContext
from bot.league.base.member import THE_BOT
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.finding import any_meant, find_edition
from bot.league.competitions.integrity import save_edition, saving, with_edition
from bot.league.competitions.lists import ListReader, Mentioned
from bot.league.competitions.round_news import pairs_itself_at, round_key
from bot.league.posts.announcements import tell
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.fixtures import Pairing
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.state import EditionState
from bot.rules.competitions.swiss import rounds
from bot.rules.competitions.swiss.pairing import Field, NoPairingLeft, Paired, pair
from bot.rules.errors import Refusal
from bot.store import posts

# The matching holds the GIL: for up to 0.05 s with this many players, and 0.8 s with 512.
MOST_IN_A_THREAD = 128


class Unpairable(Refusal):
    """No pairing keeps the rules, so the organizer has to choose."""

    def __init__(self, cause: NoPairingLeft, edition: int) -> None:
        super().__init__(str(cause))
        self.edition = edition


class RoundId(NamedTuple):
    """A round that a button offers to pair."""

    edition: int
    stage: int
    round: int


@dataclass(frozen=True)
class Settings:
    """What can change while a Swiss runs. None leaves a setting as it is."""

    rounds: int | None = None
    clock: int | None = None  # 0 for none
    pair_next: str | None = None


def is_swiss(state: EditionState) -> bool:
    """Whether a Swiss stage is under way."""
    return rounds.running_swiss(state) is not None


def has_had_swiss(state: EditionState) -> bool:
    return any(isinstance(stage.definition, SwissKind) for stage in state.stages)


async def pair_next(
    context: LeagueContext,
    competition: str | RoundId | None,
    again: bool = False,
    pairings: str | None = None,
    mentioned: Mentioned | None = None,
) -> tuple[int, bool]:
    """Gives the edition, and whether the colour limits had to be lifted."""
    context.require_organizer()
    async with context.locked() as snapshot:
        state = _to_pair(snapshot, competition, again)
        by_hand = await _one_round(ListReader(snapshot, mentioned or {}), pairings)
        # Pairings that are typed while a round is under way can only be meant for that round.
        again = again or (bool(by_hand) and not rounds.awaits_pairing(state))
        try:
            paired = await _pair(
                await compute(rounds.field_for, state, again=again, by_hand=by_hand)
            )
        except NoPairingLeft as cause:
            raise Unpairable(cause, state.edition.id) from None
        edition = rounds.with_round(state, paired.pairings, context.now(), again=again)
        stage = state.stages[-1]
        out = edition.swiss_in(stage.index).rounds
        if again and out[-1].pairings == rounds.rounds_out(state, stage)[-1].pairings:
            raise Refusal(
                f"Round {len(out)} comes out the same, so it stands. To change it, give your own "
                "tables in the pairings option."
            )
        async with saving(context, snapshot, edition, "competition next", None) as change:
            change.log_edition(edition, round=len(out))
        return edition.id, paired.lifted_colour_limits


async def end_stage(context: LeagueContext, competition: str | int | None) -> int:
    """Ends a Swiss early, by making its latest round the last."""
    context.require_organizer()
    async with context.locked() as snapshot:
        state = find_edition(snapshot, competition, is_swiss, "with Swiss rounds under way")
        count = len(state.stages[-1].rounds) if is_swiss(state) else 0
        return await _save(context, snapshot, rounds.end_stage(state), Settings(rounds=count))


async def change_settings(context: LeagueContext, competition: str | None, wanted: Settings) -> int:
    """More rounds reopen a Swiss stage that has ended."""
    context.require_organizer()
    async with context.locked() as snapshot:
        fits = is_swiss if any_meant(snapshot, competition, is_swiss) else has_had_swiss
        state = find_edition(snapshot, competition, fits, "with Swiss rounds")
        if not has_had_swiss(state):
            raise Refusal(f"{state.edition.name} has no Swiss rounds under way.")
        edition = rounds.set_round_count(state, wanted.rounds) if wanted.rounds else state.edition
        return await _save(context, snapshot, _with_settings(edition, wanted), wanted)


async def pair_due_rounds(services: Services, snapshot: Snapshot) -> Snapshot:
    """The caller holds the league's change lock. Gives the league as it then is."""
    for number in list(snapshot.facts.editions):
        state = snapshot.competitions.states[number]
        if (at := pairs_itself_at(state)) is not None and at <= services.now():
            await _pair_by_itself(services, snapshot, state)
            snapshot = await services.snapshot(snapshot.league.id)
    return snapshot


async def _pair_by_itself(services: Services, snapshot: Snapshot, state: EditionState) -> None:
    number, problem = len(state.stages[-1].rounds) + 1, None
    try:
        paired = await _pair(await compute(rounds.field_for, state))
        edition = rounds.with_round(state, paired.pairings, services.now())
    except Refusal as refusal:
        edition = _with_settings(state.edition, Settings(pair_next="by_organizer"))
        problem = str(refusal)
    await compute(with_edition, snapshot, edition)
    async with transaction(services, snapshot, THE_BOT, "competition next") as change:
        await save_edition(change, edition)
        change.log_edition(edition, round=number)
        if problem:
            change.params["stalled"] = True
            await tell(change, "unpaired", edition.id, problem)
            # That stands in for the usual offer to pair the next round.
            said = {("round-over", round_key(state)): True}
            await posts.set_announced(change.db, change.league_id, said)


async def _pair(field: Field) -> Paired:
    if len(field.entrants) <= MOST_IN_A_THREAD or field.is_first_round:
        return await compute(pair, field)
    try:
        return await in_process(partial(pair, field))
    except OverBudget:
        raise
    except Refusal:  # a worker process hands back a refusal without its class
        raise NoPairingLeft from None


def _to_pair(snapshot: Snapshot, competition: str | RoundId | None, again: bool) -> EditionState:
    typed = competition.edition if isinstance(competition, RoundId) else competition
    state = find_edition(snapshot, typed, is_swiss, "with Swiss rounds under way")
    if not is_swiss(state):
        raise Refusal(f"{state.edition.name} has no Swiss rounds under way.")
    stage = state.stages[-1]
    round_id = RoundId(state.edition.id, stage.index, len(stage.rounds) + (not again))
    if isinstance(competition, RoundId) and competition != round_id:
        raise Refusal(f"{state.edition.name} has moved on: round {len(stage.rounds)} is out.")
    return state


async def _one_round(lists: ListReader, typed: str | None) -> list[Pairing]:
    given = await lists.pairings(typed or "")
    if given[1:]:
        raise Refusal("Give one round at a time, with commas between its tables.")
    return given[0] if given else []


async def _save(
    context: LeagueContext, snapshot: Snapshot, edition: Edition, wanted: Settings
) -> int:
    async with saving(context, snapshot, edition, "swiss settings", None) as change:
        given = {key: str(value) for key, value in vars(wanted).items() if value is not None}
        change.log_edition(edition, changes=[f"{key}: {value}" for key, value in given.items()])
        if wanted.rounds:
            await tell(change, "round-count", edition.id, wanted.rounds)
    return edition.id


def _with_settings(edition: Edition, wanted: Settings) -> Edition:
    update: dict[str, object] = {"pair_next": wanted.pair_next} if wanted.pair_next else {}
    if wanted.clock is not None:
        update["clock"] = wanted.clock or None
    stages = tuple(
        stage.model_copy(update=update) if isinstance(stage, SwissKind) else stage
        for stage in edition.definition.stages
    )
    return edition.changed(definition=edition.definition.model_copy(update={"stages": stages}))
