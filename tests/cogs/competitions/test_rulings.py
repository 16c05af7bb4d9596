from contextvars import ContextVar
from fractions import Fraction

from bot.league.base import workers
from bot.rules.competitions import engine
from bot.store.database import is_writing
from tests.server import words


async def test_a_forfeit_decides_a_tie_but_is_no_game(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    answer = await circuit.organize("forfeit", player="Di", notice=True)
    assert "missed by Di, with notice; **Ann** wins" in answer.content
    assert await server.ratings() == {}
    undone = await circuit.organize("forfeit", player="Di", undo=True)
    assert "is taken back" in undone.content
    assert "Semifinal" in words(await circuit.play("Di>Ann"))
    assert len(server.posts("Forfeit in **Phoenix Cup 鳳凰カップ 2026**, Semifinal: Ann v Di")) == 1
    assert len(server.posts("A forfeit is taken back")) == 1


async def test_after_a_double_forfeit_the_organizer_says_who_goes_on(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    assert "Say who goes on" in words(await circuit.organize("forfeit", player="Ann", both=True))
    assert "Say who goes on" in await server.says(server.boss, "league review")
    assert "name one of them" in await circuit.refused("forfeit", player="Ann", goes_on="Bo")
    await circuit.organize("forfeit", player="Ann", goes_on="Di")
    assert "Final" in words(await circuit.play("Bo>Cy", "Di>Bo"))


async def test_a_game_missed_without_notice_costs_its_share(server, circuit):
    await circuit.start("bosatsu", "Ann Bo Cy Di Ed")
    assert "Name the opponent" in await circuit.refused("forfeit", player="Bo")
    await circuit.organize("forfeit", player="Bo", opponent="Ann")
    await circuit.play_out()
    total, lines = await circuit.points_page("Bo")
    assert total == Fraction("11.25")
    assert [amount for amount, _ in lines] == [15, Fraction("-3.75")]


async def test_no_ruling_passes_over_an_open_report_even_an_expired_one(server, circuit):
    await circuit.one_off("knockout", "Ann Bo")
    asked_before = await circuit.organize("finish")
    await server.report(server.bo, server.ann)
    assert "Match #1" in await server.press_refused(server.boss, asked_before, "Finish it")
    for state in "pending", "expired":
        refusal = f"Match #1 has been reported for Cup, and is {state}."
        for command in "forfeit", "withdraw":
            assert refusal in await circuit.refused(command, player="Bo")
        assert refusal in await circuit.refused("finish")
        assert refusal in await circuit.refused("start", competition="Cup", seeds="Bo")
        await server.wait(days=4)
    assert not server.posts("🏳️")


async def test_only_naming_the_competition_overrules_a_forfeit(server, circuit):
    await circuit.one_off("knockout", "Ann Bo")
    await circuit.play("Ann>Bo")
    await server.run(server.boss, "result void", match=1, reason="Not played")
    await circuit.organize("forfeit", player="Ann")
    await server.run(server.boss, "result restore", match=1)
    assert "An independent game" in words(server.card(1))
    await server.run(server.boss, "result edit", match=1, competition="Cup", reason="It was played")
    assert len(server.posts("**Cup** is won by **Ann**, not **Bo**")) == 1


async def test_a_withdrawn_challenger_gives_way_and_the_daimyo_has_its_own_words(server, circuit):
    await circuit.start("daimyo", "Ann Bo Cy Di", holder=circuit.mentions("Ed"))
    assert "大名戦 [R1]" in await server.says(server.ann, "titles")
    await circuit.play("Ann>Bo", "Ann>Cy", "Ann>Di", "Bo>Cy", "Bo>Di", "Cy>Di")
    assert server.posts("**Bo** is certain of A2.")
    await circuit.organize("withdraw", player="Ann")
    assert "**Bo** challenges **Ed**" in server.posts("🥊")[-1].content
    await circuit.play_out()
    for name, points, place in ("Ed", 13, "A1"), ("Cy", 12, "A2"), ("Ann", 3, "A4"):
        assert (await circuit.points_page(name))[1] == [
            (points, f"{place} in Daimyō-sen 大名戦 2026")
        ]


async def test_an_edition_of_the_first_release_ends_under_todays_rules(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy")
    await circuit.play("Ann>Bo", "Ann>Cy")
    await circuit.organize("withdraw", player="Ann")
    as_released = "UPDATE editions SET facts = json_remove(facts, '$.revised_from')"
    server.sql(as_released)
    await server.restart()
    await circuit.play("Bo>Cy")
    await server.restart()
    assert "Won by **Bo**" in await circuit.text_of("fixtures")
    server.sql(as_released)
    await server.restart()
    assert "Won by **Ann**" in await circuit.text_of("fixtures")


async def test_a_short_deadline_is_posted_and_reminds_halfway_who_has_not_reported(server, circuit):
    await circuit.one_off("knockout", "Ann Bo Cy Di")
    await circuit.organize("deadline", due="2026-01-01 04:00")
    (post,) = server.posts("Deadlines in **Cup**")
    assert "Semifinal: due by Thu 1 Jan 2026 04:00" in words(post)
    await server.report(server.ann, server.di)
    await server.wait(hours=1, minutes=59)
    assert not server.posts("Still to play")
    await server.wait(minutes=1)
    (reminder,) = server.posts("Still to play")
    assert server.pinged(reminder) == {server.bo.id, server.cy.id}
    await server.wait(hours=2)
    assert server.posts("Reported but not confirmed: 1.")
    await circuit.organize("deadline", due="none")
    assert server.posts("Semifinal: no deadline")


async def test_a_withdrawal_keeps_played_games(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy")
    await circuit.play("Cy>Ann")
    await circuit.organize("withdraw", player="Cy")
    table = await circuit.text_of("fixtures")
    assert "` 3` Cy **1** · 1-0-1 · withdrawn" in table
    assert "missed by Cy, with notice" in table
    await circuit.organize("withdraw", player="Cy", undo=True)
    assert "Counts for" in words(await circuit.play("Cy>Bo"))
    assert len(server.posts("**Cy** has withdrawn")) == len(server.posts("**Cy** is back")) == 1


async def test_those_still_to_play_are_reminded_once_and_then_organizers_are_told(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy Di")
    answer = await circuit.organize("deadline", due="2026-01-04", every_days=7)
    assert "Round 3: due by the end of Sun 18 Jan 2026" in words(answer)
    await circuit.play("Ann>Di")
    await server.wait(days=2)
    assert not server.posts("Still to play")
    await server.wait(days=1)
    await server.restart()
    (reminder,) = server.posts("Still to play")
    assert server.pinged(reminder) == {server.bo.id, server.cy.id}

    await server.wait(days=1)
    (notice,) = server.posts("has 1 fixture left")
    assert server.pinged(notice) == {server.boss.id}
    assert "**Overdue:** **Cup**, Round 1" in await server.says(server.boss, "league review")
    assert "has passed" in await circuit.refused("deadline", due="yesterday")


async def test_finish_shows_what_it_would_forfeit_and_asks(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy")
    stale = await circuit.organize("finish")
    await circuit.play("Cy>Ann")
    assert "has moved on" in await server.press_refused(server.boss, stale, "Finish it")
    question = await circuit.organize("finish")
    assert "This forfeits 2 fixtures" in words(question)
    assert "**Cy** would win it" in words(question)
    assert not server.posts("🏆")
    await server.press(server.boss, question, "Finish it")
    assert len(server.posts("🏆 **Cy** wins")) == 1
    assert len(server.posts("has ended **Cup**, with 2 fixtures forfeited")) == 1


async def test_a_cancelled_editions_games_count_as_independent(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    await circuit.play("Ann>Di")
    ratings = await server.ratings()
    await server.press(server.boss, await circuit.organize("cancel", reason="Snow"), "Cancel it")
    assert await server.ratings() == ratings
    assert (await circuit.points())["Ann"] == Fraction("0.75")
    assert len(server.posts("is cancelled")) == 1
    await circuit.organize("cancel", undo=True)
    assert (await circuit.points())["Ann"] == 7
    assert not server.posts("✏️")


async def test_rulings_replay_an_edition_before_they_take_the_writer(circuit, monkeypatch):
    await circuit.organize("open", name="Replayed", format="round robin")
    await circuit.organize("enter", players=circuit.mentions("Ann Bo Cy Di"))
    in_thread, play_stages = workers.in_thread, engine.play_stages
    caller_is_writing, held_the_writer = ContextVar("caller_is_writing"), []

    async def noting_the_caller(work):
        caller_is_writing.set(is_writing())
        return await in_thread(work)

    def watched(*args):
        held_the_writer.append(caller_is_writing.get())
        return play_stages(*args)

    monkeypatch.setattr(workers, "in_thread", noting_the_caller)
    monkeypatch.setattr(engine, "play_stages", watched)
    for command, options in (
        ("start", {"seeds": circuit.mentions("Di Cy")}),
        ("start", {"seeds": "Bo", "competition": "Replayed"}),
        ("deadline", {"due": "2099-01-01"}),
        ("forfeit", {"player": "Ann", "opponent": "Bo"}),
        ("withdraw", {"player": "Cy"}),
        ("forfeit", {"player": "Ann", "undo": True}),
        ("withdraw", {"player": "Cy", "undo": True}),
    ):
        await circuit.organize(command, **options)
    assert len(held_the_writer) >= 6
    assert not any(held_the_writer)
