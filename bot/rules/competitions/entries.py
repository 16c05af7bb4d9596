"""Getting an edition under way. Each step checks its input and returns the new facts."""

from collections.abc import Iterable, Sequence

from bot.rules.competitions.edition import Edition, Placing, Status
from bot.rules.competitions.engine import intake, survivors
from bot.rules.competitions.fixtures import Pairings
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.swiss.facts import SwissFacts
from bot.rules.errors import Refusal


def enter(edition: Edition, player: int) -> Edition:
    require_open(edition)
    if player in edition.entrants:
        raise Refusal(f"They have already entered {edition.name}.")
    return edition.changed(entrants=(*edition.entrants, player))


def leave(edition: Edition, player: int) -> Edition:
    require_open(edition)
    if player not in edition.entrants:
        raise Refusal(f"They have not entered {edition.name}.")
    entrants = [each for each in edition.entrants if each != player]
    return edition.changed(entrants=entrants, swiss=_undrawn(edition, entrants))


def in_order(entrants: Iterable[int], order: Iterable[int]) -> list[int]:
    """Seeds from a table. Those who are not on it come last, in the order they entered."""
    position = {player: index for index, player in enumerate(order)}
    return sorted(entrants, key=lambda player: position.get(player, len(position)))


def start(
    edition: Edition,
    history: Competitions,
    seeds: Sequence[int],
    at: int,
    *,
    holder: int | None = None,
    vacant: bool = False,
    first_stage: int = 0,
    pairings: Pairings = (),
) -> Edition:
    """The holder is the title's own, unless the organizer names one or declares it vacant."""
    require_open(edition)
    if len(set(seeds)) < len(seeds):
        raise Refusal("A name is listed twice in the seeds.")
    if not 0 <= first_stage < len(edition.definition.stages):
        raise Refusal(f"{edition.name} has no such stage.")
    _require_latest(edition, history, at)
    inherits = holder is None and not vacant and edition.title in history.holders
    if inherits and edition.title is not None:
        holder = history.holders[edition.title]
    sits_out = holder if edition.definition.title_match else None
    started = edition.changed(
        status=Status.STARTED,
        started_at=at,
        entrants=[player for player in seeds if player != sits_out],
        holder=holder,
        inherits_holder=inherits,
        is_vacated=vacant,
        first_stage=first_stage,
        pairings=pairings,
        swiss=_undrawn(edition, seeds),
        revised_from=0,
        balances_sides=True,
    )
    _check_field(started)
    _check_pairings(started)
    return started


def record(edition: Edition, ended_at: int, placings: Sequence[Placing]) -> Edition:
    """Fills in an edition from before the bot, of which only the placings are known."""
    if len({placing.player for placing in placings}) < len(placings):
        raise Refusal("A name is listed twice in the placings.")
    if sum(placing.place == 1 for placing in placings) != 1:
        raise Refusal("Give exactly one entrant first place.")
    payout = edition.definition.points
    for placing in placings:
        if placing.points is None and (payout.shared or (payout.match and placing.place <= 2)):
            raise Refusal(f"Place {placing.place} doesn't settle its points. Give them as well.")
    return edition.changed(
        status=Status.RECORDED, ended_at=ended_at, placings=placings, entrants=()
    )


def require_open(edition: Edition) -> None:
    if edition.status is Status.CANCELLED:
        raise Refusal(f"{edition.name} was cancelled.")
    if edition.status is not Status.OPEN:
        raise Refusal(f"Entries for {edition.name} are closed.")


def _undrawn(edition: Edition, entrants: Sequence[int]) -> list[SwissFacts]:
    """Its Swiss facts without their rounds, and with only these players' requests for a bye."""
    return [
        each.changed(rounds=(), bye_requests=[r for r in each.bye_requests if r.player in entrants])
        for each in edition.swiss
    ]


def _require_latest(edition: Edition, history: Competitions, at: int) -> None:
    for earlier in history.played.get(edition.title or "", ()):
        name = earlier.edition.name
        if earlier.is_running:
            raise Refusal(f"{name} is still running. Finish or cancel it first.")
        if (earlier.edition.dated or 0, earlier.edition.id) > (at, edition.id):
            raise Refusal(f"{edition.name} can't start before {name}. Give a later start.")


def _check_field(edition: Edition) -> None:
    entrants = len(edition.entrants)
    if entrants + (edition.defender is not None) < 2:
        raise Refusal(f"{edition.name} needs at least two entrants. Enter some first.")
    most = edition.definition.stages[0].capacity
    if most is not None and entrants > most:
        raise Refusal(f"{edition.name} takes {most} entrants, not {entrants}. Take some out first.")


def _check_pairings(edition: Edition) -> None:
    if not edition.pairings:
        return
    stage = edition.definition.stages[edition.first_stage]
    field = edition.entrants[: intake(edition, edition.first_stage)]
    for pairs in edition.pairings:
        named = [player for pair in pairs for player in pair if player is not None]
        if not named or len(set(named)) < len(named) or not set(named) <= set(field):
            raise Refusal("Each round must pair entrants of this stage, none of them twice.")
    stage.check_pairings(edition.pairings, field, survivors(edition, edition.first_stage))
