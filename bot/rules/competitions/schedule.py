"""Who meets whom in each round of a round robin. The first-named of a pair is at home."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.competitions.fixtures import Pair, Pairings

Rounds = list[list[Pair]]


def balanced_rounds(seeds: Sequence[int], double: bool, given: Pairings = ()) -> Rounds:
    """Home and away alternate as far as they can. The organizer's own rounds come first.

    A second half repeats the first with its opening round moved to the end: the French scheme.
    The same order would give some three home games running, and the reverse a rematch at the turn.
    """
    rounds = _alternating(seeds)
    if double:
        rounds += map(_swapped, rounds[1:] + rounds[:1])
    if not given:
        return rounds
    own, rest = _split(rounds, given)
    return own + (rest if double else _rebalanced(own, rest))


def first_release_rounds(seeds: Sequence[int], double: bool, given: Pairings = ()) -> Rounds:
    """For editions that the first release started: their games are stored by these positions."""
    circle: list[int | None] = [*seeds, None] if len(seeds) % 2 else [*seeds]
    rounds = []
    for number in range(len(circle) - 1):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        games = [(one, other) for one, other in facing if one is not None and other is not None]
        rounds.append(_swapped(games) if number % 2 else games)
        circle.insert(1, circle.pop())
    if double:
        rounds += [_swapped(pairs) for pairs in rounds]
    if not given:
        return rounds
    own, rest = _split(rounds, given)
    return own + rest


def _alternating(seeds: Sequence[int]) -> Rounds:
    """The circle method, in which the top two seeds meet last.

    Each round, one player of a ring meets the top seed, or rests if the field is odd. The others
    pair off on either side of that player, and their distance decides who is at home. An even
    field of n has n - 2 breaks, which is the fewest possible, and an odd field has none.
    """
    count = len(seeds)
    if count < 2:
        return []
    is_odd = count % 2
    ring = [seeds[i * (count // 2) % count] for i in range(count)] if is_odd else seeds[:0:-1]
    rounds = []
    for centre, player in enumerate(ring):
        pairs = [] if is_odd else [(player, seeds[0]) if centre % 2 else (seeds[0], player)]
        for distance in range(1, len(ring) // 2 + 1):
            ahead, behind = ring[(centre + distance) % len(ring)], ring[centre - distance]
            pairs.append((ahead, behind) if distance % 2 == is_odd else (behind, ahead))
        rounds.append(pairs)
    return rounds


def _swapped(pairs: Sequence[Pair]) -> list[Pair]:
    return [(away, home) for home, away in pairs]


def _split(rounds: Rounds, given: Pairings) -> tuple[Rounds, Rounds]:
    """The organizer's rounds without their byes, and rounds of whatever those leave out."""
    own = [[(first, second) for first, second in pairs if second is not None] for pairs in given]
    left = dict.fromkeys(pair for pairs in rounds for pair in pairs)
    for pairs in own:
        for pair in pairs:
            del left[pair if pair in left else (pair[1], pair[0])]
    rest: list[tuple[list[Pair], set[int]]] = []
    for pair in left:
        free = next((each for each in rest if each[1].isdisjoint(pair)), None)
        if free is None:
            rest.append(free := ([], set()))
        free[0].append(pair)
        free[1].update(pair)
    return own, [games for games, _ in rest]


def _rebalanced(own: Rounds, rest: Rounds) -> Rounds:
    """Chooses who is at home in `rest`, so that it evens out the organizer's rounds."""
    at_home: Counter[int] = Counter()
    was_home: dict[int, bool] = {}
    visitors: dict[int, set[int]] = {p: set() for pairs in rest for pair in pairs for p in pair}
    for number, pairs in enumerate(own + rest):
        for home, away in pairs:
            if number >= len(own):
                home, away = sorted((home, away), key=lambda p: (was_home.get(p, 0), at_home[p]))
                visitors[home].add(away)
            at_home[home] += 1
            was_home[home], was_home[away] = True, False
    while any(_pass_on_home_game(player, visitors, at_home) for player in visitors):
        pass
    return [[(a, b) if b in visitors[a] else (b, a) for a, b in pairs] for pairs in rest]


def _pass_on_home_game(giver: int, visitors: dict[int, set[int]], at_home: Counter[int]) -> bool:
    """Turns round a chain of games that leads to a player with two fewer at home, if any does."""
    if at_home[giver] - min(at_home[player] for player in visitors) < 2:
        return False
    hosts, queue = {giver: giver}, [giver]
    for player in queue:
        if at_home[player] <= at_home[giver] - 2:
            at_home.update({giver: -1, player: 1})
            while player != giver:
                visitors[hosts[player]].remove(player)
                visitors[player].add(hosts[player])
                player = hosts[player]
            return True
        for visitor in sorted(visitors[player] - hosts.keys()):
            hosts[visitor] = player
            queue.append(visitor)
    return False
