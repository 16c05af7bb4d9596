"""Who meets whom in a round robin, and in a knockout's first round."""

from collections.abc import Sequence

from bot.rules.competitions.edition import Pairing

Pair = tuple[int, int]


def round_robin_rounds(
    seeds: Sequence[int], double: bool, given: Sequence[Sequence[Pairing]] = ()
) -> list[list[Pair]]:
    """The organizer's own rounds, if any, and then whatever they leave out."""
    rounds = _circle(seeds)
    if double:
        rounds += [[(second, first) for first, second in pairs] for pairs in rounds]
    if not given:
        return rounds
    own = [[(first, second) for first, second in pairs if second is not None] for pairs in given]
    left = [pair for pairs in rounds for pair in pairs]
    for pairs in own:
        for pair in pairs:
            left.remove(pair if pair in left else (pair[1], pair[0]))
    return own + _into_rounds(left)


def _circle(seeds: Sequence[int]) -> list[list[Pair]]:
    """The top seed stays put while the rest rotate, so the top two meet last."""
    circle: list[int | None] = [*seeds, None] if len(seeds) % 2 else [*seeds]
    rounds = []
    for number in range(len(circle) - 1):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        pairs = [(first, second) for first, second in facing if first is not None]
        games = [(first, second) for first, second in pairs if second is not None]
        rounds.append([(second, first) for first, second in games] if number % 2 else games)
        circle.insert(1, circle.pop())
    return rounds


def _into_rounds(pairs: Sequence[Pair]) -> list[list[Pair]]:
    rounds: list[tuple[list[Pair], set[int]]] = []
    for pair in pairs:
        free = next((each for each in rounds if each[1].isdisjoint(pair)), None)
        if free is None:
            rounds.append(free := ([], set()))
        free[0].append(pair)
        free[1].update(pair)
    return [games for games, _ in rounds]


def bracket(seeds: Sequence[int], survivors: int) -> list[int | None]:
    """A knockout's lines from top to bottom; None is a bye. Neighbours meet."""
    lines = list(range(survivors))
    while len(lines) < len(seeds):
        last = 2 * len(lines) - 1
        lines = [line for seed in lines for line in (seed, last - seed)]
    return [seeds[line] if line < len(seeds) else None for line in lines]
