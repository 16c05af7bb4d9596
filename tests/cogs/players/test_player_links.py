from fractions import Fraction

import pytest

from bot.league.base.context import LeagueContext
from bot.queries.ratings.movement import movement
from bot.rules.competitions.definitions import Format
from bot.rules.competitions.edition import Edition, Placing, Status
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.points.ledger import Deduction
from bot.store import editions
from tests.server import TICK, labels, words

CUP = Format(stages=(Knockout(),))


async def with_walk_ins(server, *games, preset="elo"):
    await server.create(preset)
    await server.run(server.boss, "player add", name="Annie, Eve, Fay")
    for winner, loser in games:
        await server.run(server.boss, "result add", player=winner, opponent=loser, result="win")


async def link(server, player, **options):
    question = await server.run(server.boss, "player link", player=player, **options)
    return await server.press(server.boss, question, "Link them")


async def unlink(server, player):
    question = await server.run(server.boss, "player unlink", player=player)
    return await server.press(server.boss, question, "Unlink")


async def ids(server):
    return {player.name: player.id for player in (await server.snapshot()).players.values()}


async def store(server, *facts):
    context = await LeagueContext.on(server.bot.services, (await server.snapshot()).league.id)
    with server.env._bot_scope():
        async with context.change("competition") as change:
            for fact in facts:
                save = editions.save if isinstance(fact, Edition) else editions.deduct
                await save(change.db, change.league_id, fact)
    await server.env.settle()


def everything(server):
    tables = "players", "participants", "deliveries", "deductions", "editions", "former_names"
    return [sorted(server.sql(f"SELECT * FROM {table}")) for table in tables] + [
        server.sql("SELECT id, state FROM results"),
        server.sql("SELECT player_id, rating FROM adjustments"),
        server.sql("SELECT params FROM audit WHERE action NOT LIKE '%link'"),
    ]


async def test_a_linked_member_plays_on_under_the_name_and_rating(server):
    await with_walk_ins(server, ("Annie", "Eve"))
    assert "1 match, rated 1216" in words(await link(server, "Annie", member=server.ann))
    card = await server.play(server.ann, server.bo)
    assert "**Annie** beat **Bo**" in words(card) and "1216 to 1231" in words(card)


async def test_a_merge_shows_and_voids_the_games_between_the_two(server):
    await with_walk_ins(server, ("Annie", "Eve"), ("Annie", "Fay"), ("Fay", "Eve"))
    question = await server.run(server.boss, "player link", player="Fay", into="Annie")
    assert "#2 **Annie** beat **Fay**: voided" in words(question)
    assert "**Annie** (no account): 2 matches, rated 1231" in words(question)
    assert server.state(2) == "confirmed"
    await server.press(server.boss, question, "Link them")
    assert await server.ratings() == pytest.approx({"Annie": 1230.53, "Eve": 1169.47}, abs=0.01)
    assert "themselves" in await server.refused(server.boss, "result restore", match=2)


async def test_a_pending_report_follows_the_merge(server):
    await with_walk_ins(server, ("Annie", "Eve"))
    card = await server.report(server.bo, server.ann)
    await link(server, "Annie", member=server.ann)
    assert "**Bo** beat **Annie**" in words(server.fresh(card))
    await server.ann.react(card, TICK)
    assert (await server.ratings())["Annie"] == pytest.approx(1199.26, abs=0.01)


@pytest.mark.parametrize("last", ["Annie", "Ann"])
async def test_a_merge_reaches_everything_and_undoing_it_gives_everything_back(server, last):
    await with_walk_ins(server, preset="elo-event")
    await server.run(server.boss, "player rating", player=f"Annie 1300, {server.ann.mention} 1100")
    for loser in ["Annie", "Ann"] * 3 + [last]:
        await server.run(server.boss, "result add", player="Eve", opponent=loser, result="win")
    await server.run(server.boss, "result add", player="Ann", opponent="Annie", result="win")
    known = await ids(server)
    annie, ann = known["Annie"], known["Ann"]
    for name in "Annie", "Ann":
        await server.run(server.boss, "booster deliver", player=name)
    await server.run(server.boss, "league post")
    won = {"definition": CUP, "status": Status.RECORDED, "ended_at": 0}
    await store(
        server,
        Edition(id=1, name="A", placings=[Placing(player=annie, place=1)], **won),
        Edition(id=2, name="B", placings=[Placing(player=ann, place=1)], **won),
        Edition(id=3, name="C", definition=CUP, entrants=(annie, ann)),
        *(Deduction(player, Fraction(1), "late", 0) for player in (annie, ann)),
    )
    before, ratings, posts = everything(server), await server.ratings(), len(server.posts())

    done = await link(server, "Annie", member=server.ann)
    snapshot, kept = await server.snapshot(), known[last]
    assert snapshot.by_user[server.ann.id][:2] == (kept, "Annie")
    assert snapshot.standings.record(kept).losses == 7
    assert snapshot.facts.delivered == {(1, kept): 2}
    assert [each.players for each in snapshot.facts.editions.values()] == [{kept}] * 3
    assert [each.player for each in snapshot.facts.deductions] == [kept] * 2
    assert "former player" not in await server.says(server.boss, "league log")

    await server.press(server.boss, done, "Undo")
    assert (everything(server), await server.ratings()) == (before, ratings)
    assert len(server.posts()) == posts


