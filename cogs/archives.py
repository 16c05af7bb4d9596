"""Brings in a whole league from its JSON export."""

from bot.views.message import Message
from cogs.common import Interaction


def is_archive(data: bytes) -> bool:
    return False


async def offer_archive(interaction: Interaction, data: bytes, league: str | None) -> Message:
    """The interaction is deferred. The server need not have a league yet."""
    raise NotImplementedError
