"""Asks organizers to approve a member's claim to a player."""

from bot.delivery.errand import Errand


async def ask_organizers(errand: Errand) -> None:
    raise NotImplementedError
