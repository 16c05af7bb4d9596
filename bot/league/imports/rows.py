"""What a file's rows mean under a league's rules, in Discord and at the command line alike."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.files.ratings import RatingRow
from bot.files.result_rows import ResultRow
from bot.league.base.times import parse_end, parse_start
from bot.rules.calendar import Dates, instant, local
from bot.rules.errors import Refusal
from bot.rules.game import Moment
from bot.rules.ratings.definitions import LARGEST_SIDE, MOST_SIDES
from bot.rules.rulebook import Rulebook


def time_played(row: ResultRow, undated_at: int, dates: Dates, zone: ZoneInfo) -> int:
    if row.played_at is None:
        return undated_at
    # A day without a time is midnight, which is too early for an event that starts that evening.
    if row.has_time or dates.starts is None:
        return row.played_at
    is_early = row.played_at < dates.starts < end_of_day(row.played_at, zone)
    return dates.starts if is_early else row.played_at


def shape_notes(
    rows: list[ResultRow], rulebooks: Sequence[Rulebook], advice: Callable[[dict[str, object]], str]
) -> list[str]:
    """Says which rules to change for games that are too large, and refuses a file of only those.

    `advice` is given the settings that the file needs.
    """
    distinct = {row.sides for row in rows}
    shapes = {(len(each), max([0, *(len(side.players) for side in each)])) for each in distinct}
    most = max(rules.results.sides for rules in rulebooks)
    largest = max(rules.results.side_size for rules in rulebooks)
    unfit = [(sides, size) for sides, size in shapes if sides > most or size > largest]
    if not unfit:
        return []
    sides, size = map(max, zip(*unfit, strict=True))
    found = [f"{sides} sides"] * (sides > most) + [f"{size} players a side"] * (size > largest)
    said = f"The file has games of up to {' and '.join(found)}"
    if sides > MOST_SIDES or size > LARGEST_SIDE:
        said += f". No league takes more than {MOST_SIDES} sides, or {LARGEST_SIDE} players a side."
    else:
        needed: dict[str, object] = {"system": "glicko"} if rulebooks[-1].rating.duels_only else {}
        needed |= {"sides": sides} if sides > most else {}
        needed |= {"side_size": size} if size > largest else {}
        said += f", which these rules don't allow. {advice(needed)}"
    if len(unfit) == len(shapes):
        raise Refusal(said)
    return [said]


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
