"""Writes the sample database of a new schema version: python -m tests.store.sample"""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.league.base.services import Services
from bot.league.posts.follow_up import before_change
from bot.league.tables.building import build_table
from bot.store.database import Store
from bot.store.file import MIGRATIONS
from tests.server import labels, running

FOLDER = Path(__file__).parent / "versions"
SEEN_AT = datetime(2026, 1, 10, tzinfo=UTC)
PROOF = "score.png", b"\x89PNG\r\n\x1a\n"
SHEET = "old.csv", b"date,winner,loser\n2025-03-01,Eve,Fay\n2025-03-02,Fay,Gus\n"


async def figures(database):
    """What each league's users would see, opened as the bot opens it."""
    services = Services(Store(database), lambda: SEEN_AT, before_change)
    await services.store.open()
    try:
        async with services.store.read() as db:
            league_ids = await db.execute_fetchall("SELECT id FROM leagues")
        snapshots = [await services.snapshot(league_id) for (league_id,) in league_ids]
    finally:
        await services.store.close()
    return {each.league.name: list(_lines(each, services.now())) for each in snapshots}


def _lines(snapshot, now):
    for season, standings in snapshot.by_season.items():
        for by in build_table(snapshot, now, season=season).orders:
            for row in build_table(snapshot, now, by, season=season).rows:
                record, points = row.record, row.ranked and row.ranked.points
                delivered = snapshot.facts.delivered.get((season, row.player), 0)
                yield (
                    f"season {season} by {by}: {row.rank} {snapshot.name(row.player)} "
                    f"{row.rating:.3f} {record.wins}-{record.draws}-{record.losses} "
                    f"merit {row.merit and float(row.merit)} points {points} "
                    f"boosters {delivered}/{standings.boosters(row.player)}"
                )
    for title, holder in snapshot.competitions.holders.items():
        yield f"{title}: {snapshot.name(holder)}"


def row_counts(database):
    with closing(sqlite3.connect(database)) as db:
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1")
        return {t: db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for (t,) in [*tables]}


async def _use_everything(server):
    rights = discord.Permissions(manage_guild=True, manage_roles=True)
    boss = server.member("Admin", server.guild.create_role("Admins", permissions=rights))
    gold, crown = map(server.guild.create_role, ("Gold", "Crown"))
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    await server.env.settle()

    async def agree(command, **options):
        question = await server.run(boss, command, **options)
        await server.press(boss, question, labels(question)[0])

    await server.create("elo", "Ladder", timezone="Europe/Berlin")
    await agree("league import", file=SHEET)
    await server.play(ann, bo)
    await server.run(boss, "player rename", player="Gus", name="大名 Gus")
    await server.run(boss, "player rating", player="Eve", rating=1300)
    await agree("player link", player="Eve", member=ann)
    await server.run(boss, "league tiers", role=gold, rank=1)
    await server.run(boss, "player remove", player="Fay")
    await server.wait(hours=1)
    await agree("league season", ratings="soften")
    await server.run(cy, "challenge", opponent=ann)
    await server.play(cy, ann)
    await server.run(cy, "challenge", allow=False)
    await server.run(boss, "league schedule", every="weekly", live=True)
    await server.run(boss, "league post")
    await server.run(boss, "league import", file=("more.csv", b"winner,loser\nFay,Hal\n"))

    await server.create("club", "Club")
    await server.play(ann, bo, score="3-1")
    await server.play(cy, bo, score="3-2")
    await server.run(boss, "result edit", match=1, score="3-0", reason="Typo", league="Club")
    await server.run(boss, "result void", match=2, reason="Never played", league="Club")

    await server.run(ann, "queue open", size="1v1")
    for member in ann, bo, cy:
        await server.run(member, "queue join")

    await server.create("event", "Sealed")
    for _ in range(6):
        await server.enter(ann, bo)
    await server.run(boss, "booster deliver", player="Bo")
    review = await server.run(boss, "league review")
    await server.press(boss, review, next(x for x in labels(review) if "Dismiss" in x))

    await server.run(boss, "competition open", name="Draft", format="knockout", cap=8)
    await server.run(boss, "competition checkin")
    await server.run(ann, "join")

    await server.create("teams", "Teams")
    await server.run(boss, "team create", name="Reds", members=f"{ann.mention} {bo.mention}")
    await server.run(cy, "team create", name="Blues", members=di.mention)
    await server.play(ann, cy)
    await server.run(bo, "team leave")

    await server.create("circuit", "Tour")
    placings = f"{di.mention}, {cy.mention}"
    await server.run(
        boss, "competition record", title="phoenix", ended="2025-12-20", placings=placings
    )
    await server.run(boss, "competition role", title="phoenix", role=crown)
    await server.run(boss, "competition open", title="phoenix")
    seeds = " ".join(member.mention for member in (ann, bo, cy, di))
    await server.run(boss, "competition start", competition="phoenix", seeds=seeds)
    await server.play(ann, di)
    await server.run(bo, "schedule", times="sat 8pm", timezone="Tokyo")
    await server.run(boss, "player deduct", player="Cy", points="1/2", reason="Late")
    await server.report(bo, cy)
    await server.run(di, "dispute", match=1, reason="I won", proof=PROOF, league="Tour")


async def _write(target):
    with TemporaryDirectory() as folder:
        database = Path(folder) / "league.db"
        async with running(database) as server:
            await _use_everything(server)
        expected = {"rows": row_counts(database), "figures": await figures(database)}
        assert all(expected["rows"].values()), f"a table is not in use: {expected['rows']}"
        with closing(sqlite3.connect(database)) as db:
            db.execute("PRAGMA page_size = 512")
            db.execute("VACUUM INTO ?", [str(target)])  # never overwrites
    text = json.dumps(expected, ensure_ascii=False, indent=1)
    target.with_suffix(".json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(_write(FOLDER / f"{len(MIGRATIONS)}.db"))
