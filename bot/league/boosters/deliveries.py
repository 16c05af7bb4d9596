"""Booster packs: who has unlocked how many, and how many have been handed over."""

from typing import NamedTuple

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.store import events


class Packs(NamedTuple):
    player: int
    season: int
    delivered: int
    available: int

    @property
    def owed(self) -> int:
        """Negative where a correction took back a pack that was already delivered."""
        return self.available - self.delivered


def packs_of(snapshot: Snapshot, player: int, season: int) -> Packs:
    delivered = snapshot.facts.delivered.get((season, player), 0)
    return Packs(player, season, delivered, snapshot.by_season[season].boosters(player))


def unsettled_packs(snapshot: Snapshot) -> list[Packs]:
    """The unsettled packs of every season: they can be delivered after an event has ended."""
    found = [
        packs_of(snapshot, player, season)
        for season in snapshot.by_season
        for player in snapshot.players
    ]
    return sorted((each for each in found if each.owed), key=lambda p: snapshot.name(p.player))


async def deliver(
    context: LeagueContext,
    who: Who | int,
    count: int,
    season: int | None = None,
    seen: int | None = None,
) -> Packs:
    """A negative count takes a delivery back. `seen` is how many a button showed as delivered."""
    async with context.ruling("booster deliver") as change:
        snapshot = change.snapshot
        require_boosters(snapshot)
        player = who if isinstance(who, int) else enrolment.find(snapshot, who).id
        packs = _season_to_settle(snapshot, player, count, season)
        name = snapshot.name(player)
        if seen not in (None, packs.delivered):
            raise Refusal(f"That has been recorded already: {name} has had {packs.delivered}.")
        if count == 0:
            raise Refusal("Give how many packs: 1, or -1 to take a delivery back.")
        if count > 0 and count > packs.owed:
            raise Refusal(
                f"{name} is owed {max(packs.owed, 0)}: {packs.delivered} delivered of "
                f"{packs.available} available."
            )
        if -count > packs.delivered:
            raise Refusal(f"Only {packs.delivered} delivered to {name} can be taken back.")
        await events.deliver(change.db, change.league_id, packs.season, player, count, change.now)
        change.log(players=[player], count=count)
        return packs._replace(delivered=packs.delivered + count)


def _season_to_settle(snapshot: Snapshot, player: int, count: int, season: int | None) -> Packs:
    """The named season, else the oldest that owes a pack, or the newest that delivered one."""
    if season is not None:
        return packs_of(snapshot, player, snapshot.season_number(season))
    seasons = [packs_of(snapshot, player, number) for number in snapshot.by_season]
    if count > 0:
        return next((each for each in seasons if each.owed > 0), seasons[-1])
    return next((each for each in reversed(seasons) if each.delivered), seasons[-1])


def require_boosters(snapshot: Snapshot) -> None:
    if not any(standings.rules.boosters for standings in snapshot.by_season.values()):
        raise Refusal(f"{snapshot.league.name} has no boosters. /league rules can switch them on.")
