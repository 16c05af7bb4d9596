"""Keeps a server's open previews within the host's cap."""

from bot.league.base.services import Services
from bot.store import outbox, usage


async def drop_oldest_previews(services: Services, guild_id: int) -> None:
    """Drops the oldest rather than refuse the newest: a dismissed preview can't be cancelled."""
    if not services.caps.previews:
        return
    async with services.store.write() as db:
        hidden = await usage.drop_previews(db, guild_id, keep=services.caps.previews)
        for league_id in hidden:
            await outbox.put(db, league_id, "purge", None, services.now())
    for league_id in hidden:
        services.wake(league_id)
