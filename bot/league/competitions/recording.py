"""Editions from before the bot."""

from bot.files.names import name_key
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.times import parse_played
from bot.league.base.timestamps import timestamp
from bot.league.competitions.finding import find_title
from bot.league.competitions.integrity import save_edition
from bot.league.competitions.lists import ListReader, Mentioned
from bot.league.competitions.naming import new_edition
from bot.league.competitions.starting import require_past
from bot.rules.calendar import local
from bot.rules.competitions import entries
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.holders import Competitions
from bot.rules.errors import Refusal


async def record(
    context: LeagueContext,
    title: str,
    ended: str,
    placings: str,
    name: str | None,
    mentioned: Mentioned,
) -> int:
    """Recording an edition again corrects it; it would otherwise pay twice."""
    async with context.ruling("competition record", silent=True) as change:
        snapshot = change.snapshot
        at = require_past(parse_played(ended, change.now, snapshot.zone), change.now)
        edition = _new_record(snapshot, find_title(snapshot, title), name, at)
        running = snapshot.competitions.running(edition.title or "")
        if running and (started := running.edition.started_at or 0) <= at:
            raise Refusal(
                f"{running.edition.name} has been running since {timestamp(started)}, so "
                "a past edition must have ended before that."
            )
        placed = await ListReader(snapshot, mentioned, change).placings(placings)
        edition = entries.record(edition, at, placed)
        await save_edition(change, edition.changed(entered_at=change.now))
        change.log_edition(
            edition,
            players=[each.player for each in edition.placings],
            places=[each.place for each in edition.placings],
        )
        return edition.id


def _new_record(snapshot: Snapshot, title: Title, name: str | None, at: int) -> Edition:
    """A new edition. It replaces the title's record with this name or last day, if any."""
    editions, zone = snapshot.facts.editions.values(), snapshot.zone
    records = [each for each in editions if each.title == title.key and each.placings]
    same = [each for each in records if name_key(each.name) == name_key(name or "")]
    same += [e for e in records if local(e.ended_at or 0, zone).date() == local(at, zone).date()]
    if not same:
        return new_edition(snapshot, snapshot.competitions, title, name, at)
    others = Competitions((each for each in editions if each.id != same[0].id), ())
    return new_edition(snapshot, others, title, name or same[0].name, at).changed(id=same[0].id)
