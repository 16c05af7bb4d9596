"""What an organizer's correction makes of a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.league.base.change import Change
from bot.league.base.enrolment import Who
from bot.league.base.times import parse_played
from bot.league.results.entries import (
    EnteredSide,
    as_stored,
    competitor,
    led_by,
    sides_of,
    two_sides,
    with_score,
)
from bot.league.results.evidence import NO_EVIDENCE, Evidence
from bot.league.results.order import ORDER_HELP
from bot.league.results.parties import reporter_of, same_line_up
from bot.league.results.repeats import sides_in_order_of
from bot.rules.errors import Refusal
from bot.rules.game import WIN, Game, Side, with_drawn_games


@dataclass(frozen=True)
class Edit:
    """`None` keeps what the result has. `outcome` is for `player`, or else the first named."""

    player: Who | None = None
    opponent: Who | None = None
    outcome: float | None = None
    score: str | None = None
    played: str | None = None
    competition: str | None = None
    teammates: Sequence[Who] | None = None
    also_against: Sequence[Who] | None = None
    order: Sequence[EnteredSide] | None = None  # every side anew
    evidence: Evidence = NO_EVIDENCE

    @property
    def changes_others(self) -> bool:
        """Whether it says who the player played with or against."""
        return (self.opponent, self.teammates, self.also_against) != (None, None, None)


async def edited(change: Change, old: Game, wanted: Edit, typed_at: int | None) -> Game:
    played_at = old.played_at
    if wanted.played:
        played_at = parse_played(wanted.played, typed_at or change.now, change.snapshot.zone)
    if wanted.order:
        if wanted.player or wanted.changes_others or wanted.outcome is not None:
            raise Refusal("The order says who played and who won. Give no other players or result.")
        sides = await sides_of(change, wanted.order, played_at)
    elif len(old.sides) == 2:
        sides = await _two_sides(change, old, wanted, played_at)
    else:
        sides = await _several_sides(change, old, wanted, played_at)
    new = old._replace(played_at=played_at, sides=_scored(old, sides, wanted.score))
    if same_line_up(old, new) and len(new.players) == len(old.players):
        new = new._replace(sides=sides_in_order_of(old, new))
    elif new.involves(reporter_of(old)):
        new = led_by(new, reporter_of(old))
    # A new note or date must not level the places of a game from before only the winner counted.
    return as_stored(change, new) if wanted.order or wanted.outcome is not None else new


async def _two_sides(change: Change, old: Game, wanted: Edit, at: int) -> tuple[Side, ...]:
    player = await competitor(change, wanted.player, at) if wanted.player else None
    opponent = await competitor(change, wanted.opponent, at) if wanted.opponent else None
    # Naming one of the second side as `player` looks at the game from there; it replaces nobody.
    first, second = old.sides
    is_turned = player in second.players or (
        opponent in first.players and player not in first.players
    )
    own, other = (second, first) if is_turned else (first, second)
    outcome = own.outcome_against(other) if wanted.outcome is None else wanted.outcome
    if outcome != own.outcome_against(other):
        own_place, other_place = (side.place for side in two_sides((), (), outcome))
        own, other = Side(own.players, own_place), Side(other.players, other_place)
    sides = (
        own._replace(players=await _players(change, own, player, wanted.teammates, at)),
        other._replace(players=await _players(change, other, opponent, wanted.also_against, at)),
    )
    return sides[::-1] if is_turned else sides


async def _players(
    change: Change, side: Side, named: int | None, partners: Sequence[Who] | None, at: int
) -> tuple[int, ...]:
    """A newly named player replaces the side's first, and `partners` replace the others."""
    if partners is None:
        return (
            side.players if named is None or named in side.players else (named, *side.players[1:])
        )
    return (named or side.players[0], *[await competitor(change, who, at) for who in partners])


async def _several_sides(change: Change, old: Game, wanted: Edit, at: int) -> tuple[Side, ...]:
    """Without a new order, only the winner can change. The others keep their order."""
    sides = sorted(old.sides, key=lambda side: (side.place, -(side.score or 0)))
    if not (wanted.player or wanted.changes_others or wanted.outcome is not None):
        return tuple(sides)
    winner = await competitor(change, wanted.player, at) if wanted.player else reporter_of(old)
    if wanted.changes_others or wanted.outcome != WIN or not old.involves(winner):
        raise Refusal(
            f"Match #{old.id} has {len(sides)} sides, so give them all in the order option. "
            f"{ORDER_HELP}"
        )
    rest = [side for side in sides if winner not in side.players]
    behind = (side._replace(place=2 + sum(s.place < side.place for s in rest)) for side in rest)
    return (Side(old.side_of(winner).players, 1), *behind)


def _scored(old: Game, sides: tuple[Side, ...], typed: str | None) -> tuple[Side, ...]:
    """Unless a score is typed, the old scores stay, and the highest goes to the best place."""
    scores = sorted((side.score for side in old.sides if side.score is not None), reverse=True)
    if typed or not scores:
        return with_score(sides, None if not typed or typed.strip().lower() == "none" else typed)
    if set(sides) == set(old.sides):
        return sides
    scored = [side for side in sides if not side.dnf or len(sides) == 2]
    if len(scores) != len(scored):
        raise Refusal(f"Match #{old.id} has {len(scores)} scores. Give the new score, or none.")
    given = dict(zip(sorted(scored, key=lambda side: side.place), scores, strict=True))
    rescored = (side._replace(score=given.get(side)) for side in sides)
    return with_drawn_games(rescored, old.drawn_games if len(sides) == 2 else 0)
