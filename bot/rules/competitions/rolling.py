"""How one run of a nonstop title leads to the next."""

from collections.abc import Iterable

from bot.rules.competitions.definitions import Rolling
from bot.rules.competitions.entries import in_order
from bot.rules.competitions.state import EditionState
from bot.rules.game import HOUR


def lock_time(rolling: Rolling, run: EditionState, confirmed_at: int = 0) -> int | None:
    """None until the run is over. `confirmed_at` is when its last game was confirmed."""
    ended = (run.title_match and run.title_match.settled_at) or run.finished_at
    return None if ended is None else max(ended + rolling.lock_hours * HOUR, confirmed_at)


def carried_over(run: EditionState) -> list[int]:
    """Who is entered in the next run unless they leave: all who did not withdraw."""
    withdrawn = run.edition.withdrawn
    return [player for player in run.placings if player not in withdrawn]


def next_seeds(
    rolling: Rolling, run: EditionState, entrants: Iterable[int], ranking: Iterable[int]
) -> list[int]:
    """The next run's seeds, without the holder. Newcomers to a kept ladder join at its foot."""
    seeds = in_order((player for player in entrants if player != run.winner), ranking)
    return in_order(seeds, run.placings) if rolling.seeds == "ladder" else seeds
