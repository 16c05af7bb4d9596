"""The league, the member who acts on it, and the services that a use case needs."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.league.base.change import Change, transaction
from bot.league.base.choosing import channel_mates
from bot.league.base.loading import NoSuchLeague
from bot.league.base.member import THE_BOT, Member
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.store import drafts, leagues
from bot.store.database import Store
from bot.store.leagues import League


class NeedsConsent(Refusal):
    """Stops a command to ask a question. It is run again if the member says yes."""

    def __init__(self, context: "LeagueContext", question: str) -> None:
        super().__init__(question)
        self.context = context


@dataclass(frozen=True)
class LeagueContext:
    services: Services
    league: League
    actor: Member
    # For a command that is run again after a question: when it was typed, and a "yes".
    typed_at: int | None = None
    is_sure: bool = False

    @classmethod
    async def on(
        cls, services: Services, league_id: int, actor: Member = THE_BOT
    ) -> "LeagueContext":
        async with services.store.read() as db:
            league = await leagues.get(db, league_id)
        if league is None:
            raise NoSuchLeague
        return cls(services, league, actor)

    @property
    def store(self) -> Store:
        return self.services.store

    def now(self) -> int:
        return self.services.now()

    @property
    def is_organizer(self) -> bool:
        return self.actor.manages_server or self.league.organizer_role_id in self.actor.role_ids

    def require_organizer(self) -> None:
        if not self.is_organizer:
            raise Refusal(
                "Only organizers can do that: members with Manage Server or the league's "
                "organizer role."
            )

    def require_consent(self, question: str) -> None:
        if not self.is_sure:
            raise NeedsConsent(self, question)

    async def snapshot(self) -> Snapshot:
        return await self.services.snapshot(self.league.id)

    async def elsewhere(
        self, has_some: Callable[["LeagueContext"], Awaitable[object]]
    ) -> list[str]:
        """The names of the channel's other leagues for which `has_some` finds something."""
        names = []
        for league in await channel_mates(self.services, self.league):
            with suppress(Refusal):  # such as for an organizer of this league only
                if await has_some(replace(self, league=league)):
                    names.append(league.name)
        return names

    async def save_draft(self, kind: str, payload: object) -> int:
        async with self.store.write() as db:
            user_id = self.actor.user_id
            return await drafts.add(db, self.league.id, user_id, kind, self.now(), payload)

    async def take_draft(self, kind: str, draft_id: int) -> Any:
        async with self.store.write() as db:
            return await drafts.take(db, draft_id, self.league.id, self.actor.user_id, kind)

    @asynccontextmanager
    async def change(
        self, action: str, reason: str | None = None, *, silent: bool = False
    ) -> AsyncIterator[Change]:
        """One transaction, with its audit line and its follow-up. Raising undoes all of it.

        What a `silent` change does to holders, Alphas and boosters is not announced.
        """
        async with (
            self.locked(silent=silent) as snapshot,
            transaction(self.services, snapshot, self.actor, action, reason, silent) as change,
        ):
            yield change

    @asynccontextmanager
    async def locked(self, *, silent: bool = False) -> AsyncIterator[Snapshot]:
        """Holds the league's lock but not the writer, for slow work before a transaction."""
        async with self.services.change_locks[self.league.id]:
            yield await self.services.before_change(self.services, await self.snapshot(), silent)

    @asynccontextmanager
    async def ruling(
        self, action: str, reason: str | None = None, *, silent: bool = False
    ) -> AsyncIterator[Change]:
        """A change that only an organizer may make."""
        self.require_organizer()
        async with self.change(action, reason, silent=silent) as change:
            yield change
