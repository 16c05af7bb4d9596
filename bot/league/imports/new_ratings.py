"""Which rows of a ratings file are new to a league: starting ratings, or a dated realignment."""

from bot.files.problems import Problem, quote
from bot.files.ratings import RatingRow
from bot.league.base.snapshot import Snapshot
from bot.league.base.times import show
from bot.league.imports.plan import Findings, Names, Request
from bot.league.imports.rows import merit_text, parse_as_of, realigned_at
from bot.league.players.set_ratings import (
    RatingLocked,
    check_deviation,
    check_rating,
    new_rating,
    require_settable,
)
from bot.rules.calendar import local
from bot.rules.errors import Refusal
from bot.store.adjustments import SetRating


def find_ratings(
    rows: list[RatingRow], request: Request, snapshot: Snapshot, names: Names, found: Findings
) -> None:
    require_settable(snapshot.rules)
    if request.as_of:
        rows = _dated(rows, request.as_of, request.at, snapshot)
    if not snapshot.rules.merit and any(row.merit for row in rows):
        found.notes.add("These rules have no merit table, so the merit is kept but not shown.")
    if not snapshot.rules.rating.has_deviation and any(row.deviation is not None for row in rows):
        found.notes.add("Only Glicko ratings have a deviation, so that column is left out.")
        rows = [row._replace(deviation=None) for row in rows]
    latest = {_subject(snapshot, e.player_id, _date(e)): e for e in snapshot.facts.set_ratings}
    lines: dict[object, int] = {}
    for row in sorted(rows, key=lambda row: row.date or 0):
        player = names.id_of(row.player)
        subject = _subject(snapshot, player, row.date)
        known = None if request.add_repeats else latest.get(subject)
        if known and _is_repeat(row, known):
            found.repeats.append(Problem(row.line, f"{row.player} was given {row.rating:g}."))
            continue
        try:
            if (line := lines.setdefault((player, row.date), row.line)) != row.line:
                raise Refusal(f"{quote(row.player)} is the same player as on line {line}.")
            check_deviation(snapshot.rules, row.deviation)
            rating = _rating(row, player, snapshot, request.at)
            found.ratings.append(rating._replace(deviation=row.deviation))
        except RatingLocked:
            advice = "Add as_of with the day it was published, or the day before the first game."
            message = f"{quote(row.player)} has played too many games for a starting rating."
            found.problems.append(Problem(row.line, f"{message} {advice}"))
        except Refusal as refusal:
            found.problems.append(Problem(row.line, str(refusal)))
    if any(each.kind == "realignment" for each in found.ratings):
        found.notes.add("These ratings replace the computed ones then; later games move them on.")
    if any(each.adjustment.moment < snapshot.season.opens for each in found.ratings):
        found.notes.add("Dated in a closed season, whose final table will change.")


def _is_repeat(row: RatingRow, known: SetRating) -> bool:
    return (
        known.rating == row.rating
        and merit_text(row) in (None, known.merit)
        and row.deviation in (None, known.deviation)
    )


def _dated(rows: list[RatingRow], as_of: str, now: int, snapshot: Snapshot) -> list[RatingRow]:
    if any(row.date is not None for row in rows):
        raise Refusal("This file has dates of its own, so leave as_of out.")
    at, zone = parse_as_of(as_of, now, snapshot.zone), snapshot.zone
    if local(at, zone).date() > local(now, zone).date():
        raise Refusal(f"as_of is {show(at, zone)}, which is in the future.")
    return [row._replace(date=min(at, now), has_time=True) for row in rows]


def _date(rating: SetRating) -> int | None:
    return rating.merit_at if rating.kind == "realignment" else None


def _subject(snapshot: Snapshot, player: int, date: int | None) -> object:
    """A later rating for the same subject replaces an earlier one."""
    return player, None if date is None else local(date, snapshot.zone).date()


def _rating(row: RatingRow, player: int, snapshot: Snapshot, now: int) -> SetRating:
    if row.date is None:
        rating = new_rating(snapshot, player, row.player, row.rating, now)
        return rating._replace(merit=merit_text(row), merit_at=now)
    check_rating(row.rating)
    if row.date > now:
        raise Refusal(f"{show(row.date, snapshot.zone)} is in the future.")
    # Games still to be played today come after it.
    moment = min(realigned_at(row, snapshot.zone), (now, snapshot.league.last_result))
    revision = snapshot.league.revision + 1
    return SetRating(
        player, "realignment", row.rating, *moment, now, revision, merit_text(row), row.date
    )
