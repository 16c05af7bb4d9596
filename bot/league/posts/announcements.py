"""Announces differences: what is true now against what the bot last said."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.league.base.change import Change
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.news import competition_subjects
from bot.league.tables.points import points_rows
from bot.store import leagues, outbox, posts, results
from bot.store.results import OPEN, Result, State

# A kind and a key, such as ("boosters", "1:42").
Subject = tuple[str, str]


class Announcement(NamedTuple):
    """The subject of an outbox row. Values are JSON, and hold ids rather than names."""

    kind: str
    key: str
    old: Any
    new: Any
    revision: int


async def tell(change: Change, kind: str, key: object, value: object) -> None:
    """Announces an action. `announce`, in contrast, finds changes by comparing values."""
    await change.send("announcement", Announcement(kind, str(key), None, value, change.revision))


async def announce(services: Services, snapshot: Snapshot) -> None:
    """Queues news of each value that differs from the last announced. Needs the change lock."""
    league_id, now = snapshot.league.id, services.now()
    async with services.store.read() as db:
        league = await leagues.get(db, league_id)
        said = await posts.announced(db, league_id)
        reports = await results.unconfirmed(db, league_id, *OPEN)
    is_silent = bool(league and league.is_silent)
    current = await compute(lambda: dict(_subjects(snapshot, now, reports, said)))
    # Zero and empty count as never announced.
    changed = {s: value for s, value in current.items() if (value or None) != (said.get(s) or None)}
    if not changed and not is_silent:
        return
    async with services.write(league_id) as db:
        await posts.set_announced(db, league_id, changed)
        for kind, key in list(changed):
            if kind == "call":  # an edit, not news, so silence doesn't cover it
                del changed[kind, key]
                if said.get((kind, key)):
                    await outbox.put(db, league_id, "call-for-entries", int(key), now)
        if is_silent:
            await leagues.update(db, league_id, is_silent=False)
            return
        for subject, value in changed.items():
            news = Announcement(*subject, said.get(subject), value, snapshot.league.revision)
            await outbox.put(db, league_id, "announcement", news, now)


def _subjects(
    snapshot: Snapshot, now: int, reports: list[Result], said: dict[Subject, Any]
) -> Iterator[tuple[Subject, Any]]:
    standings, season = snapshot.standings, snapshot.season.number
    if standings.rules.alpha:
        yield ("alpha", f"{season}"), standings.alphas
    if standings.rules.boosters:
        for player in snapshot.players:
            yield ("boosters", f"{season}:{player}"), standings.boosters(player)
    yield from competition_subjects(snapshot, now)
    ended = "ended", f"{season}"
    if standings.dates.ends is None or now < standings.dates.ends:
        yield ended, None
        return
    if reports and not said.get(ended):
        yield ("last-reports", f"{season}"), standings.dates.ends
    if said.get(ended) or all(each.state is State.EXPIRED for each in reports):
        ranks = standings.ranks(standings.dates.ends)
        if standings.rules.scoring:
            ranks = {r.player: r.rank for r in points_rows(snapshot, season, standings.dates.ends)}
        leaders = [player for player, rank in ranks.items() if rank == 1]
        yield ended, {"leaders": leaders, "alphas": standings.alphas}
