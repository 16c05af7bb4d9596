import asyncio
from datetime import UTC, datetime

import pytest

from bot.files.tables import write_xlsx
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.imports import planning, publishing
from bot.queries.ratings.movement import movement
from bot.rules.competitions.definitions import Format
from bot.rules.competitions.edition import Edition, Placing, Status
from bot.rules.errors import Refusal
from bot.store import editions
from tests.server import labels, words

HEADER = "date,player1,player2,score1,score2\n"
SHEET = HEADER + "2025-03-01,Al,Bea,3,1\n2025-03-03,Al,Cat,3,0\n"
AFTER_SHEET = pytest.approx({"Al": 1231.264, "Bea": 1184, "Cat": 1184.736}, abs=0.001)


def upload(content, name="sheet.csv"):
    return name, content.encode() if isinstance(content, str) else content


async def preview(server, content, **options):
    return await server.run(server.boss, "league import", file=upload(content), **options)


async def accept(server, shown):
    return await server.press(server.boss, shown, labels(shown)[0])


async def bring(server, content, **options):
    return await accept(server, await preview(server, content, **options))


async def refused(server, content, **options):
    return await server.refused(server.boss, "league import", file=upload(content), **options)


async def ask_undo(server, number=1):
    return await server.run(server.boss, "league import", undo=str(number))


async def enter(server, winner, loser):
    await server.run(server.boss, "result add", player=winner, opponent=loser, result="win")


async def names(server):
    return [player.name for player in (await server.snapshot()).players.values()]


async def games(server):
    return (await server.snapshot()).games


async def boss_call(server):
    actor = Member(server.boss.id, "Boss", manages_server=True)
    return await LeagueContext.on(server.bot.services, (await server.snapshot()).league.id, actor)


def many_rows(count):
    return HEADER + "".join(f"2025-03-01,P{i % 50},Q{i % 37},{i % 3},1\n" for i in range(count))


async def test_a_preview_stores_nothing_and_its_button_imports_once(server):
    await server.create()
    shown = await preview(
        server, SHEET.replace("player1,player2", "Home,Away") + "2025-03-09,Bea,Cat,,\n"
    )
    for expected in "**2 results** to add", "Home → player1", "1 unplayed", "Al, Bea and Cat":
        assert expected in words(shown)
    assert "Al **1231**" in words(shown)
    assert server.sql("SELECT * FROM results") == server.sql("SELECT * FROM players") == []
    assert "Imported 2 results" in words(await accept(server, shown))
    assert await server.ratings() == AFTER_SHEET
    assert server.sql("SELECT * FROM import_files") == []


async def test_a_double_tap_imports_once(server):
    await server.create()
    await preview(server, SHEET)
    context = await boss_call(server)

    async def quietly(done, total):
        pass

    taps = [publishing.confirm(context, 1, quietly) for _ in range(2)]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert first.plan.count == 2
    assert isinstance(second, Refusal)
    assert await server.ratings() == AFTER_SHEET


async def test_bad_rows_are_listed_and_skipped_only_by_choice(server):
    await server.create("club")
    bad = "2025-03-04,Al,Dot,2,0\n2031-01-01,Al,Bea,3,0\n2025-03-05,Al,al,3,0\n"
    shown = await preview(server, SHEET + bad)
    for expected in "Line 4: 2-0 is not a score", "is in the future", "Line 6:":
        assert expected in words(shown)
    assert labels(shown) == ["Import 2 results, skip 3 bad rows", "Cancel"]
    await accept(server, shown)
    assert await names(server) == ["Al", "Bea", "Cat"]


async def test_an_import_announces_nothing(server):
    await server.create("event", starts="2025-03-01 18:00")
    before = server.posts()
    await bring(server, HEADER + "2025-03-01,Al,Bea,1,0\n" * 6)
    assert len(await games(server)) == 6
    assert (await server.snapshot()).standings.alphas
    await server.play(server.ann, server.bo)
    assert server.posts() == [*before, server.card(7)]


async def test_history_before_an_event_says_how_to_move_its_dates(server):
    await server.create("event")
    shown = await preview(server, SHEET)
    assert "/league settings" in words(shown)
    assert labels(shown) == []


