"""Who has agreed to a report, who objects, and whether that is enough for it to count."""

from typing import assert_never

from bot.rules.game import Side
from bot.rules.ratings.definitions import Results
from bot.store.results import Result


def sides_needed(rules: Results, sides: int) -> int:
    """How many of a game's sides must agree, the reporter's included."""
    match rules.confirm:
        case "majority":
            return min(sides // 2 + 1, rules.confirm_sides)
        case "one":
            return 2
        case "all":
            return sides
        case _:
            assert_never(rules.confirm)


def agreers(result: Result) -> list[int]:
    """The players whose latest answer is ✅."""
    latest = dict(result.answers)
    return [player for player in result.game.players if latest.get(player)]


def objectors(result: Result) -> list[int]:
    """The players whose latest answer is ❌."""
    latest = dict(result.answers)
    return [player for player in result.game.players if latest.get(player) is False]


def awaited_sides(result: Result) -> list[Side]:
    """One player speaks for a side, and the reporter has spoken for the first."""
    agreed = set(agreers(result))
    return [side for side in result.game.sides[1:] if agreed.isdisjoint(side.players)]


def awaited(result: Result) -> list[int]:
    return [player for side in awaited_sides(result) for player in side.players]


def sides_missing(rules: Results, result: Result) -> int:
    """How many more sides must agree."""
    sides = len(result.game.sides)
    return max(0, sides_needed(rules, sides) - (sides - len(awaited_sides(result))))
