"""Deletes a league: hidden at once, and then emptied in short transactions."""

from contextlib import suppress

from bot.league.base.context import LeagueContext
from bot.league.base.loading import NoSuchLeague
from bot.league.base.services import Services
from bot.rules.game import HOUR
from bot.store import exports, leagues, outbox
from bot.store.database import StoreFault
from bot.store.sql import Db

BATCH = 1000


async def delete(context: LeagueContext, revision: int) -> bool:
    """Does nothing, and says so, if the league has changed since the revision that was exported."""
    context.require_organizer()
    services, league_id = context.services, context.league.id
    async with services.change_locks[league_id]:
        async with services.store.write() as db:
            league = await leagues.get(db, league_id)
            if league is None or league.guild_id == exports.HIDDEN:
                raise NoSuchLeague
            if league.revision != revision:
                return False
            await hide(db, league_id, services.now())
        await empty_out(services, league_id)
    return True


async def hide(db: Db, league_id: int, now: int) -> None:
    """A league that is still hidden an hour later is deleted, whatever cut the work short."""
    await exports.hide(db, league_id)
    await outbox.put(db, league_id, "purge", None, now, now + HOUR)


async def purge(services: Services, league_id: int) -> None:
    """Deletes a hidden league's rows. A league that is not hidden is left alone."""
    async with services.change_locks[league_id]:
        async with services.store.write() as db:
            league = await leagues.get(db, league_id)
            if league is None or league.guild_id != exports.HIDDEN:
                return
            await hide(db, league_id, services.now())
        await empty_out(services, league_id)


async def empty_out(services: Services, league_id: int) -> None:
    """The caller holds the change lock of a hidden league, so a change that waits is refused."""
    services.changed(league_id)
    has_more = True
    with suppress(StoreFault):  # the outbox comes back to it
        while has_more:
            async with services.store.write() as db:
                has_more = await exports.delete_some(db, league_id, BATCH)
    with suppress(NoSuchLeague):  # looking for it drops its cached snapshot
        await services.snapshot(league_id)
