"""Sends a piece of news to the channel that it is for."""

import asyncio

from bot.delivery.errand import Errand
from bot.league.announcements import Announcement
from bot.views.announcements import announcement_message


async def announce(errand: Errand) -> None:
    call, news = errand.call, Announcement(*errand.job.subject)
    snapshot = await call.snapshot()
    message = await asyncio.to_thread(announcement_message, snapshot, news, call.core.now())
    await errand.say(call.league.posts_channel, message)
