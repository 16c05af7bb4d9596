"""Deletes a league: hidden at once, and then emptied in short transactions."""

from contextlib import suppress

from bot.league.call import Call
from bot.league.core import Core
from bot.league.loading import NoSuchLeague
from bot.rules.game import HOUR
from bot.store import archives, leagues, outbox
from bot.store.database import StoreFault
from bot.store.sql import Db

BATCH = 1000


async def delete(call: Call, revision: int) -> bool:
    """Does nothing, and says so, if the league has changed since the revision that was exported."""
    call.require_organizer()
    core, league_id = call.core, call.league.id
    async with core.change_locks[league_id]:
        async with core.store.write() as db:
            league = await leagues.get(db, league_id)
            if league is None or league.guild_id == archives.HIDDEN:
                raise NoSuchLeague
            if league.revision != revision:
                return False
            await hide(db, league_id, core.now())
        await empty_out(core, league_id)
    return True


async def hide(db: Db, league_id: int, now: int) -> None:
    """A league that is still hidden an hour later is deleted, whatever cut the work short."""
    await archives.hide(db, league_id)
    await outbox.put(db, league_id, "purge", None, now, now + HOUR)


async def purge(core: Core, league_id: int) -> None:
    """Leaves alone a league that is not hidden."""
    async with core.change_locks[league_id]:
        async with core.store.write() as db:
            league = await leagues.get(db, league_id)
            if league is None or league.guild_id != archives.HIDDEN:
                return
            await hide(db, league_id, core.now())
        await empty_out(core, league_id)


async def empty_out(core: Core, league_id: int) -> None:
    """The caller holds the change lock of a hidden league, so a change that waits is refused."""
    has_more = True
    with suppress(StoreFault):  # the outbox comes back to it
        while has_more:
            async with core.store.write() as db:
                has_more = await archives.delete_some(db, league_id, BATCH)
    with suppress(NoSuchLeague):  # looking for it drops its cached snapshot
        await core.snapshot(league_id)
