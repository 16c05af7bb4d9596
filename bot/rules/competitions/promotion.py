"""How one season of divisions seeds the next."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.competitions.definitions import Format
from bot.rules.competitions.kinds.divisions import Divisions
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState

_STEPS = {"up": -1, None: 0, "down": 1}


class _Claim(NamedTuple):
    """What a player's last season has earned them."""

    division: int  # from 0
    step: int  # -1 if they were promoted to it, and 1 if relegated
    rank: int  # overall


def divisions_of(state: EditionState) -> StageState | None:
    return next((each for each in state.stages if isinstance(each.definition, Divisions)), None)


def promoted_seeds(
    previous: EditionState, definition: Format, entrants: Sequence[int]
) -> list[int]:
    """Seeds that deal the entrants into the divisions that they have earned.

    Newcomers come last, in the order given. Without divisions in both editions, nobody moves.
    """
    stage, rules = divisions_of(previous), definition.stages[0]
    if stage is None or not isinstance(rules, Divisions):
        return list(entrants)
    claims = {}
    for rank, row in enumerate(stage.table, 1):
        step = _STEPS[row.move]
        claims[row.player] = _Claim(int(row.group) - 1 + step, step, rank)
    if (defender := previous.edition.defender) is not None:
        claims[defender] = _Claim(0, 0, 0)  # sat out the divisions, and may have lost the title
    left, seeds = [player for player in entrants if player in claims], []
    for division, size in enumerate(rules.sizes(len(entrants))):
        left.sort(key=lambda player: _priority(claims[player], division))
        seeds += sorted(left[:size], key=lambda player: claims[player].rank)
        del left[:size]
    return seeds + [player for player in entrants if player not in claims]


def _priority(claim: _Claim, division: int) -> tuple[int, int, int]:
    """Lower is a better claim to a seat in the division."""
    if claim.division <= division:
        # If it has become smaller, the promoted keep their seats and its lowest-placed lose theirs.
        return claim.division, claim.step >= 0, claim.rank
    # A gap goes to those who stayed below, before anyone is reprieved or promoted twice.
    return claim.division, (0, 1, -1).index(claim.step), claim.rank
