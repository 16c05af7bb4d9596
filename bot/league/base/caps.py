"""What the host lets each server store. A server that is over a cap keeps what it has."""

from typing import NamedTuple

from bot.rules.errors import Refusal
from bot.store import leagues, usage
from bot.store.sql import Db

_ADVICE = "An organizer can delete an old league, or ask whoever hosts the bot for more."


class Caps(NamedTuple):
    """The most that one server may store. 0 is no cap."""

    leagues: int = 0
    results: int = 0
    previews: int = 0

    async def require_room_for_league(self, db: Db, guild_id: int) -> None:
        if self.leagues and len(await leagues.in_guild(db, guild_id)) >= self.leagues:
            raise Refusal(
                f"This server has reached its limit of leagues: {self.leagues:,}. {_ADVICE}"
            )

    async def require_room_for_results(self, db: Db, guild_id: int, more: int = 0) -> None:
        """Refuses if the stored results and `more` new ones would pass the cap."""
        held = await leagues.in_guild(db, guild_id) if self.results else []
        # Each result has a match number, so far below the cap nothing needs counting.
        if not self.results or sum(each.last_result for each in held) + more <= self.results:
            return
        total = more + sum([await usage.results_of(db, each.id) for each in held])
        if total > self.results:
            raise Refusal(
                f"That would make {total:,} results in this server, and its limit is "
                f"{self.results:,}, so nothing was saved. {_ADVICE}"
            )
