"""Leagues made by any run of commands come back the same from their exports."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.exports.reading import read_archive
from bot.files.options import ReadOptions
from bot.files.presets import PRESETS
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.boosters import deliveries
from bot.league.competitions import recording
from bot.league.exports import exporting, moving_in
from bot.league.players import linking, naming, removal
from bot.league.players.set_ratings import set_ratings
from bot.league.posts.follow_up import before_change
from bot.league.results import reports, rulings
from bot.league.results.entries import Entry, two_sides
from bot.league.setup import configuration
from bot.league.tables.building import build_table
from bot.rules.errors import Refusal
from bot.store.database import Store
from tests.files.rows import read_duels

pytestmark = pytest.mark.usefixtures("without_threads")

BOSS = Member(2**62 + 1, "Boss", manages_server=True)
NAMES = ["=1+1", "007", "大名", 'a"b']
SAMPLE = (Path(__file__).parents[1] / "files" / "export-version-1.json").read_bytes()

KINDS = ["win"] * 8 + ["draw", "void", "rating", "deliver", "title", "report", "merge", "remove"]
steps = st.lists(
    st.tuples(st.sampled_from(KINDS), st.permutations(NAMES), st.integers(1, 6)),
    min_size=12,
    max_size=25,
)


@asynccontextmanager
async def fresh_core():
    now = [datetime(2026, 3, 1, 12, tzinfo=UTC)]
    with TemporaryDirectory() as folder:
        store = Store(Path(folder) / "league.db")
        await store.open()
        try:
            yield Services(store, lambda: now[0], before_change), now
        finally:
            await store.close()


async def take_step(context, kind, names, number):
    first, second, *_ = names
    ids = {player.name: player.id for player in (await context.snapshot()).players.values()}
    if kind in ("win", "draw"):
        sides = two_sides([first], [second], 1 if kind == "win" else 0.5)
        entry = Entry(sides, "3-1", f"{number}h ago") if kind == "win" else Entry(sides)
        await rulings.add(context, entry)
    elif kind == "void":
        await rulings.void(context, number, "wrong")
    elif kind == "rating":
        await set_ratings(context, [(first, 1000 + number * 100 / 3)], None)
    elif kind == "deliver":
        await deliveries.deliver(context, first, 1)
    elif kind == "title":
        await recording.record(context, "csl-open", f"2025-0{number}-01", "大名, =1+1", None, {})
    elif kind == "report":
        sides = two_sides([context.actor], [Member(number, f"Member {number}")], 1)
        await reports.report(context, Entry(sides))
    elif kind == "merge":
        shown = await linking.preview(context, ids.get(first, 0), ids.get(second, 0))
        await linking.confirm(context, shown.draft_id)
    else:
        await removal.set_removed(context, ids.get(first, 0), True, None)


async def played(services, now, preset, steps):
    new = configuration.NewLeague(1, 10, "League", preset, "Europe/London")
    context = await configuration.create(services, BOSS, new)
    await naming.add(context, NAMES)
    for step in steps:
        now[0] += timedelta(hours=7)
        with suppress(Refusal):
            await take_step(context, *step)
    return context


async def moved(services, data):
    shown = await moving_in.preview(services, BOSS, moving_in.Place(2, 20), data, None)
    league_id = shown.table.snapshot.league.id
    await moving_in.confirm(services, BOSS, 2, league_id, shown.draft_id)
    return await LeagueContext.on(services, league_id, BOSS)


async def standings(context):
    snapshot = await context.snapshot()
    files = exporting.spreadsheets(snapshot, {}, context.services.now(), "csv").files
    rows = build_table(snapshot, context.services.now()).rows
    exact = {
        "results": list(files.values())[1],
        "table": [
            (r.rank, snapshot.name(r.player), r.record, r.ranked and r.ranked[2:]) for r in rows
        ],
        "holders": {title: snapshot.name(p) for title, p in snapshot.competitions.holders.items()},
        "players": [(*p[1:], *deliveries.packs_of(snapshot, p.id, 1)[1:]) for p in by_id(snapshot)],
    }
    return exact, [row.rating for row in rows]


def by_id(snapshot):
    return sorted(snapshot.players.values())


@pytest.mark.parametrize("preset", PRESETS)
@settings(max_examples=4)
@given(steps)
def test_a_league_is_the_same_after_moving(preset, steps):
    async def check():
        async with fresh_core() as (services, now):
            context = await played(services, now, preset, steps)
            (data,) = (await exporting.export(context, "json")).files.values()
            copy = await moved(services, data)
            (exact, ratings), (copied, copied_ratings) = (
                await standings(context),
                await standings(copy),
            )
            assert copied == exact
            assert copied_ratings == pytest.approx(ratings, abs=0.01 if preset == "event" else 0)
            (again,) = (await exporting.export(copy, "json")).files.values()
            states = [[r["state"] for r in json.loads(each)["results"]] for each in (data, again)]
            assert states[0] == states[1]

    asyncio.run(check())


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@settings(max_examples=5)
@given(steps)
def test_results_are_the_same_after_a_spreadsheet(kind, steps):
    async def check():
        async with fresh_core() as (services, now):
            context = await played(services, now, "elo", steps)
            *_, data = (await exporting.export(context, kind)).files.values()
            snapshot = await context.snapshot()
            assert [row[1:6] for row in read_duels(data, ReadOptions()).rows] == [
                (g.played_at, *map(snapshot.name, g.players), *g.duel[2:]) for g in snapshot.games
            ]

    asyncio.run(check())


@pytest.mark.parametrize("version", [1, 2])
async def test_nothing_is_lost_on_the_way_in_and_out(version):
    sample = (Path(__file__).parents[1] / "files" / f"export-version-{version}.json").read_bytes()
    async with fresh_core() as (services, _):
        (data,) = (await exporting.export(await moved(services, sample), "json")).files.values()
    before, after = read_archive(sample), read_archive(data)
    assert after.log.pop().action == "league import"
    after.exported_at, after.version = before.exported_at, before.version
    assert after == before


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from places(child, (*path, key))


ODD_VALUES = [
    None,
    0,
    1,
    2,
    3,
    -1,
    2**70,
    0.5,
    1e308,
    "",
    "x",
    "\ud800",
    "started",
    [],
    [1],
    {},
    True,
]


@settings(max_examples=60)
@given(st.sampled_from(list(places(json.loads(SAMPLE)))), st.sampled_from(ODD_VALUES))
def test_an_export_with_any_value_changed_gives_a_league_or_a_refusal_and_no_rows(path, value):
    parent = document = json.loads(SAMPLE)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value

    async def check():
        async with fresh_core() as (services, _):
            try:
                context = await moved(services, json.dumps(document).encode())
            except Refusal:
                async with services.store.read() as db:
                    assert not await db.execute_fetchall("SELECT * FROM leagues")
            else:
                assert (await exporting.export(context, "csv")).files

    asyncio.run(check())
