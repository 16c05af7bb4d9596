"""Forgets a fixture's thread once it is deleted, so that no message links to it."""

from bot.league.base.services import Services
from bot.store import meetings


async def forget_thread(services: Services, thread_id: int) -> None:
    async with services.store.read() as db:  # most threads are not the bot's
        is_known = await meetings.of_thread(db, thread_id)
    if is_known:
        async with services.store.write() as db:
            await meetings.forget_thread(db, thread_id)
