"""Meetings, their steps, and the threads and messages that show them."""

import re
from typing import NamedTuple

from bot.rules.challenges import Status
from bot.rules.game import DAY
from bot.rules.meetings import REMINDER_SECONDS, Meeting, Step
from bot.store import outbox, sql
from bot.store.exports import HIDDEN
from bot.store.sql import Db

# A snapshot holds the agreed times from this long before the league's latest change.
DAYS_KEPT_IN_VIEW = 30


class Post(NamedTuple):
    """A meeting's latest message to its players, or to the organizers."""

    kind: str
    channel_id: int
    message_id: int
    step_count: int  # that it shows
    ending: str | None  # that it shows


_STEPS = "FROM meeting_steps s WHERE (s.league_id, s.meeting_id) = (m.league_id, m.id)"
_SELECT = f"""SELECT m.id, subject, a.player_id, b.player_id, agreed_for,
        (SELECT count(*) {_STEPS}), (SELECT max(at) {_STEPS}),
        (SELECT status FROM challenges c WHERE subject GLOB 'challenge-*'
         AND (c.league_id, c.number) = (m.league_id, CAST(substr(subject, 11) AS INTEGER)))
    FROM meetings m
    CROSS JOIN meeting_players a ON (a.league_id, a.meeting_id, a.side) = (m.league_id, m.id, 0)
    CROSS JOIN meeting_players b ON (b.league_id, b.meeting_id, b.side) = (m.league_id, m.id, 1)
    WHERE m.league_id = ?1"""


async def _where(db: Db, league_id: int, condition: str, *values: object) -> list[Meeting]:
    found = await sql.rows(db, f"{_SELECT} AND {condition}", league_id, *values)
    return [
        Meeting(number, subject, (a, b), time, count, changed_at, status and Status(status))
        for number, subject, a, b, time, count, changed_at, status in found
    ]


async def get(db: Db, league_id: int, number: int) -> Meeting | None:
    return next(iter(await _where(db, league_id, "m.id = ?2", number)), None)


async def find(db: Db, league_id: int, subject: str, players: tuple[int, int]) -> Meeting | None:
    """Wherever in its round a fixture stood: a redraw can move the same pair to another table."""
    pattern = re.sub(r"^(fixture-\d+-\d+-\d+)-\d+", r"\1-*", subject)
    condition = """subject GLOB ?2 AND min(a.player_id, b.player_id) = ?3
                   AND max(a.player_id, b.player_id) = ?4
                   AND m.id IN (SELECT meeting_id FROM meeting_players WHERE player_id = ?3)
                   ORDER BY m.id DESC"""
    return next(iter(await _where(db, league_id, condition, pattern, *sorted(players))), None)


async def find_or_add(db: Db, league_id: int, subject: str, players: tuple[int, int]) -> Meeting:
    if found := await find(db, league_id, subject, players):
        return found
    query = "SELECT coalesce(max(id), 0) + 1 FROM meetings WHERE league_id = ?"
    number = await sql.value(db, query, league_id)
    await sql.insert(db, "meetings", league_id=league_id, id=number, subject=subject)
    own = {"league_id": league_id, "meeting_id": number}
    for side, player in enumerate(players):
        await sql.insert(db, "meeting_players", **own, side=side, player_id=player)
    return Meeting(number, subject, players)


async def agreed(db: Db, league_id: int) -> list[Meeting]:
    """The recent and coming meetings that have an agreed time, the earliest first."""
    latest = "SELECT at FROM audit WHERE league_id = ?1 ORDER BY revision DESC LIMIT 1"
    condition = f"agreed_for > ({latest}) - ?2 ORDER BY agreed_for, m.id"
    return await _where(db, league_id, condition, DAYS_KEPT_IN_VIEW * DAY)