async def test_a_growing_sheet_adds_only_what_is_new_and_keeps_rematches(server):
    await server.create()
    await bring(server, SHEET)
    grown = SHEET.replace("Al,Bea,3,1", "bea,AL,1,3") + "2025-03-03,Al,Cat,3,0\n" * 2
    shown = await preview(server, grown)
    assert "Line 2: bea v AL is match #1." in words(shown)
    await accept(server, shown)
    assert len(await games(server)) == 4
    assert "Nothing to import" in words(await preview(server, grown))


async def test_a_sheet_without_dates_can_grow_and_gain_dates(server):
    await server.create()
    await bring(server, "winner,loser\nAl,Bea\nAl,Cat\n")
    assert await server.ratings() == AFTER_SHEET
    await server.wait(days=3)
    assert "Nothing to import" in words(await preview(server, SHEET))
    await bring(server, "winner,loser\nAl,Bea\nAl,Cat\nAl,Bea\n")
    assert len(await games(server)) == 3
    await bring(server, "winner,loser\nAl,Bea\n", add_repeats=True)
    assert len(await games(server)) == 4


@pytest.mark.parametrize(
    ("row", "is_repeat"),
    [
        ("2026-01-01,Bo,Ann,1,3", True),
        ("2026-01-01 19:00,Ann,Bo,3,1", True),
        ("2026-01-01,Ann,Bo,1,3", False),
        ("2025-12-31,Ann,Bo,3,1", False),
    ],
)
async def test_a_reported_game_is_not_added_again(server, row, is_repeat):
    await server.create()
    await server.wait(hours=20)
    await server.play(server.ann, server.bo)
    shown = words(await preview(server, HEADER + row))
    assert ("is match #1" in shown) == is_repeat
    assert ("Nothing to import" in shown) == is_repeat
    assert ("added as a rematch" in shown) == (row == "2026-01-01,Ann,Bo,1,3")


async def test_a_report_typed_after_midnight_and_still_pending_is_recognised(server):
    await server.create()
    await server.wait(minutes=20)
    await server.report(server.ann, server.bo, score="3-1")
    shown = words(await preview(server, HEADER + "2025-12-31,Ann,Bo,3,1"))
    assert "match #1 (pending)" in shown
    assert "/result resolve" in shown


async def test_two_times_on_one_day_are_two_games(server):
    await server.create()
    await bring(server, HEADER + "2025-03-01 10:00,Al,Bea,3,1")
    assert "1 result" in labels(await preview(server, HEADER + "2025-03-01 11:00,Al,Bea,3,1"))[0]
    assert labels(await preview(server, HEADER + "2025-03-01,Al,Bea,3,1")) == []


async def test_what_was_voided_corrected_or_renamed_does_not_come_back(server):
    await server.create()
    await bring(server, SHEET)
    await server.run(server.boss, "result void", match=1, reason="never played")
    edit = {"player": "Al", "result": "loss", "played": "2025-04-01", "reason": "mixed up"}
    await server.run(server.boss, "result edit", match=2, **edit)
    await server.run(server.boss, "player rename", player="Al", name="Albert")
    await server.run(server.boss, "league settings", timezone="America/New_York")
    shown = words(await preview(server, SHEET))
    for expected in "Nothing to import", "#1 (void)", "#2 (corrected)", 'now called "Albert"':
        assert expected in shown


async def test_a_preview_survives_a_restart_but_not_a_day(server):
    await server.create()
    kept = await preview(server, SHEET)
    await preview(server, many_rows(3))
    await server.restart()
    await accept(server, kept)
    assert await server.ratings() == AFTER_SHEET
    await server.wait(hours=25)
    assert server.sql("SELECT * FROM import_files") == []
    with pytest.raises(Refusal, match="over a day old"):
        await publishing.confirm(await boss_call(server), 2, None)


async def test_a_stale_preview_is_shown_again_instead_of_applied(server):
    await server.create()
    shown = await preview(server, SHEET + "2026-01-01,Ann,Bo,1,0\n")
    await server.play(server.ann, server.bo)
    again = await accept(server, shown)
    assert "has changed" in again.content
    assert len(await games(server)) == 1
    await server.play(server.cy, server.di)
    assert "Imported 2 results" in words(await accept(server, again))


async def test_cancelling_drops_the_file(server):
    await server.create()
    await server.press(server.boss, await preview(server, SHEET), "Cancel")
    assert server.sql("SELECT * FROM import_files") == []