async def test_games_played_after_a_wrong_link_stay_with_the_member(server):
    await with_walk_ins(server, ("Annie", "Eve"))
    await link(server, "Annie", member=server.cy)
    await server.play(server.bo, server.cy)
    await unlink(server, "Annie")
    assert await server.ratings() == {"Annie": 1216, "Eve": 1184, "Bo": 1216, "Cy": 1184}
    assert (await server.snapshot()).by_user[server.cy.id].name == "Cy"
    assert "not linked" in await server.refused(server.boss, "player unlink", player="Annie")


async def test_links_are_undone_one_by_one(server):
    await with_walk_ins(server, ("Annie", "Eve"), ("Fay", "Eve"))
    await server.play(server.ann, server.bo)
    before = everything(server)
    first = await link(server, "Fay", into="Annie")
    await link(server, "Annie", member=server.ann)
    await server.press_refused(server.boss, first, "Undo")
    await unlink(server, "Annie")
    await unlink(server, "Annie")
    assert everything(server) == before


async def test_a_member_who_was_never_linked_can_still_lose_the_account(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await unlink(server, "Ann")
    assert list((await server.snapshot()).by_user) == [server.bo.id]


async def test_the_rating_page_puts_the_change_down_to_the_merge(server):
    await with_walk_ins(server, ("Annie", "Eve"))
    await server.play(server.ann, server.bo)
    await link(server, "Annie", member=server.ann)
    snapshot = await server.snapshot()
    context = await LeagueContext.on(server.bot.services, snapshot.league.id)
    moved = await movement(context, snapshot, snapshot.by_user[server.ann.id].id)
    assert moved.rating_then == 1216
    assert [(round(c.amount, 2), c.line.action) for c in moved.corrections] == [
        (15.26, "player link")
    ]


async def test_a_start_rating_that_a_merge_moves_is_no_surprise_to_opponents(server):
    await with_walk_ins(server)
    await server.run(server.boss, "player rating", player="Annie", rating=1500)
    await server.run(server.boss, "result add", player="Annie", opponent="Eve", result="loss")
    await server.run(server.boss, "result edit", match=1, result="win", reason="wrong way round")
    await server.play(server.ann, server.bo)
    await link(server, "Annie", member=server.ann)
    snapshot = await server.snapshot()
    context = await LeagueContext.on(server.bot.services, snapshot.league.id)
    moved = await movement(context, snapshot, snapshot.by_name["eve"].id)
    assert [(round(c.amount), c.line.action) for c in moved.corrections] == [(-32, "result edit")]


async def test_a_linked_member_outlasts_the_import_and_a_merged_name_does_not(server):
    await server.create()
    sheet = "old.csv", b"date,winner,loser\n2025-03-01,Annie,Eve\n2025-03-02,Fay,Gus\n"
    question = await server.run(server.boss, "league import", file=sheet)
    await server.press(server.boss, question, labels(question)[0])
    await link(server, "Annie", member=server.ann)
    await link(server, "Eve", into="Fay")
    assert labels(await server.run(server.boss, "league import", file=sheet)) == []
    question = await server.run(server.boss, "league import", undo="1")
    await server.press(server.boss, question, labels(question)[0])
    assert set(await ids(server)) == {"Ann"} and await server.ratings() == {}


async def test_a_stale_or_cancelled_preview_changes_nothing(server):
    await with_walk_ins(server)
    question = await server.run(server.boss, "player link", player="Fay", into="Annie")
    await server.run(server.boss, "result add", player="Fay", opponent="Annie", result="win")
    assert "have changed" in await server.press_refused(server.boss, question, "Link them")
    assert "Nothing was changed" in words(await server.press(server.boss, question, "Cancel"))
    assert not server.sql("SELECT * FROM drafts")


async def test_links_that_make_no_sense_are_refused(server):
    await with_walk_ins(server)
    known = await ids(server)
    started = {"status": Status.STARTED, "started_at": 0}
    entrants = known["Annie"], known["Fay"]
    await store(server, Edition(id=1, name="Cup", definition=CUP, entrants=entrants, **started))
    for options, cause in [
        ({}, "one of the two"),
        ({"member": server.ann, "into": "Eve"}, "one of the two"),
        ({"into": "annie"}, "nothing to link"),
        ({"into": "Nobody"}, "no player called"),
        ({"into": "Fay"}, "Both players took part in Cup"),
    ]:
        assert cause in await server.refused(server.boss, "player link", player="Annie", **options)


@pytest.mark.parametrize("command", ["link", "unlink", "remove", "restore"])
async def test_a_player_may_not_manage_players(server, command):
    await with_walk_ins(server)
    assert "Only organizers" in await server.refused(server.ann, f"player {command}", player="Eve")


async def test_a_removed_member_stays_removed_when_their_link_is_undone(server):
    await with_walk_ins(server, ("Annie", "Eve"))
    await link(server, "Annie", member=server.ann)
    await server.run(server.boss, "player remove", player="Annie")
    await unlink(server, "Annie")
    players = (await server.snapshot()).players.values()
    assert [player.user_id for player in players if player.is_removed] == [server.ann.id]
