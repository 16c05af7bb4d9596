"""Someone acting on a league."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace

from bot.league.announcements import announce
from bot.league.change import Change, transaction
from bot.league.choosing import channel_mates
from bot.league.competitions.runs import lock_due_seeds
from bot.league.core import Core
from bot.league.loading import NoSuchLeague
from bot.league.member import THE_BOT, Member
from bot.league.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.store import drafts, leagues
from bot.store.leagues import League


class NeedsConsent(Refusal):
    """Nothing is stored until the member has said yes to this question."""

    def __init__(self, call: "Call", question: str) -> None:
        super().__init__(question)
        self.call = call


@dataclass(frozen=True)
class Call:
    core: Core
    league: League
    actor: Member
    # For a command that is run again after a question: when it was typed, and a "yes".
    typed_at: int | None = None
    is_sure: bool = False

    @classmethod
    async def on(cls, core: Core, league_id: int, actor: Member = THE_BOT) -> "Call":
        async with core.store.read() as db:
            league = await leagues.get(db, league_id)
        if league is None:
            raise NoSuchLeague
        return cls(core, league, actor)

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
        return await self.core.snapshot(self.league.id)

    async def elsewhere(self, has_some: Callable[["Call"], Awaitable[object]]) -> list[str]:
        """The channel's other leagues in which the same question has an answer."""
        names = []
        for league in await channel_mates(self.core, self.league):
            with suppress(Refusal):  # such as for an organizer of this league only
                if await has_some(replace(self, league=league)):
                    names.append(league.name)
        return names

    async def save_draft(self, kind: str, payload: object) -> int:
        async with self.core.store.write() as db:
            user_id, now = self.actor.user_id, self.core.now()
            return await drafts.add(db, self.league.id, user_id, kind, now, payload)

    @asynccontextmanager
    async def change(
        self, action: str, reason: str | None = None, *, silent: bool = False
    ) -> AsyncIterator[Change]:
        """One transaction, with its audit line and its follow-up. Raising undoes all of it.

        What a `silent` change does to holders, Alphas and boosters is not announced.
        """
        core = self.core
        async with core.change_locks[self.league.id]:
            # Seeds that are due lock first, so that nothing done after their time can reach them.
            snapshot = await lock_due_seeds(core, await self.snapshot())
            if silent or snapshot.league.is_silent:
                # Settle what came before, so that silence covers one change and no other.
                await announce(core, snapshot)
            async with transaction(core, snapshot, self.actor, action, reason, silent) as change:
                yield change

    @asynccontextmanager
    async def ruling(
        self, action: str, reason: str | None = None, *, silent: bool = False
    ) -> AsyncIterator[Change]:
        """A change that only an organizer may make."""
        self.require_organizer()
        async with self.change(action, reason, silent=silent) as change:
            yield change
