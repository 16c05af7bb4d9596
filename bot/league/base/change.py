"""The transaction in which a league changes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, Unpack

from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.rules.audit import Params, game_params
from bot.rules.competitions.edition import Edition
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store import audit, drafts, leagues, outbox
from bot.store.sql import Db


class ClockBehind(Refusal):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(
            f"My clock is behind the start of season {snapshot.season.number}, so this would "
            "count for a closed season. Tell whoever hosts me. If the clock is right now, an "
            "organizer can use /league season with reopen:True, and close it again."
        )


@dataclass
class Change:
    """An open transaction on a league, and the audit line that it will write."""

    db: Db
    snapshot: Snapshot  # the league before this change
    actor: Member
    now: int
    revision: int
    params: Params = field(default_factory=Params)  # for the audit line, as is the reason
    reason: str | None = None

    @property
    def league_id(self) -> int:
        return self.snapshot.league.id

    def log(self, **params: Unpack[Params]) -> None:
        """Sets the audit line's parameters, in place of any so far."""
        self.params = params

    def log_game(self, *versions: Game) -> None:
        self.log(**game_params(*versions))

    def log_edition(self, about: Edition, **params: Unpack[Params]) -> None:
        self.log(**Params(edition=about.id, name=about.name) | params)

    async def send(self, kind: str, subject: object = None) -> None:
        """Puts a job in the outbox."""
        await outbox.put(self.db, self.league_id, kind, subject, self.now)

    async def take_draft(self, kind: str, draft_id: int) -> Any:
        return await drafts.take(self.db, draft_id, self.league_id, self.actor.user_id, kind)

    async def changed_many_results(self) -> None:
        """Call this after changing results without raising each one's revision."""
        await leagues.update(self.db, self.league_id, reload_revision=self.revision)


@asynccontextmanager
async def transaction(
    services: Services,
    snapshot: Snapshot,
    actor: Member,
    action: str,
    reason: str | None = None,
    silent: bool = False,
) -> AsyncIterator[Change]:
    """The caller holds the league's change lock, as `LeagueContext.change` does."""
    league_id = snapshot.league.id
    async with services.write(league_id) as db:
        change = Change(
            db, snapshot, actor, services.now(), snapshot.league.revision + 1, reason=reason
        )
        yield change
        if change.now < snapshot.season.opens[0] and await _adds_results(change):
            raise ClockBehind(snapshot)
        if services.caps.results and await _adds_results(change):
            await services.caps.require_room_for_results(db, snapshot.league.guild_id)
        user_id = actor.user_id or None
        line = audit.AuditLine(
            change.revision, change.now, user_id, action, change.params, change.reason
        )
        await audit.add(db, league_id, line)
        await leagues.update(db, league_id, revision=change.revision, is_silent=silent)
        await change.send("follow-up")


async def _adds_results(change: Change) -> bool:
    league = await leagues.get(change.db, change.league_id)
    return league is not None and league.last_result > change.snapshot.league.last_result
