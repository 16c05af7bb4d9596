"""Agreed times as an iCalendar feed (RFC 5545)."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, Timezone, TimezoneStandard

from bot.league.base.snapshot import Snapshot
from bot.queries.meetings import AgreedTime

TYPE = "text/calendar; charset=utf-8"
GAME_LENGTH = REFRESH = timedelta(hours=1)


def feed(snapshot: Snapshot, times: Iterable[AgreedTime]) -> bytes:
    league, calendar = snapshot.league, Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//leaguebot//Agreed times//EN")
    calendar.add("name", _text(league.name))
    calendar.add("x-wr-calname", _text(league.name))
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    calendar.add_component(_utc())  # a calendar must hold something, even with no games
    for time, meeting, matchup in times:
        event = Event()
        # The same when the time moves, so that a calendar moves its entry.
        event.add("uid", f"{league.created_at}-{league.id}-{meeting.id}@leaguebot")
        event.add("sequence", meeting.step_count)
        event.add("dtstamp", datetime.fromtimestamp(meeting.changed_at or time, UTC))
        event.add("dtstart", datetime.fromtimestamp(time, UTC))
        event.add("duration", GAME_LENGTH)
        event.add("summary", _text(" v ".join(map(snapshot.name, matchup.players))))
        event.add("description", _text(f"{league.name}: {matchup.name}"))
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    zone, rule = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    rule.add("dtstart", datetime.fromisoformat("1970-01-01"))
    rule.add("tzoffsetfrom", timedelta())
    rule.add("tzoffsetto", timedelta())
    zone.add_component(rule)
    return zone


def _text(typed: str) -> str:
    """The format allows no control characters, and the library reads "\\N" as a line break."""
    return re.sub(r"[\x00-\x1f\x7f]", " ", typed).replace("\\N", "\\\u200bN")
