"""Posting the standings of a competition or a series: once, or as a live message."""

from typing import NamedTuple

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import (
    edition_numbered,
    edition_to_show,
    find_edition,
    is_cancelled,
)
from bot.league.competitions.series import series_meant, series_numbered
from bot.league.posts.scheduling import stop_live_table
from bot.rules.errors import Refusal
from bot.store import outbox, posts

# Each is checked after every change, and takes one of the channel's pins.
MOST_LIVE = 10


class Subject(NamedTuple):
    """The competition or series whose standings are posted."""

    number: int
    is_series: bool = False

    @property
    def key(self) -> str:
        """The text that names it in the database and in buttons."""
        return f"{'series' if self.is_series else 'competition'}-{self.number}"

    @classmethod
    def of(cls, key: str) -> "Subject":
        kind, number = key.split("-")
        return cls(int(number), kind == "series")


class Posted(NamedTuple):
    subject: Subject
    name: str
    is_live: bool
    has_stopped_oldest: bool


def subject_meant(snapshot: Snapshot, typed: str | None) -> Subject:
    """Without a name: the competition that is running, or else the latest that has been played."""
    if series := series_meant(snapshot, typed):
        return Subject(series.id, True)
    if typed or any(state.is_running for state in snapshot.competitions.states.values()):
        fits = (lambda s: not is_cancelled(s)) if typed else (lambda s: s.is_running)
        return Subject(find_edition(snapshot, typed, fits, "to post").edition.id)
    return Subject(edition_to_show(snapshot, None, lambda state: state.is_finished).edition.id)


async def post_standings(
    context: LeagueContext, which: Subject | str | None, live: bool | None
) -> Posted:
    """`live` switches the live message on or off. Without it, the standings are posted once."""
    async with context.ruling("competition post") as change:
        snapshot, league_id = change.snapshot, change.league_id
        subject = which if isinstance(which, Subject) else subject_meant(snapshot, which)
        if subject.is_series:
            name = series_numbered(snapshot, subject.number).name
            change.log(name=name)
        else:
            state = edition_numbered(snapshot, subject.number)
            name = state.edition.name
            if is_cancelled(state) and live is not False:
                raise Refusal(f"{name} was cancelled, so it has no standings.")
            change.log_edition(state.edition)
        was_live = await posts.live_table(change.db, league_id, subject.key) is not None
        if live is None:
            await outbox.put_once(change.db, league_id, "standings", subject.key, change.now)
            await outbox.retry_by(change.db, league_id, change.now)
            return Posted(subject, name, was_live, False)
        change.params["live_table"] = live
        if live:
            return Posted(subject, name, True, await _start(change, subject))
        if not was_live:
            raise Refusal(f"{name} has no live standings. Leave live out to post them once.")
        await stop_live_table(change.db, league_id, subject.key, change.now)
        return Posted(subject, name, False, False)


async def _start(change: Change, subject: Subject) -> bool:
    """Says whether an older one had to stop. A competition's stops before a series'."""
    db, league_id = change.db, change.league_id
    await posts.start_live_table(db, league_id, change.revision, subject.key)
    await posts.mark_live_table_stale(db, league_id, subject.key)
    others = [key for key in await posts.live_tables(db, league_id) if key and key != subject.key]
    if len(others) < MOST_LIVE:
        return False
    oldest = min(others, key=lambda key: Subject.of(key).is_series)
    await stop_live_table(db, league_id, oldest, change.now)
    return True