async def test_an_import_cut_short_shows_nothing_and_is_cleared_away(server):
    await server.create()
    await preview(server, many_rows(1200))

    async def crash(done, total):
        if done:
            raise ConnectionError

    with pytest.raises(ConnectionError):
        await publishing.confirm(await boss_call(server), 1, crash)
    assert server.sql("SELECT count(*) FROM results") == [(500,)]
    assert await games(server) == await names(server) == []
    await server.restart()
    for table in "results", "participants", "players", "imports":
        assert server.sql(f"SELECT * FROM {table}") == []
    await server.play(server.ann, server.bo)
    assert [game.id for game in await games(server)] == [1]


async def test_a_long_import_goes_through_a_worker_process(server):
    await server.create()
    done = await bring(server, many_rows(2100))
    assert "Imported 2,100 results" in words(done)
    assert [game.id for game in await games(server)] == list(range(1, 2101))
    assert "date_order:dmy" in (await refused(server, HEADER + "01/02/2025,A,B,1,0")).replace(
        "\\", ""
    )


async def test_a_workbook_is_read_and_a_formula_stays_a_name(server):
    await server.create()
    await bring(server, write_xlsx({"Games": (["Winner", "Loser"], [["=1+1", "@everyone"]])}))
    assert await server.ratings() == {"=1+1": 1216, "@everyone": 1184}


async def test_a_long_preview_fits_and_attaches_the_rest(server):
    await server.create()
    rows = [
        f"2025-03-01,{'_' * 97}{i:03},{'*' * 97}{i:03},{i % 2 or 'x' * 80},0" for i in range(90)
    ]
    await bring(server, HEADER + "\n".join(rows[:40]))
    shown = await preview(server, HEADER + "\n".join(rows))
    details = (await shown.attachments[0].read()).decode()
    assert details.count("\nLine ") == 45 + 20


async def test_limits_are_refused_by_name(server):
    await server.create()
    assert "10 MiB" in await refused(server, b"x" * (10 * 2**20 + 1))
    assert "200,000 rows" in await refused(server, "winner,loser\n" + "a,b\n" * 200_001)
    assert "Attach a file" in await server.refused(server.boss, "league import")


async def test_only_organizers_import_and_undo(server):
    role = server.guild.create_role("Organizers")
    helper = server.member("Helper", role)
    await server.create()
    await bring(server, SHEET)
    for options in {"file": upload(SHEET)}, {"undo": "1"}:
        assert "Only organizers" in await server.refused(server.ann, "league import", **options)
    await server.run(server.boss, "league settings", organizer_role=role)
    asked = [
        await server.run(helper, "league import", **options)
        for options in ({"file": upload(many_rows(2))}, {"undo": "1"})
    ]
    other = server.guild.create_role("Others")
    await server.run(server.boss, "league settings", organizer_role=other)
    for shown in asked:
        assert "Only organizers" in await server.press_refused(helper, shown, labels(shown)[0])
    elsewhere = server.another_server()
    await elsewhere.create()
    assert "no import" in await elsewhere.refused(elsewhere.boss, "league import", undo="1")


async def test_starting_ratings_hold_for_history_imported_later(server):
    await server.create("club")
    ratings = "player,rating,merit\nAl,1050,12.5\nBea,1000,\n"
    await bring(server, ratings)
    await bring(server, HEADER + "2026-01-01,Al,Bea,3,1")
    assert await server.ratings() == {"Al": 1058.3, "Bea": 995.7}
    assert "102.5" in await server.says(
        server.ann, "table", by="merit", where=server.channel_without("attach_files")
    )
    assert "Nothing to import" in words(await preview(server, ratings))


async def test_only_a_dated_file_passes_the_lock(server):
    await server.create()
    await bring(server, SHEET)
    ratings = "player,rating\nAl,1500\nBea,1400\n"
    assert 'Line 2: "Al" has played too many games' in words(await preview(server, ratings))
    await bring(server, ratings, as_of="2025-03-03")
    assert await server.ratings() == {"Al": 1500, "Bea": 1400, "Cat": pytest.approx(1184.736, 1e-6)}
    assert "Nothing to import" in words(await preview(server, ratings, as_of="2025-03-03"))
    await accept(server, await ask_undo(server, 2))
    assert await server.ratings() == AFTER_SHEET


