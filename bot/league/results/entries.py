"""A game as it was typed, and how it becomes sides of players."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.enrolment import Who
from bot.league.results.evidence import NO_EVIDENCE, Evidence
from bot.league.results.lifecycle import UNNUMBERED
from bot.rules.errors import Refusal
from bot.rules.game import LOSS, WIN, Game, Side, with_drawn_games
from bot.rules.ratings.definitions import Results
from bot.rules.scores import drawn_games_in, parse_score, parse_scores
from bot.rules.sides import check_places, ranked


class EnteredSide(NamedTuple):
    people: Sequence[Who]
    place: int
    dnf: bool = False


@dataclass(frozen=True)
class Entry:
    """A result as it was typed. The scores of several sides are in the order of `sides`."""

    sides: Sequence[EnteredSide]
    score: str | None = None
    played: str | None = None
    competition: str | None = None
    evidence: Evidence = NO_EVIDENCE


def two_sides(own: Sequence[Who], others: Sequence[Who], outcome: float) -> list[EnteredSide]:
    """Two sides with their places, from the first side's outcome."""
    return [
        EnteredSide(own, 2 if outcome == LOSS else 1),
        EnteredSide(others, 2 if outcome == WIN else 1),
    ]


def against(
    rules: Results, own: Sequence[Who], others: Sequence[Who], outcome: float
) -> list[EnteredSide]:
    """Two sides, except in a league of pods, where a lone player's opponents each play alone."""
    has_pods = rules.sides > 2 and (rules.side_size == 1 or rules.winner_only)
    if not has_pods or len(own) > 1 or len(others) == 1:
        return two_sides(own, others, outcome)
    if outcome == LOSS:
        raise Refusal("A loss doesn't say who won. Use /placings, and name the winner first.")
    place = 2 if outcome == WIN else 1
    return [EnteredSide(own, 1), *(EnteredSide([each], place) for each in others)]


async def competitor(change: Change, who: Who, played_at: int) -> int:
    """The player or the team that someone played as. A new member is signed up."""
    return (await enrolment.enrol(change, who, played_at)).id


async def game_of(change: Change, entry: Entry, played_at: int) -> Game:
    sides = with_score(await sides_of(change, entry.sides, played_at), entry.score)
    return as_stored(change, Game(played_at, UNNUMBERED, sides))


async def sides_of(
    change: Change, entered: Sequence[EnteredSide], played_at: int
) -> tuple[Side, ...]:
    sides = []
    for side in entered:
        players = [await competitor(change, who, played_at) for who in side.people]
        if change.snapshot.rules.has_teams:  # teammates all stand for one team
            players = list(dict.fromkeys(players))
        sides.append(Side(tuple(players), side.place, dnf=side.dnf))
    check_places(sides)  # as typed: where only the winner counts, a gap is about to be hidden
    return tuple(sides)


def as_stored(change: Change, game: Game) -> Game:
    """The game with the places that its season's rules give it."""
    rules = change.snapshot.season_at(game.moment).rules.results
    return game._replace(sides=ranked(rules, game.sides))


def with_score(sides: tuple[Side, ...], typed: str | None) -> tuple[Side, ...]:
    """Among several sides, those that did not finish have no score."""
    scores: Sequence[float] = ()
    sides = with_drawn_games(sides, drawn_games_in(typed) if typed and len(sides) == 2 else 0)
    if typed and len(sides) == 2:
        scores = parse_score(typed, sides[0].outcome_against(sides[1])) or ()
    elif typed:
        scores = parse_scores(typed, sum(not side.dnf for side in sides))
    in_turn = iter(scores)
    return tuple(
        side._replace(score=None if side.dnf and len(sides) > 2 else next(in_turn, None))
        for side in sides
    )


def led_by(game: Game, player: int) -> Game:
    """The game with this player first on the first side, which is the reporter's place."""
    own, *others = sorted(game.sides, key=lambda side: player not in side.players)
    players = sorted(own.players, key=lambda each: each != player)
    return game._replace(sides=(own._replace(players=tuple(players)), *others))
