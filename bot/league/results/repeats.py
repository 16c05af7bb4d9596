"""Whether a new report could be of a game that is already stored."""

from bot.league.base.change import Change
from bot.league.base.timestamps import timestamp
from bot.league.results.lifecycle import is_left_to_organizers
from bot.league.results.parties import is_reported_by, reporter_of, same_line_up
from bot.rules.game import HOUR, Game, Side
from bot.store import results
from bot.store.results import OPEN, Result, State


async def earlier_report(change: Change, game: Game, after: int = 0) -> Result | None:
    """The result likeliest to be this game: an open one, one that agrees, or the latest."""
    found = [
        *await results.unconfirmed(change.db, change.league_id, *OPEN),
        *await results.latest_of(change.db, change.league_id, reporter_of(game)),
    ]
    return max(
        (each for each in found if each.game.id > after and _could_be(change, game, each)),
        key=lambda each: (each.state in OPEN, agrees(game, each.game), each.game.id),
        default=None,
    )


async def open_report_warning(change: Change, game: Game) -> str | None:
    """For an organizer who enters a game that its players may have reported."""
    reports = await results.unconfirmed(change.db, change.league_id, *OPEN)
    alike = [each for each in reports if same_line_up(each.game, game)]
    if not alike:
        return None
    report = min(alike, key=lambda each: abs(each.game.played_at - game.played_at))
    who = "These two" if len(game.players) == 2 else "These players"
    return (
        f"{who} have a report that is {report.state}: match #{report.game.id}, played "
        f"{timestamp(report.game.played_at)}. If that is this game, settle it with /result resolve "
        "or /result edit instead. This adds another game."
    )


def agrees(new: Game, old: Game) -> bool:
    return not differing_sides(new, old)


def differing_sides(new: Game, old: Game) -> list[Side]:
    """Where two games of one line-up ended differently. A missing score contradicts nothing."""
    return [
        one
        for one, other in zip(sides_in_order_of(old, new), old.sides, strict=True)
        if (one.place, one.dnf) != (other.place, other.dnf)
        or (
            (one.score, one.drawn_games) != (other.score, other.drawn_games)
            and None not in (one.score, other.score)
        )
    ]


def sides_in_order_of(old: Game, new: Game) -> tuple[Side, ...]:
    """The sides of `new`, which has the same line-up, in the order that `old` has them."""
    return tuple(new.side_of(side.players[0])._replace(players=side.players) for side in old.sides)


def _could_be(change: Change, game: Game, earlier: Result) -> bool:
    if not same_line_up(earlier.game, game):
        return False
    if earlier.state in OPEN:
        return not is_left_to_organizers(change.snapshot.league, earlier, change.now)
    # Players know what they have reported themselves, so their next report is a rematch.
    if earlier.state is not State.CONFIRMED or is_reported_by(earlier, reporter_of(game)):
        return False
    is_just_in = earlier.source == "report" and change.now - earlier.reported_at <= HOUR
    return is_just_in or abs(game.played_at - earlier.game.played_at) <= HOUR
