"""A league as files, each small enough for Discord."""

import gzip
import lzma
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from anyascii import anyascii

from bot.files.exports.records import SECTIONS, Schedule, Settings, stored_fields
from bot.files.exports.writing import write_archive
from bot.files.options import MIB
from bot.files.tables import Value, write_csv, write_xlsx
from bot.league.base.context import LeagueContext
from bot.league.base.loading import NoSuchLeague
from bot.league.base.read_only import run_on_snapshot, run_on_store
from bot.league.base.snapshot import Snapshot
from bot.league.boosters.deliveries import packs_of
from bot.league.exports.moving_in import read_export
from bot.league.exports.result_sheets import ResultSheet
from bot.league.log.wording import detail
from bot.league.tables.building import build_table, merit_totals
from bot.rules.calendar import local
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.merit import merit_year
from bot.store import editions, exports, leagues, posts, results, statements
from bot.store.database import Store

Format = Literal["csv", "xlsx", "json"]

# What Discord takes, and what /league import takes back.
MOST_BYTES = 10 * MIB
MOST_ROWS = 200_000

_TIGHT = {"id": lzma.FILTER_LZMA2, "preset": 2, "mode": lzma.MODE_NORMAL, "nice_len": 128, "pb": 0}
# The quickest first. Only the last packs 200,000 reports and their log into one file.
_PACKINGS: list[tuple[str, Callable[[bytes], bytes]]] = [
    ("", bytes),
    (".gz", lambda data: gzip.compress(data, 6, mtime=0)),
    (".xz", lambda data: lzma.compress(data, preset=2)),
    (".xz", lambda data: lzma.compress(data, filters=[_TIGHT])),
]


class Export(NamedTuple):
    format: Format
    revision: int
    results: int
    files: dict[str, bytes]
    fault: str | None = None  # why /league import would refuse it, where that was checked
    season: int | None = None  # that of the standings, in a league that has had several
    has_all_seasons: bool = True
    subject: str | None = None  # the name of the competition or series, if it is not the league


async def export(context: LeagueContext, kind: Format, season: int | None = None) -> Export:
    context.require_organizer()
    if kind == "json":
        if season is not None:
            raise Refusal("The JSON export holds every season. Leave season out, or choose CSV.")
        return await run_on_store(context, partial(_whole_league, context.league.id, context.now()))
    return await run_on_snapshot(context, partial(_sheets, context.now(), kind, season))


async def checked_export(context: LeagueContext) -> Export:
    """The whole league, read back as /league import would read it."""
    made = await export(context, "json")
    data, *further_parts = made.files.values()
    if further_parts:
        return made._replace(fault="It is too large for one file")
    try:
        await read_export(data)
    except Refusal as refusal:
        return made._replace(fault=str(refusal).partition(" Nothing was")[0].rstrip("."))
    return made


def spreadsheets(
    snapshot: Snapshot, notes: dict[int, str], now: int, kind: Format, season: int | None = None
) -> Export:
    """Without a season: the latest one's standings, and the results of all."""
    standings = _standings(snapshot, now, season)
    stem = file_stem(snapshot.league.name, now, snapshot.zone)
    games = snapshot.games if season is None else snapshot.by_season[season].ratings.games
    sheet, shown = ResultSheet(snapshot, games, notes), None
    if len(snapshot.by_season) > 1:
        shown = snapshot.season_number(season)
        standings = [*standings[0], "season"], [[*row, shown] for row in standings[1]]

    def write(some: Sequence[Game]) -> bytes:
        if kind == "csv":
            return write_csv(sheet.header, sheet.rows(some))
        return write_xlsx({"Standings": standings, "Results": (sheet.header, sheet.rows(some))})

    if kind == "csv":
        files = {f"{stem}-standings.csv": write_csv(*standings)}
        stem += "-results"
    else:
        files = {}
    parts = _in_parts(games, sheet, write)
    for number, data in enumerate(parts, 1):
        files[f"{stem}-{number}.{kind}" if parts[1:] else f"{stem}.{kind}"] = data
    return Export(kind, snapshot.league.revision, len(games), files, None, shown, season is None)


