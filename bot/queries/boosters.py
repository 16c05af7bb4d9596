"""The booster packs that are still to hand over."""

from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.boosters.deliveries import Packs, require_boosters, unsettled_packs


async def owed_packs(context: LeagueContext) -> list[Packs]:
    context.require_organizer()
    snapshot = await context.snapshot()
    require_boosters(snapshot)
    return await compute(unsettled_packs, snapshot)
