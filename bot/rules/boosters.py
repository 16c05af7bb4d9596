"""Booster packs, unlocked by losses."""

from collections import Counter
from datetime import timedelta
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.calendar import Dates, instant, local
from bot.rules.game import DAY, Game
from bot.rules.rulebook import Boosters
from bot.rules.running_totals import RunningTotals

NEVER = 2**62


class _Losses(NamedTuple):
    counted: Counter[int]
    lost_to: dict[tuple[int, tuple[int, ...]], int]  # by loser and winners, since the cap restarted
    restart: int


def counted_losses(
    rules: Boosters,
    games: list[Game],
    dates: Dates,
    zone: ZoneInfo,
    totals: RunningTotals | None = None,
) -> Counter[int]:
    """Each player's losses, less those over the cap for one opponent or line-up of winners."""
    if not games:
        return Counter()
    starts = games[0].played_at if dates.starts is None else dates.starts
    empty = _Losses(Counter(), {}, starts if cap_restarts(rules, dates) else NEVER)
    plus = partial(_plus, rules, starts, zone)
    return (totals or RunningTotals()).over((rules, dates, zone), games, empty, plus).counted


def _plus(rules: Boosters, starts: int, zone: ZoneInfo, old: _Losses, games: list[Game]) -> _Losses:
    counted, lost_to, restart = old.counted.copy(), old.lost_to.copy(), old.restart
    for game in games:
        if game.played_at >= restart:
            lost_to.clear()
            restart = _next_restart(rules, starts, game.played_at, zone)
        winners: tuple[int, ...] = ()
        losers: tuple[int, ...] = ()
        for side in game.sides:
            if side.place == 1:
                winners += side.players
            else:
                losers += side.players
        for loser in losers:
            pair = loser, tuple(sorted(winners)) if winners[1:] else winners
            lost_to[pair] = losses = lost_to.get(pair, 0) + 1
            if not rules.opponent_cap or losses <= rules.opponent_cap:
                counted[loser] += 1
    return _Losses(counted, lost_to, restart)


def cap_restarts(rules: Boosters, dates: Dates) -> bool:
    return rules.cap_restart_days > 0 and dates.longer_than(rules.cap_restart_days * DAY)


def _next_restart(rules: Boosters, starts: int, time: int, zone: ZoneInfo) -> int:
    first_day = local(starts, zone).date()
    periods = (local(time, zone).date() - first_day).days // rules.cap_restart_days + 1
    return instant(first_day + timedelta(days=periods * rules.cap_restart_days), zone)
