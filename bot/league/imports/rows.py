"""What a file's rows mean under a league's rules, in Discord and at the command line alike."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.files.ratings import RatingRow
from bot.files.results import ResultRow
from bot.league.base.times import parse_end, parse_start
from bot.rules.calendar import Dates, instant, local
from bot.rules.game import Moment
from bot.rules.rulebook import Rulebook


def time_played(row: ResultRow, undated_at: int, dates: Dates, zone: ZoneInfo) -> int:
    if row.played_at is None:
        return undated_at
    # A day without a time is midnight, which is too early for an event that starts that evening.
    if row.has_time or dates.starts is None:
        return row.played_at
    is_early = row.played_at < dates.starts < end_of_day(row.played_at, zone)
    return dates.starts if is_early else row.played_at


def realigned_at(row: RatingRow, zone: ZoneInfo) -> Moment:
    """A table that was published on a day has that day's games in it."""
    assert row.date is not None
    return (row.date + 1 if row.has_time else end_of_day(row.date, zone)), 0


def end_of_day(seconds: int, zone: ZoneInfo) -> int:
    return instant(local(seconds, zone).date() + timedelta(days=1), zone)


def parse_as_of(text: str, now: int, zone: ZoneInfo) -> int:
    """The last second that counts. A day counts whole."""
    start, end = parse_start(text, now, zone), parse_end(text, now, zone)
    return max(start, end - 1)


def undated_notes(rules: Rulebook) -> list[str]:
    if not (hours := rules.rating.grouping_hours):
        return []
    return [
        f"These rules rate games within {hours} hours together, so without "
        "dates all of these form one group. Add a date column to rate them in turn."
    ]


def merit_text(row: RatingRow) -> str | None:
    return None if row.merit is None else repr(row.merit)
