"""Whether a new report could be of a game that is already stored."""

from bot.league.base.change import Change
from bot.league.base.timestamps import timestamp
from bot.league.results.lifecycle import is_left_to_organizers
from bot.rules.game import HOUR, Game
from bot.store import results
from bot.store.results import OPEN, Result, State


async def earlier_report(change: Change, game: Game) -> Result | None:
    """The likeliest: one that is open, then one that tells the same story, then the latest."""
    found = [
        *await results.unconfirmed(change.db, change.league_id, *OPEN),
        *await results.latest_of(change.db, change.league_id, game.first),
    ]
    return max(
        (each for each in found if _could_be(change, game, each)),
        key=lambda each: (each.state in OPEN, agrees(game, each.game), each.game.id),
        default=None,
    )


async def open_report_warning(change: Change, game: Game) -> str | None:
    """For an organizer who enters a game that its players may have reported."""
    reports = await results.unconfirmed(change.db, change.league_id, *OPEN)
    same_pair = [r for r in reports if r.game.involves(game.first) and r.game.involves(game.second)]
    if not same_pair:
        return None
    report = min(same_pair, key=lambda each: abs(each.game.played_at - game.played_at))
    return (
        f"These two have a report that is {report.state}: match #{report.game.id}, played "
        f"{timestamp(report.game.played_at)}. If that is this game, settle it with /result resolve "
        "or /result edit instead. This adds another game."
    )


def agrees(new: Game, old: Game) -> bool:
    """A missing score contradicts nothing."""
    return new.outcome == old.outcome_for(new.first) and (
        not new.score or not old.score or new.score == old.score_for(new.first)
    )


def is_by(result: Result, player: int) -> bool:
    return result.source == "report" and result.game.first == player


def _could_be(change: Change, game: Game, earlier: Result) -> bool:
    if not (earlier.game.involves(game.first) and earlier.game.involves(game.second)):
        return False
    if earlier.state in OPEN:
        return not is_left_to_organizers(change.snapshot.league, earlier, change.now)
    # Players know what they have reported themselves, so their next report is a rematch.
    if earlier.state is not State.CONFIRMED or is_by(earlier, game.first):
        return False
    is_just_in = earlier.source == "report" and change.now - earlier.reported_at <= HOUR
    return is_just_in or abs(game.played_at - earlier.game.played_at) <= HOUR
