"""Someone in a server, as far as leagues need to know them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Member:
    user_id: int
    name: str
    is_bot: bool = False
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False


# The bot, when it acts by itself. It is no organizer and no player.
THE_BOT = Member(0, "leaguebot", is_bot=True)
