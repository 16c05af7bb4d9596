"""When things fall due in a Swiss round, and what there is to say about it."""

from collections.abc import Iterator
from typing import Any

from bot.rules.competitions.state import EditionState
from bot.rules.competitions.swiss.rounds import awaits_pairing, paired_at, running_swiss

WARNING_SECONDS = 5 * 60


def ends_at(state: EditionState) -> int | None:
    """When the clock runs out on the latest round, if there is one and games are still on."""
    rules = running_swiss(state)
    if rules is None or rules.clock is None or awaits_pairing(state):
        return None
    return paired_at(state) + 60 * rules.clock


def pairs_itself_at(state: EditionState) -> int | None:
    """When the bot pairs the next round. None while a game is open, or if the organizer does."""
    rules = running_swiss(state)
    if rules is None or rules.pair_next == "by_organizer" or not awaits_pairing(state):
        return None
    return 0 if rules.pair_next == "at_once" else state.deadline(state.stages[-1].fixtures[-1].id)


def clock_calls(state: EditionState) -> dict[str, int]:
    """The time of each call, the earlier first."""
    if (end := ends_at(state)) is None:
        return {}
    has_warning = end - WARNING_SECONDS > paired_at(state)
    return ({"five-minutes": end - WARNING_SECONDS} if has_warning else {}) | {"time": end}


def round_key(state: EditionState) -> str:
    """Names the latest round among what has been announced."""
    stage = state.stages[-1]
    return f"{state.edition.id}:{stage.index}:{len(stage.rounds)}"


def round_subjects(state: EditionState, now: int) -> Iterator[tuple[tuple[str, str], Any]]:
    """For an edition whose stage under way is a Swiss."""
    stage = state.stages[-1]
    key = round_key(state)
    if not stage.swiss.rounds:  # after that, a late entrant changes the seeds but not the draw
        yield ("draw", f"{state.edition.id}:{stage.index}"), [list(stage.seeds), []]
    yield ("round", key), [list(fixture.players) for fixture in stage.rounds[-1]]
    yield ("round-over", key), awaits_pairing(state) and pairs_itself_at(state) is None
    for call, at in [each for each in clock_calls(state).items() if each[1] <= now][-1:]:
        yield (call, key), at
