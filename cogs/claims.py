"""A member says which of the players without an account they are."""

from bot.league.call import Call
from bot.views.message import Message


async def with_claim_offer(call: Call, message: Message) -> Message:
    """Takes the answer to a /report that was stored."""
    return message
