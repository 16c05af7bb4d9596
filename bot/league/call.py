"""Someone acting on a league, and the transaction in which they change it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from bot.league.announcements import announce
from bot.league.core import Core
from bot.league.loading import NoSuchLeague
from bot.league.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.store import audit, drafts, leagues, outbox
from bot.store.leagues import League
from bot.store.sql import Db


@dataclass(frozen=True)
class Member:
    user_id: int
    name: str
    is_bot: bool = False
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False


# The bot, when it acts by itself. It is no organizer and no player.
THE_BOT = Member(0, "leaguebot", is_bot=True)


@dataclass
class Change:
    db: Db
    snapshot: Snapshot  # the league before this change
    actor: Member
    now: int
    revision: int
    # For the audit line. Write players with `tag`, so that renaming them reaches the log.
    detail: str = ""

    @property
    def league_id(self) -> int:
        return self.snapshot.league.id

    async def send(self, kind: str, subject: object = None) -> None:
        await outbox.put(self.db, self.league_id, kind, subject, self.now)

    async def take_draft(self, kind: str, draft_id: int) -> Any:
        return await drafts.take(self.db, draft_id, self.league_id, self.actor.user_id, kind)

    async def changed_many_results(self) -> None:
        """Call this after changing results without raising each one's revision."""
        await leagues.update(self.db, self.league_id, reload_revision=self.revision)


def tag(player: int) -> str:
    return f"<player:{player}>"


@dataclass(frozen=True)
class Call:
    core: Core
    league: League
    actor: Member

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

    async def snapshot(self) -> Snapshot:
        return await self.core.snapshot(self.league.id)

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
        core, league_id = self.core, self.league.id
        async with core.change_locks[league_id]:
            snapshot = await self.snapshot()
            if silent or snapshot.league.is_silent:
                # Settle what came before, so that silence covers one change and no other.
                await announce(core, snapshot)
            async with core.write(league_id) as db:
                change = Change(db, snapshot, self.actor, core.now(), snapshot.league.revision + 1)
                yield change
                user_id = self.actor.user_id or None
                line = audit.Line(
                    change.revision, change.now, user_id, action, change.detail, reason
                )
                await audit.add(db, league_id, line)
                await leagues.update(db, league_id, revision=change.revision, is_silent=silent)
                await change.send("follow-up")

    @asynccontextmanager
    async def ruling(
        self, action: str, reason: str | None = None, *, silent: bool = False
    ) -> AsyncIterator[Change]:
        """A change that only an organizer may make."""
        self.require_organizer()
        async with self.change(action, reason, silent=silent) as change:
            yield change