async def test_todays_realignment_is_moved_on_by_todays_later_games(server):
    await server.create()
    await bring(server, "player,rating,date\nAl,1500,2026-01-01\nBea,1500,2026-01-01\n")
    await enter(server, "Al", "Bea")
    assert await server.ratings() == {"Al": 1516, "Bea": 1484}


async def test_an_event_takes_no_ratings(server):
    await server.create("event")
    assert "starts level" in await refused(server, "player,rating\nAl,1500\n")


async def test_undoing_keeps_the_players_who_have_played_since(server):
    await server.create()
    await bring(server, SHEET)
    await bring(server, HEADER + "2025-05-01,Cat,Dot,1,0\n")
    await enter(server, "Bea", f"<@{server.ann.id}>")
    await server.run(server.boss, "result void", match=1, reason="never played")
    offered = await server.offers(server.boss, "league import", "undo", "sheet")
    assert len(offered) == 2
    asked = await ask_undo(server)
    for expected in "2 results and 1 player", "#1 go with it", "Bea and Cat", "a later file":
        assert expected in words(asked)
    await accept(server, asked)
    assert await server.ratings() == {"Cat": 1216, "Dot": 1184, "Bea": 1216, "Ann": 1184}
    await accept(server, await ask_undo(server, 2))
    assert await names(server) == ["Bea", "Ann"]
    await bring(server, SHEET)
    assert len(await games(server)) == 3


async def test_a_stale_undo_asks_again(server):
    await server.create()
    asked = await server.press(server.boss, await bring(server, SHEET), "Undo")
    await enter(server, "Al", "Bea")
    assert "has changed" in (await accept(server, asked)).content
    assert len(await games(server)) == 3


