"""What follows from a league's dates and schedule."""

from dataclasses import dataclass

from bot.league.base.snapshot import Snapshot
from bot.queries.base import LeagueInfo
from bot.rules.schedule import Schedule


@dataclass(frozen=True)
class SettingsPage:
    info: LeagueInfo
    is_one_night: bool
    alpha_minimum: int  # of matches; 0 in a league that has no Alpha


def settings_page(snapshot: Snapshot) -> SettingsPage:
    standings = snapshot.standings
    return SettingsPage(LeagueInfo.of(snapshot), standings.is_one_night, standings.alpha_minimum)


def next_post(info: LeagueInfo, schedule: Schedule, now: int) -> int | None:
    """None if the season ends first."""
    starts, ends = info.season.dates
    due = schedule.next_after(max(now, (starts or now) - 1), info.zone)
    return None if ends is not None and due >= ends else due