async def _sheets(
    now: int, kind: Format, season: int | None, store: Store, snapshot: Snapshot
) -> Export:
    async with store.read() as db:
        notes = await results.notes(db, snapshot.league.id)
        for number, said in (await statements.notes(db, snapshot.league.id)).items():
            notes[number] = f"{notes.get(number, '')} (In a dispute, {said})".lstrip()
    return spreadsheets(snapshot, notes, now, kind, season)


async def _whole_league(league_id: int, now: int, store: Store) -> Export:
    async with store.read() as db:
        league = await leagues.get(db, league_id)
        if league is None or league.guild_id == exports.HIDDEN:
            raise NoSuchLeague
        when, live = await posts.schedule(db, league.id), await posts.live_tables(db, league.id)
        held = await editions.of_league(db, league.id)
        rows = {
            name: await exports.read(db, league.id, name, stored_fields(record))
            for name, record in SECTIONS.items()
        }
    posting = {"has_live_table": posts.LEAGUE in live, "live_standings": tuple(filter(None, live))}
    settings = Settings._make(
        posting[field] if field in posting else getattr(league, field) for field in Settings._fields
    )
    schedule = Schedule(when.every, f"{when.at:%H:%M}", when.day) if when else None
    detail_of = partial(detail, name_of="<player:{}>".format, zone=league.zone)
    data = write_archive(now, settings, schedule, held.values(), rows, detail_of)
    files = _packed(f"{file_stem(league.name, now, league.zone)}.json", data)
    return Export("json", league.revision, len(rows["results"]), files)


def _packed(name: str, data: bytes) -> dict[str, bytes]:
    for suffix, pack in _PACKINGS:
        packed = pack(data)
        if len(packed) <= MOST_BYTES:
            return {name + suffix: packed}
    starts = enumerate(range(0, len(packed), MOST_BYTES), 1)
    return {f"{name}{suffix}.{n:03}": packed[at : at + MOST_BYTES] for n, at in starts}


def _in_parts(
    games: Sequence[Game], sheet: ResultSheet, write: Callable[[Sequence[Game]], bytes]
) -> list[bytes]:
    if sheet.length(games) <= MOST_ROWS or len(games) < 2:
        data = write(games)
        if len(data) <= MOST_BYTES or len(games) < 2:
            return [data]
    half = len(games) // 2
    return _in_parts(games[:half], sheet, write) + _in_parts(games[half:], sheet, write)


def _standings(
    snapshot: Snapshot, now: int, season: int | None
) -> tuple[list[str], list[list[Value]]]:
    table = build_table(snapshot, now, season=season)
    rules = table.standings.rules
    header = ["rank", "player", "rating", "played", "wins", "draws", "losses"]
    header += ["points", "potential", "titles"] if rules.points else []
    header += ["points", "score_for", "score_against"] if rules.scoring else []
    header += ["merit"] if rules.merit else []
    header += ["boosters", "delivered"] if rules.boosters else []
    header += ["deviation"] if rules.rating.has_deviation else []
    merit = (
        merit_totals(snapshot, merit_year(rules.merit, table.at, snapshot.zone))
        if rules.merit
        else {}
    )
    rows = []
    for row in table.rows:
        record, packs = row.record, packs_of(snapshot, row.player, table.season)
        cells: list[Value] = [row.rank, snapshot.name(row.player), row.rating]
        cells += [record.played, record.wins, record.draws, record.losses]
        if ranked := row.ranked:
            titles = ", ".join(title.name for title in ranked.titles)
            cells += [float(ranked.points), float(ranked.potential), titles]
        if scored := row.scored:
            cells += [float(scored.points), scored.score_for, scored.score_against]
        cells += [float(merit.get(row.player, 0))] if rules.merit else []
        cells += [packs.available, packs.delivered] if rules.boosters else []
        cells += [table.deviation(row.player)] if rules.rating.has_deviation else []
        rows.append(cells)
    return header, rows


def file_stem(name: str, now: int, zone: ZoneInfo) -> str:
    words = re.findall("[a-z0-9]+", anyascii(name).lower())
    return f"{'-'.join(words)[:40] or 'league'}-{local(now, zone):%Y-%m-%d}"