async def test_a_rating_moved_by_an_import_or_its_undoing_is_explained(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await bring(server, HEADER + "2025-03-01,Ann,Al,1,0\n")
    await server.run(server.boss, "result void", match=2, reason="never played")
    await accept(server, await ask_undo(server))
    snapshot = await server.snapshot()
    moved = await movement(await boss_call(server), snapshot, snapshot.by_name["ann"].id)
    assert [each.line.action for each in moved.corrections] == ["league import", "result void"]
    assert moved.rating_then == pytest.approx(1216)


async def with_cup(server, **facts):
    """A knockout of Al, Bea, Cat and Dot, in which Al meets Dot first."""
    await server.create()
    await bring(server, "player,rating\nAl,1200\nBea,1200\nCat,1200\nDot,1200\n")
    cup = Edition(
        id=1,
        name="Spring Cup",
        definition=Format.model_validate({"stages": [{"kind": "knockout"}]}),
        status=Status.STARTED,
        started_at=int(datetime(2025, 1, 1, tzinfo=UTC).timestamp()),
        entrants=(1, 2, 3, 4),
    )
    async with (await boss_call(server)).ruling("competition start") as change:
        await editions.save(change.db, change.league_id, cup.changed(**facts))


CUP = "date,winner,loser,edition\n"
SEMIFINALS = "2025-02-01,Al,Dot,spring cup\n2025-02-02,Cat,Bea,Spring Cup\n"
FINAL = "2025-03-01,Cat,Al,Spring Cup\n"


async def test_the_edition_column_fills_fixtures_in_the_order_played(server):
    await with_cup(server)
    strays = "2025-04-01,Bea,Dot,Spring Cup\n2025-04-01,Al,Bea,Autumn Cup\n2025-04-02,Al,Bea,\n"
    shown = await preview(server, CUP + FINAL + SEMIFINALS + strays)
    assert 'Line 5: "Spring Cup" has no fixture left' in words(shown)
    assert 'Line 6: There is no edition "Autumn Cup"' in words(shown)
    await accept(server, shown)
    assert (await server.snapshot()).competitions.states[1].winner == 3
    await bring(server, CUP + strays, editions=False)
    assert [bool(game.fixture_id) for game in await games(server)] == [True] * 3 + [False] * 3


async def test_a_recorded_edition_takes_any_game(server):
    await with_cup(
        server, status=Status.RECORDED, ended_at=0, placings=[Placing(player=3, place=1)]
    )
    await bring(server, CUP + FINAL)
    assert (await games(server))[0].fixture_id.edition == 1


async def test_nothing_may_take_the_fixture_from_a_played_game(server):
    await with_cup(server)
    await bring(server, CUP + SEMIFINALS)
    await bring(server, CUP + FINAL)
    async with asyncio.timeout(30):  # for the import's follow-up, which writes to the league
        while server.sql("SELECT 1 FROM leagues WHERE is_silent"):
            await server.wait()
            await asyncio.sleep(0.01)
    assert "match #3, Cat v Al" in await server.refused(server.boss, "league import", undo="2")
    earlier = CUP + "2025-01-20,Dot,Al,Spring Cup\n"
    assert "no fixture left" in words(await preview(server, earlier))


async def test_a_sheet_still_matches_after_its_player_is_linked_to_a_member(server):
    await server.create()
    await bring(server, SHEET)
    await server.play(server.ann, server.bo)
    await server.run(server.boss, "result edit", match=1, score="3-2", reason="typo")
    await accept(
        server, await server.run(server.boss, "player link", player="Al", member=server.ann)
    )
    assert labels(await preview(server, SHEET)) == []
    await accept(server, await ask_undo(server))
    assert sorted((await server.ratings()).values()) == [1184, 1216]


async def test_an_import_that_ends_a_nonstop_run_opens_the_next(server):
    await server.create("circuit")
    assert "Al **1300.0**" in words(await bring(server, "player,rating\nAl,1300\nBea,1200\n"))
    king = next(title for title in (await server.snapshot()).rules.titles if title.rolling)
    run = Edition(
        id=1,
        name="Run",
        title=king.key,
        definition=king,
        status=Status.STARTED,
        started_at=0,
        entrants=(1, 2),
    )
    async with (await boss_call(server)).ruling("competition start") as change:
        await editions.save(change.db, change.league_id, run)
    assert "Al **21 pts**" in words(await bring(server, CUP + "2026-01-01,Al,Bea,Run\n" * 3))
    history = (await server.snapshot()).competitions
    assert history.holders == {king.key: 1}
    assert history.taking_entries(king.key).edition.follows.run == 1


async def test_a_name_that_would_bring_its_games_in_twice_is_pointed_out(server):
    await server.create()
    await bring(server, SHEET)
    respelled = words(await preview(server, SHEET.replace("Bea", "Beatrice")))
    assert '"Beatrice" has the games of "Bea", such as #1' in respelled
    assert "count twice" not in words(await preview(server, SHEET + "2025-03-01,Al,Dot,3,1\n"))
    assert "count twice" not in words(await preview(server, HEADER + "2025-03-02,Al,Dot,3,1\n"))
    question = await server.run(server.boss, "player remove", player="Cat", anonymise=True)
    await accept(server, question)
    assert '"Cat" has the games of "Former player"' in words(await preview(server, SHEET))


async def test_a_realignment_says_when_it_falls_in_a_closed_season(server):
    await server.create()
    await bring(server, SHEET)
    await accept(server, await server.run(server.boss, "league season", ratings="soften"))
    await server.wait(days=1)
    ratings = "player,rating\nAl,1500\n"
    assert "closed season" not in words(await preview(server, ratings, as_of="today"))
    shown = await preview(server, ratings, as_of="2025-12-01")
    assert "closed season" in words(shown) and "Al **1350**" in words(shown)
    await accept(server, shown)
    assert "sheet.csv: 1 rating\n" in await server.says(server.boss, "league log")


async def test_starting_ratings_can_follow_the_results_if_dated_before_them(server):
    await server.create()
    await bring(server, SHEET)
    ratings = "player,rating\nAl,1600\n"
    assert "the day before the first game" in words(await preview(server, ratings))
    await bring(server, ratings, as_of="2025-02-28")
    assert (await server.ratings())["Bea"] == pytest.approx(1200 - 32 / 11)


async def test_a_file_is_read_again_only_if_the_league_has_changed(server, monkeypatch):
    await server.create()
    reads, read_file = [], planning.read_file
    monkeypatch.setattr(planning, "read_file", lambda *args: reads.append(1) or read_file(*args))
    assert "Imported 2" in words(await bring(server, SHEET))
    assert len(reads) == 1
    shown = await preview(server, HEADER + "2025-03-05,Bea,Cat,3,2\n")
    await enter(server, "Al", "Bea")
    assert "Imported 1" in words(await accept(server, shown))
    assert len(reads) == 3
