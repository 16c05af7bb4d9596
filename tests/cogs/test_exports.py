import csv
import gzip
import io
import json
import lzma
from pathlib import Path

import openpyxl
import pytest

from bot.files.exports.reading import read_archive
from bot.league.exports import deleting, exporting
from bot.league.tables.building import build_table
from bot.store import exports
from tests.server import TICK, labels, words

VERSION_1 = Path(__file__).parents[1] / "files" / "export-version-1.json"
VERSION_2 = VERSION_1.with_name("export-version-2.json")


def files(server, message):
    return {each.filename: server.env.backend.cdn.get(each.url) for each in message.attachments}


async def export(server, kind="json", **options):
    return files(server, await server.run(server.boss, "league export", format=kind, **options))


async def offer(server, data, actor=None, **options):
    return await server.run(actor or server.boss, "league import", file=("x", data), **options)


async def move_in(server, data, **options):
    return await server.press(server.boss, await offer(server, data, **options), "Import")


async def small_league(server, preset="elo"):
    await server.create(preset)
    await server.play(server.ann, server.bo, score="3-1")
    (data,) = (await export(server)).values()
    return data


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def tables_holding_rows(server):
    names = server.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {name for (name,) in names if server.sql(f"SELECT 1 FROM {name}")}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
async def test_a_spreadsheet_export_imports_to_the_same_table(server, kind):
    await server.create(name="Café / Ladder")
    await server.play(server.member("=1+1"), server.member("007"), score="3-1")
    await server.play(server.ann, server.bo, "draw")
    await server.report(server.cy, server.di)
    *_, (name, results) = (await export(server, kind)).items()
    assert name.startswith("cafe-ladder-2026-01-01") and name.endswith(kind)
    if kind == "xlsx":
        cell = openpyxl.load_workbook(io.BytesIO(results))["Standings"]["B2"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")
    other = server.another_server()
    await other.create()
    shown = await offer(other, results)
    await other.press(other.boss, shown, labels(shown)[0])
    assert await other.ratings() == {"=1+1": 1216, "007": 1184, "Ann": 1200, "Bo": 1200}


@pytest.mark.parametrize(
    ("preset", "extra"),
    [
        ("elo", []),
        ("club", ["merit"]),
        ("event", ["boosters", "delivered"]),
        ("circuit", ["points", "potential", "titles"]),
    ],
)
async def test_standings_have_the_columns_that_the_rules_give(server, preset, extra):
    await server.create(preset)
    for _ in range(3):
        await server.enter(server.ann, server.bo, score="3-1")
    ann, bo = rows_of(next(iter((await export(server, "csv")).values())))
    assert list(ann) == ["rank", "player", "rating", "played", "wins", "draws", "losses", *extra]
    assert float(ann["rating"]) == pytest.approx((await server.ratings())["Ann"])
    assert (ann["wins"], bo["losses"], bo.get("boosters", "1")) == ("3", "3", "1")
    assert float(ann.get("merit", 1)) > 0


async def test_files_over_the_limit_are_split_or_packed(server, monkeypatch):
    data = await small_league(server)
    await server.play(server.cy, server.di)
    monkeypatch.setattr(exporting, "MOST_BYTES", len(data) - 1)
    ((name, packed),) = (await export(server)).items()
    assert name.endswith(".json.gz")
    other = server.another_server()
    await move_in(other, packed)
    assert await other.ratings() == await server.ratings()
    monkeypatch.setattr(exporting, "MOST_BYTES", 110)
    _, *parts = (await export(server, "csv")).values()
    assert [[row["player1"] for row in rows_of(part)] for part in parts] == [["Ann"], ["Cy"]]
    monkeypatch.setattr(exporting, "MOST_BYTES", 500)
    assert lzma.decompress(b"".join((await export(server)).values())) == gzip.decompress(packed)


async def test_a_league_moves_to_a_server_with_none_and_carries_on_quietly(server):
    await server.create("event", timezone="Berlin")
    await server.run(server.boss, "league schedule", every="daily", time="20:00")
    for winner in [server.cy] * 3 + [server.ann] * 2:
        await server.enter(winner, server.bo)
    await server.report(server.ann, server.bo)
    (data,) = (await export(server)).values()
    other = server.another_server()
    shown = await offer(other, data)
    assert "3 players, 5 confirmed results" in words(shown)
    assert "no league yet" in await other.refused(other.ann, "table")
    await server.restart()
    await other.press(other.boss, shown, "Import")
    assert await other.ratings() == await server.ratings() and other.posts() == []

    bo = other.guild.add_member(server.bo.user)
    await other.press(bo, await other.run(bo, "pending"), f"{TICK} Confirm #6")
    assert "2 delivered" in words(*other.posts("unlocked a booster"))
    await other.wait(hours=19)
    assert other.posts()[-1].attachments and len(other.posts("unlocked")) == 1


async def test_the_first_version_of_the_format_still_opens(server):
    await server.wait(days=2)
    await move_in(server, VERSION_1.read_bytes())
    snapshot = await server.snapshot()
    table = build_table(snapshot, server.bot.services.now())
    assert [(snapshot.name(r.player), round(r.rating), r.ranked.points) for r in table.rows] == [
        ("大名", 1220, 13.75),
        ("Ann Lee", 1199, 8),
        ("=1+1", 1181, 5),
        ("Eve", 1410, 0.75),
    ]
    assert snapshot.name(snapshot.competitions.holders["csl-open"]) == "大名"
    assert "Reason: wrong night" in await server.says(server.boss, "league log", match=2)


async def test_games_of_any_sides_survive_moving_merging_and_unmerging(server):
    async def games():
        league = json.loads(*(await export(server)).values())
        names = {each["id"]: each["name"] for each in league["players"]}
        past = next(c["counted_before"] for c in league["corrections"] if c["result_id"] == 6)
        return [
            [("+".join(map(names.get, s["players"])), s["place"], s.get("score")) for s in sides]
            for sides in (past["sides"], *(r["sides"] for r in league["results"] if "sides" in r))
        ]

    await small_league(server.another_server())  # so that the players get other ids
    await server.wait(days=3)
    await move_in(server, VERSION_2.read_bytes())
    doubles = [("Ann+Ann Lee", 2, 8.5), ("=1+1+Eve", 1, 10)]
    race = [("Ann Lee", 1, None), ("大名", 2, None), ("Ann", 2, None), ("=1+1", 4, None)]
    assert await games() == [doubles, doubles, race]

    question = await server.run(server.boss, "player link", player="Ann", into="Ann Lee")
    await server.press(server.boss, question, "Link them")
    (data,) = (await export(server)).values()
    first, second = read_archive(data).results[5].sides[0].players
    assert first == second
    question = await server.run(server.boss, "player unlink", player="Ann Lee")
    await server.press(server.boss, question, "Unlink")
    assert await games() == [doubles, doubles, race]


async def test_an_organizer_fills_an_empty_league_but_a_new_one_takes_manage_server(server):
    data = await small_league(server, "club")
    other = server.another_server()
    role = other.guild.create_role("Organizers")
    organizer = other.member("Olga", role)
    assert "Manage Server" in await other.refused(organizer, "league import", file=("x", data))
    await other.create(name="Ours")
    await other.run(other.boss, "league settings", organizer_role=role)
    assert "organizers" in await other.refused(other.ann, "league import", file=("x", data))
    await other.press(organizer, await offer(other, data, organizer), "Import")
    league = (await other.snapshot()).league
    assert (league.name, league.preset, league.organizer_role_id) == ("Ours", "club", role.id)
    assert len(server.sql("SELECT * FROM leagues")) == 2
    refusal = await other.refused(other.boss, "league import", file=("x", data), league="Ours")
    assert "has players already" in refusal


async def test_a_league_that_is_no_longer_empty_is_not_replaced(server):
    data = await small_league(server)
    await server.create(name="Next")
    shown = await offer(server, data)
    await server.enter(server.cy, server.di)
    assert "has changed" in await server.press_refused(server.boss, shown, "Import")


async def test_a_copy_beside_its_original_gets_a_name_of_its_own(server):
    shown = await offer(server, await small_league(server))
    assert "**Ladder** stays as it is" in words(shown)
    await server.press(server.boss, shown, "Import")
    assert await server.ratings("Ladder (2)") == await server.ratings("Ladder")


async def test_a_cancelled_or_damaged_import_leaves_nothing(server):
    await server.press(server.boss, await offer(server, VERSION_1.read_bytes()), "Cancel")
    document = json.loads(VERSION_1.read_bytes())
    document["version"] = 3
    for data, cause in [(json.dumps(document).encode(), "version 3"), (b'{"a": ', "damaged")]:
        assert cause in await server.refused(server.boss, "league import", file=("x", data))
    assert tables_holding_rows(server) == {"meta", "sqlite_sequence"}


async def test_an_unanswered_import_is_cleared_away_unseen(server):
    shown = await offer(server, VERSION_1.read_bytes())
    await server.wait(days=4)
    assert tables_holding_rows(server) == {"meta", "sqlite_sequence"} and server.posts() == []
    assert "over an hour old" in await server.press_refused(server.boss, shown, "Import")


async def test_deleting_hands_over_an_export_first_and_leaves_no_row(server, monkeypatch):
    monkeypatch.setattr(deleting, "BATCH", 2)
    await move_in(server, VERSION_1.read_bytes())
    card, ratings = await server.report(server.cy, server.di), await server.ratings()
    question = await server.run(server.boss, "league delete")
    saved = files(server, question)
    assert await server.ratings() == ratings
    assert files(server, await server.press(server.boss, question, "Delete the league")) == saved
    await server.di.react(card, TICK)
    await server.wait(days=4)
    assert tables_holding_rows(server) == {"meta", "sqlite_sequence"}
    assert "no league yet" in await server.refused(server.ann, "table")
    await move_in(server, *saved.values())
    assert await server.ratings() == ratings


async def test_deleting_warns_of_an_export_that_would_be_refused(server):
    await small_league(server)
    server.sql("UPDATE audit SET reason = ?", "x" * 7000)
    question = await server.run(server.boss, "league delete")
    assert "would refuse this file" in words(question) and "reason" in words(question)
    assert "Delete the league" not in labels(question)
    answer = await server.press(server.boss, question, "Delete it anyway")
    assert "brings it back" not in words(answer) and answer.attachments


async def test_a_result_that_the_export_lacks_stops_the_deletion(server):
    await small_league(server)
    await server.create(name="Other", where=server.guild.create_text_channel("other"))
    question = await server.run(server.boss, "league delete")
    await server.play(server.cy, server.di)
    again = await server.press(server.boss, question, "Delete the league")
    assert "nothing was deleted" in again.content and "2 results" in words(again)
    await server.press(server.boss, again, "Delete the league")
    assert server.sql("SELECT name FROM leagues") == [("Other",)]


@pytest.mark.parametrize("command", ["league export", "league delete"])
async def test_exports_are_for_organizers_where_files_can_be_sent(server, command):
    await server.create()
    assert "Only organizers" in await server.refused(server.ann, command)
    bare = server.channel_without("attach_files")
    assert "Attach Files" in await server.refused(server.boss, command, where=bare)


async def test_every_table_is_exported_or_left_out_on_purpose(server):
    tables = {name for (name,) in server.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    exported = {table for table, _, _ in exports.SOURCES.values()}
    exported |= {"leagues", "participants", "editions", "schedules", "live_tables"}
    of_the_server = {"tiers", "title_roles", "role_grants", "announced", "outbox", "claims"}
    of_the_server |= {"notices", "proofs", "proof_images"}
    of_the_server |= {"meeting_posts", "challenge_cards", "queues", "queue_games"}
    of_the_bot = {"meta", "sqlite_sequence", "drafts", "import_files", "links", "adjustment_moves"}
    assert tables - exported == of_the_server | of_the_bot
