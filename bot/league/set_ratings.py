"""Start and provisional ratings."""

import math
import re

from bot.league import roster
from bot.league.call import Call
from bot.league.change import Change, tag
from bot.league.roster import Who
from bot.league.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.rules.ratings.definitions import MAX_RATING, Fit
from bot.store import adjustments
from bot.store.adjustments import SetRating


async def set_ratings(
    call: Call, wanted: list[tuple[Who, float]], reason: str | None
) -> list[SetRating]:
    """Sets all of them, or none."""
    async with call.ruling("player rating", reason) as change:
        made = []
        for who, rating in wanted:
            player = await roster.enrol(change, who)
            made.append(new_rating(change, player.id, player.name, rating))
            await adjustments.add(change.db, change.league_id, made[-1])
        change.detail = ", ".join(f"{tag(each.player_id)} {each.rating:g}" for each in made)
        await change.send("set-ratings", change.revision)
        return made


def split_ratings(text: str) -> list[tuple[str, float]]:
    """Reads "Ann 1500, Bo 1400"."""
    pairs = []
    for part in filter(str.strip, re.split(r"[,;\n]", text)):
        found = re.fullmatch(r"(.+?)[\s=:]+(\d+(?:\.\d+)?)", part.strip())
        if not found:
            raise Refusal(f'"{part.strip()}" needs a name and a rating, like: Ann 1500, Bo 1400.')
        pairs.append((found[1], float(found[2])))
    if not pairs:
        raise Refusal("Give names and ratings, like: Ann 1500, Bo 1400.")
    return pairs


def require_settable(snapshot: Snapshot, rating: float) -> None:
    if isinstance(snapshot.rules.rating, Fit):
        raise Refusal("In this league everyone starts level, so no rating can be set.")
    if not math.isfinite(rating) or not 0 <= rating <= MAX_RATING:
        raise Refusal(f"{rating:g} is no rating. Give a number from 0 to {MAX_RATING:,}.")


def new_rating(change: Change, player: int, name: str, rating: float) -> SetRating:
    snapshot, system = change.snapshot, change.snapshot.rules.rating
    require_settable(snapshot, rating)
    assert not isinstance(system, Fit)
    played = sum(each.record(player).played for each in snapshot.by_season.values())
    if played >= system.lock_after_games:
        raise Refusal(
            f"{name} has {played} rated games, so their rating is locked: it can be set only "
            f"before game {system.lock_after_games}. "
            "To realign a league, import a dated ratings file."
        )
    is_start = played == 0 and all(
        each.kind == "start" for each in snapshot.facts.set_ratings if each.player_id == player
    )
    # A start rating also holds for a first game that is entered late.
    moment = snapshot.season.opens if is_start else (change.now, snapshot.league.last_result)
    kind: adjustments.Kind = "start" if is_start else "provisional"
    return SetRating(player, kind, rating, *moment, change.now, change.revision)
