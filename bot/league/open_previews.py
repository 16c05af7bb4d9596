"""Keeps a server's open previews within the host's cap."""

from bot.league.core import Core
from bot.store import outbox, usage


async def drop_oldest_previews(core: Core, guild_id: int) -> None:
    """Refusing the newest would not do: a preview that was dismissed can't be cancelled."""
    if not core.caps.previews:
        return
    async with core.store.write() as db:
        hidden = await usage.drop_previews(db, guild_id, keep=core.caps.previews)
        for league_id in hidden:
            await outbox.put(db, league_id, "purge", None, core.now())
    for league_id in hidden:
        core.wake(league_id)
