"""Start and provisional ratings."""

import math

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.snapshot import Snapshot
from bot.rules.audit import Params
from bot.rules.errors import Refusal
from bot.rules.ratings.definitions import MAX_RATING
from bot.rules.ratings.model import Settable
from bot.rules.rulebook import Rulebook
from bot.store import adjustments
from bot.store.adjustments import SetRating


class RatingLocked(Refusal):
    """The player has played too many games for their rating to be set."""


async def set_ratings(
    context: LeagueContext,
    wanted: list[tuple[Who, float]],
    reason: str | None,
    deviation: float | None = None,
) -> list[SetRating]:
    """Sets these players' ratings. If one is refused, none is set."""
    async with context.ruling("player rating", reason) as change:
        check_deviation(change.snapshot.rules, deviation)
        made: list[SetRating] = []
        for who, rating in wanted:
            player = await enrolment.enrol(change, who)
            if any(each.player_id == player.id for each in made):
                raise Refusal(f"{player.name} is in the list twice. Give one rating each.")
            new = new_rating(change.snapshot, player.id, player.name, rating, change.now)
            made.append(new._replace(deviation=deviation))
            await adjustments.add(change.db, change.league_id, made[-1])
        logged = Params(players=[e.player_id for e in made], ratings=[e.rating for e in made])
        if deviation is not None:
            logged["deviation"] = deviation
        change.log(**logged)
        await change.send("set-ratings", change.revision)
        return made


def require_settable(rules: Rulebook) -> Settable:
    if rules.rating.settable is None:
        raise Refusal("In this league everyone starts level, so no rating can be set.")
    return rules.rating.settable


def check_rating(rating: float) -> None:
    if not math.isfinite(rating) or not 0 <= rating <= MAX_RATING:
        raise Refusal(f"{rating:g} is no rating. Give a number from 0 to {MAX_RATING:,}.")


def check_deviation(rules: Rulebook, deviation: float | None) -> None:
    if deviation is None:
        return
    most = rules.rating.new_rating().deviation
    if most is None:
        raise Refusal("Only Glicko ratings have a deviation, so leave it out in this league.")
    if not 1 <= deviation <= most:
        raise Refusal(f"{deviation:g} is no deviation. Give a number from 1 to {most:g}.")


def new_rating(snapshot: Snapshot, player: int, name: str, rating: float, now: int) -> SetRating:
    """A start or provisional rating, as the league's next revision would set it."""
    system = require_settable(snapshot.rules)
    check_rating(rating)
    played = sum(each.record(player).played for each in snapshot.by_season.values())
    if played >= system.lock_after_games:
        raise RatingLocked(
            f"{name} has {played} rated games, so their rating is locked: it can be set only "
            f"before game {system.lock_after_games}. "
            "To realign a league, import a dated ratings file."
        )
    is_start = (played == 0 or system.set_ratings_hold_from == "start") and all(
        each.kind == "start" for each in snapshot.facts.set_ratings if each.player_id == player
    )
    # A start rating also holds for a first game that is entered late.
    moment = snapshot.season.opens if is_start else (now, snapshot.league.last_result)
    kind: adjustments.Kind = "start" if is_start else "provisional"
    return SetRating(player, kind, rating, *moment, now, snapshot.league.revision + 1)
