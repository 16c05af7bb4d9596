"""Which games a league accepts, of any shape: its sides, their places and their scores."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from bot.rules.errors import Refusal
from bot.rules.game import Side
from bot.rules.ratings.definitions import Results
from bot.rules.scores import LARGEST_SCORE, check_result

NameOf = Callable[[int], str]


def ranked(results: Results, sides: Sequence[Side]) -> tuple[Side, ...]:
    """The sides as they are stored: where only the winner counts, the rest share a place."""
    if not results.winner_only:
        return tuple(sides)
    rest = 1 + sum(side.place == 1 for side in sides)
    return tuple(s._replace(place=rest, dnf=False) if s.place > 1 else s for s in sides)


def check_sides(results: Results, sides: Sequence[Side], name: NameOf | None = None) -> None:
    """Refuses a game that the rules don't allow. With `name`, it can say who is at fault."""
    if not _is_plain_duel(sides):
        _check_players(sides, name)
        check_shape(results, [len(side.players) for side in sides])
        check_places(sides)
        _check_dnfs(sides)
    if len(sides) > 2:
        _check_several(results, sides)
        return
    one, other = sides
    if (one.score is None) != (other.score is None):
        raise Refusal("Give both sides' scores, or neither.")
    score = one.score_against(other)
    check_result(results, one.outcome_against(other), score)
    if score and (score[0] - score[1]) * (one.place - other.place) > 0:
        _check_scores(sides)


def check_shape(results: Results, sizes: Sequence[int]) -> None:
    """Refuses too many sides, or too large a one. `sizes` has each side's number of players."""
    if len(sizes) < 2 or not all(sizes):
        raise Refusal("A game needs at least two sides, each with a player.")
    if len(sizes) > results.sides:
        raise Refusal(
            f"That is {len(sizes)} sides, and a game in this league has at most {results.sides}. "
            "An organizer can change that with the sides option of /league rules."
        )
    if max(sizes) > results.side_size:
        raise Refusal(
            f"That is {max(sizes)} players on one side, and a side in this league has at most "
            f"{results.side_size}. An organizer can change that with the side_size option of "
            "/league rules."
        )


def _is_plain_duel(sides: Sequence[Side]) -> bool:
    """Nearly every row of a large file is one, and this halves the time that it takes to check."""
    if len(sides) != 2:
        return False
    one, other = sides
    return (
        len(one.players) == len(other.players) == 1
        and one.players != other.players
        and (one.place, other.place) in ((1, 2), (2, 1), (1, 1))
        and not (one.dnf or other.dnf)
    )


def _check_players(sides: Sequence[Side], name: NameOf | None) -> None:
    players = [player for side in sides for player in side.players]
    if len(set(players)) == len(players):
        return
    if len(players) == 2:
        raise Refusal("Nobody can play themselves. Pick two different players.")
    twice = next(player for player in players if players.count(player) > 1)
    raise Refusal(f"{name(twice) if name else 'A player'} is in this game twice. Name each once.")


def check_places(sides: Sequence[Side]) -> None:
    places = sorted(side.place for side in sides)
    for index, place in enumerate(places):
        if place != index + 1 and (index == 0 or place != places[index - 1]):
            raise Refusal(
                f"The places {', '.join(map(str, places))} don't add up: {place} should be "
                f"{index + 1}. Places count from 1, and skip only after a tie: 1, 2, 2, 4."
            )


def _check_dnfs(sides: Sequence[Side]) -> None:
    finishers = sum(not side.dnf for side in sides)
    if not finishers:
        raise Refusal("Every side is a DNF. A game needs at least one side that finished.")
    if any(side.dnf and side.place != finishers + 1 for side in sides):
        raise Refusal("A DNF comes after every side that finished, level with any other DNF.")


def _check_several(results: Results, sides: Sequence[Side]) -> None:
    if not results.draws and sum(side.place == 1 for side in sides) > 1:
        raise Refusal("This league has no draws, so first place can't be shared.")
    if ranked(results, sides) != tuple(sides):
        raise Refusal("Only the winner counts in this league, so all the others share a place.")
    if any(abs(side.score or 0) > LARGEST_SCORE for side in sides):
        raise Refusal(f"A score can be at most {LARGEST_SCORE:,}.")
    _check_scores(sides)


def _check_scores(sides: Sequence[Side]) -> None:
    """Level scores may have different places, since many games have a tiebreak."""
    finishers = [side for side in sides if not side.dnf]
    scored = sorted((side.place, -side.score) for side in finishers if side.score is not None)
    for (place, score), (next_place, next_score) in pairwise(scored):
        if next_score < score:
            raise Refusal(
                f"Place {next_place} has a higher score ({-next_score:.13g}) than place {place} "
                f"({-score:.13g}). Check the order and the scores."
            )