async def set_time(db: Db, league_id: int, number: int, time: int | None, now: int) -> None:
    """A time that is less than an hour away gets no reminder."""
    remind_at = time - REMINDER_SECONDS if time and time - REMINDER_SECONDS > now else None
    where: dict[str, object] = {"league_id": league_id, "id": number}
    await sql.update(db, "meetings", where, agreed_for=time, remind_at=remind_at)


async def queue_reminders(db: Db, now: int) -> None:
    query = """UPDATE meetings SET remind_at = NULL WHERE remind_at <= ?
               AND (SELECT guild_id FROM leagues WHERE id = league_id) != ?
               RETURNING league_id, id, agreed_for"""
    for league_id, number, time in await sql.rows(db, query, now, HIDDEN):
        await outbox.put_once(db, league_id, "meeting-reminder", [number, time], now)


async def steps(db: Db, league_id: int, number: int) -> list[Step]:
    query = """SELECT kind, side, at, note, time1, time2, time3 FROM meeting_steps
               WHERE league_id = ? AND meeting_id = ? ORDER BY id"""
    return [
        Step(kind, side, at, tuple(filter(None, times)), note)
        for kind, side, at, note, *times in await sql.rows(db, query, league_id, number)
    ]


async def add_step(db: Db, league_id: int, number: int, step: Step) -> None:
    columns = step._asdict() | {f"time{n}": time for n, time in enumerate(step.times, 1)}
    del columns["times"]
    await sql.insert(db, "meeting_steps", league_id=league_id, meeting_id=number, **columns)


async def post(db: Db, league_id: int, number: int, kind: str) -> Post | None:
    query = f"""SELECT {", ".join(Post._fields)} FROM meeting_posts
                WHERE league_id = ? AND meeting_id = ? AND kind = ?"""
    found = await sql.row(db, query, league_id, number, kind)
    return Post(*found) if found else None


async def save_post(db: Db, league_id: int, number: int, posted: Post) -> None:
    query = "INSERT OR REPLACE INTO meeting_posts VALUES (?, ?, ?, ?, ?, ?, ?)"
    await sql.run(db, query, league_id, number, *posted)


async def on_show(db: Db, league_id: int, now: int) -> list[tuple[Meeting, str, str | None]]:
    """Each post that can go out of date: its meeting, its kind and the ending that it shows."""
    query = """SELECT meeting_id, kind, ending FROM meeting_posts p WHERE league_id = ?1 AND (
        ending IS NULL OR meeting_id IN (
            SELECT id FROM meetings WHERE league_id = ?1 AND agreed_for > ?2))"""
    posts = await sql.rows(db, query, league_id, now)
    if not posts:
        return []
    found = await _where(db, league_id, f"m.id IN (SELECT meeting_id FROM ({query}))", now)
    by_id = {each.id: each for each in found}
    return [(by_id[number], kind, ending) for number, kind, ending in posts if number in by_id]


async def thread(db: Db, league_id: int, number: int) -> int | None:
    query = "SELECT thread_id FROM meetings WHERE league_id = ? AND id = ?"
    found: int | None = await sql.value(db, query, league_id, number)
    return found


async def set_thread(db: Db, league_id: int, number: int, thread_id: int) -> None:
    await sql.update(db, "meetings", {"league_id": league_id, "id": number}, thread_id=thread_id)


async def forget_thread(db: Db, thread_id: int) -> None:
    """0 marks a deleted thread, which is opened again only when there is something to say."""
    await sql.run(db, "UPDATE meetings SET thread_id = 0 WHERE thread_id = ?", thread_id)


async def with_threads(db: Db, league_id: int) -> list[Meeting]:
    return await _where(db, league_id, "thread_id IS NOT NULL")


async def of_thread(db: Db, thread_id: int) -> tuple[int, int] | None:
    """The league and the meeting that a thread was opened for."""
    found = await sql.row(db, "SELECT league_id, id FROM meetings WHERE thread_id = ?", thread_id)
    return (found[0], found[1]) if found else None
