"""Swiss events, played through as their organizer and players would."""

import re

from bot.league.competitions import rounds
from tests.cogs.test_exports import export, move_in
from tests.server import TICK, labels, words


class Event:
    def __init__(self, server, names):
        self.server, self.boss = server, server.boss
        self.members = {name: server.member(name) for name in names}
        self.mentions = " ".join(each.mention for each in self.members.values())

    async def organize(self, command, /, **options):
        return await self.server.run(self.boss, f"competition {command}", **options)

    async def refused(self, command, /, **options):
        return await self.server.refused(self.boss, f"competition {command}", **options)

    def last(self, holding):
        return self.server.posts(holding)[-1]

    async def tables(self):
        """The open games, by their players' names."""
        snapshot = await self.server.snapshot()
        return [[*map(snapshot.name, f.players)] for f in snapshot.competitions.open_fixtures()]

    async def points(self):
        snapshot = await self.server.snapshot()
        table = snapshot.competitions.states[1].stages[0].table
        return {snapshot.name(row.player): row.points for row in table}

    async def enter_results(self, tables=None, **options):
        """The first-named wins."""
        for first, second in tables or await self.tables():
            pair = {"player": first, "opponent": second, "result": "win"}
            await self.server.run(self.boss, "result add", **pair, **options)

    async def report_by_button(self, name, post, label):
        member = self.members[name]
        question = await self.server.press(member, post, "Report")
        answer = await self.server.press(member, question, label)
        assert "Are you one of these" not in answer.content  # they are fellow entrants
        return self.server.card(int(re.search(r"#(\d+)", answer.content)[1]))

    async def pair_round(self, number):
        await self.server.press(self.boss, self.last("is complete"), f"Pair round {number}")
        return self.last(f"round {number} of")


async def test_a_shop_night(server):
    night = Event(server, [f"P{number}" for number in range(1, 17)])
    boss, members, late = server.boss, night.members, server.ann
    await server.create()
    opened = await night.organize(
        "open", name="Friday", format="swiss, then top 4", rounds=4, clock=50
    )
    unknown = await boss.slash(
        server.channel, "competition enter", players=f"{night.mentions}, Xia, Yan, Zed"
    )
    question = (unknown.followups[-1] if unknown.followups else unknown.response).message
    assert "add **Xia**, **Yan** and **Zed**" in question.content
    assert not (await server.snapshot()).players
    await server.press(boss, question, "Add and enter")
    await server.press(boss, opened, "Open check-in")
    await night.organize("checkin", players="everyone")
    await server.press(boss, night.last("Check in for"), "Start")
    post = night.last("round 1 of 4")
    assert "Time is at" in post.content and "Table 9:" in post.content and "Bye:" in post.content
    assert server.pinged(post) == {each.id for each in members.values()}
    assert not server.posts("Next in")

    # A late arrival plays the bye, and only that table is posted again.
    answer = await night.organize("enter", players=late.mention)
    await server.press(boss, answer, labels(answer)[0])
    assert re.findall(r"Table \d+", night.last("has changed").content) == ["Table 10"]
    assert len(server.posts("🎲")) == 1
    members["Ann"] = late

    # The clock names neither a table that is done nor one that has reported.
    tables = await night.tables()
    reporting = next(each for each in tables if {*each} <= members.keys())
    slow = next(each for each in tables if each != reporting)
    card = await night.report_by_button(reporting[0], post, "Won 2-1")
    await night.enter_results(
        [each for each in tables if each not in (reporting, slow)], score="2-0"
    )
    assert "2 results are still to come" in await night.refused("next")
    await server.wait(minutes=45)
    await server.restart()
    await server.wait(minutes=5)
    (warning,), (time,) = server.posts("Five minutes left"), server.posts("⏰ Time")
    for call in warning, time:
        assert re.findall(r"Table (\d+)", call.content) == [str(tables.index(slow) + 1)]
    await members[reporting[1]].react(card, TICK)
    await night.enter_results([slow], score="2-0")

    await server.press(late, await server.press(late, post, "Drop"), "Yes, drop")
    button = night.last("is complete")
    assert "Only organizers" in await server.press_refused(late, button, "Pair round 2")
    post = await night.pair_round(2)
    assert late.id not in server.pinged(post)
    assert "round 2 is out" in await server.press_refused(boss, button, "Pair round 2")

    # Round one's wrong result changes the standings, and leaves round two as it is.
    tables = await night.tables()
    await night.enter_results(tables[:1], score="2-1")
    before = await night.points()
    await server.run(boss, "result edit", match=1, result="loss", score="1-2", reason="Typo")
    after = await night.points()
    assert [after[name] - before[name] for name in reporting] == [-3, 3]
    assert await night.tables() == tables[1:] and len(server.posts("round 2 of")) == 1
    assert "has a result" in await night.refused("next", again=True)

    for number in 3, 4:
        await night.enter_results(score="2-0")
        await night.pair_round(number)
    await night.enter_results(score="2-0")
    top = [name for name in await night.points() if name != "Ann"][:4]
    assert await night.tables() == [[top[0], top[3]], [top[1], top[2]]]
    assert f"Seeds: 1. {top[0]}, 2. {top[1]}," in night.last("next stage").content
    await night.enter_results()
    assert labels(night.last("Next in")) == ["Report", "Agree a time"]
    await night.enter_results()
    assert server.posts(f"**{top[0]}** wins **Friday**") and not server.posts("is certain of")


async def test_a_chess_league(server):
    league = Event(server, "ABCDEFG")
    boss, members = server.boss, league.members
    await server.create()
    await server.run(boss, "player add", name="Old Tom")
    await league.organize("open", name="Winter", format="chess swiss", rounds=3, pair="at_deadline")
    await league.organize("enter", players=f"{league.mentions}, Old Tom")
    await server.run(boss, "player rating", player="G", rating=2000)
    started = await league.organize("start")
    post = league.last("round 1 of 3")
    assert f"Table 1: {members['G'].mention} (white) v {members['D'].mention}" in post.content
    assert "Table 4: **Old Tom** (white)" in post.content
    deadlines = await server.press(boss, started, "A round a week")
    await server.press(boss, deadlines, "Pin live standings")
    assert server.posts("Live table")
    assert "Round 3: due by the end of Thu 22 Jan" in words(league.last("Deadlines in"))
    fixtures = await server.says(members["A"], "fixtures")
    assert "table 2, black" in fixtures and "Table 2: E v A" in fixtures

    assert "bye in round 2" in await server.says(members["A"], "bye")
    assert "is the last" in await server.refused(members["A"], "bye", round=3)
    assert "Only organizers" in await server.refused(members["A"], "bye", player="B")
    await league.report_by_button("C", post, "Drew")
    await server.press(boss, league.last("Old Tom"), labels(league.last("Old Tom"))[0])
    await league.enter_results()
    assert not server.posts("is complete") and not server.posts("round 2 of")

    await server.restart()
    await server.wait(days=8)
    post = league.last("round 2 of 3")
    assert f"Bye on request: {members['A'].mention}" in post.content
    assert "due by the end of Thu 15 Jan" in words(post)
    assert (await league.points())["A"] == 0.5

    assert "comes out the same" in await league.refused("next", again=True)
    await league.organize("next", pairings="B v C")
    assert (await league.tables())[0] == ["B", "C"]
    elsewhere = server.another_server()
    await move_in(elsewhere, *(await export(server)).values())
    assert await Event(elsewhere, "").tables() == await league.tables()
    await league.organize("next", pair="at_once")
    await league.enter_results()
    assert server.posts("round 3 of 3")


async def test_a_redraw_a_merge_and_a_result_after_a_drop(server):
    event = Event(server, "ABC")
    a, b, _ = event.members.values()
    await server.create()
    await server.run(server.boss, "player add", name="Walk-in")
    await event.organize("open", name="Cup", format="swiss")
    await event.organize("start", seeds=f"{event.mentions}, Walk-in")
    await event.organize("start", competition="Cup", seeds="A, C, B")
    post = event.last("is paired again")
    assert await event.tables() == [["A", "B"], ["C", "Walk-in"]]
    assert "enter you late" in await server.refused(server.ann, "join")

    link = await server.run(server.boss, "player link", player="Walk-in", member=server.ann)
    await server.press(server.boss, link, labels(link)[0])
    assert "against **C**" in (await server.press(server.ann, post, "Report")).content
    assert len(server.posts("round 1 of")) == 2

    await server.press(b, await server.run(b, "leave"), "Yes, drop")
    assert server.pinged(event.last("by forfeit")) == {a.id}
    await b.react(await event.report_by_button("A", post, "Drew 1-1-1"), TICK)
    assert (await event.points())["B"] == 1
    assert "counts already" in await server.press_refused(a, post, "Report")


async def test_an_erased_player_leaves_the_tables_and_tiebreaks_as_they_were(server):
    event = Event(server, ["Quentin", "B", "C", "D", "E"])
    gone = event.members["Quentin"]
    await server.create()
    await event.organize("open", name="Cup", format="chess swiss", rounds=4, series="March")
    await event.organize("start", seeds=event.mentions)
    await server.run(gone, "bye", round=3)
    await event.enter_results()
    await event.pair_round(2)
    before = (await server.snapshot()).competitions.states[1].stages[0]

    question = await server.run(event.boss, "player remove", player="Quentin", anonymise=True)
    await server.press(event.boss, question, labels(question)[0])
    after = (await server.snapshot()).competitions.states[1].stages[0]
    assert [each.seats for each in after.fixtures] == [each.seats for each in before.fixtures]
    assert after.table == before.table
    files = await export(server) | await export(server, "csv", competition="Cup")
    for text in *map(bytes.decode, files.values()), await server.says(event.boss, "fixtures"):
        assert "Quentin" not in text and str(gone.id) not in text
    await event.enter_results()
    assert "Quentin" not in (await event.pair_round(3)).content


async def test_a_swiss_with_no_pairing_left_is_ended_by_a_button(server, monkeypatch):
    event = Event(server, "AB")
    await server.create()
    format = "round robin, then chess swiss of 2"
    await event.organize("open", name="Cup", format=format, rounds=2, pair="at_once")
    await event.organize("start", seeds=event.mentions)
    await event.enter_results()
    assert "Table 1" in event.last("round 1 of 2").content
    await event.enter_results()
    assert "No pairing is left" in event.last("stopped pairing").content
    assert not server.posts("is complete")

    monkeypatch.setattr(rounds, "MOST_IN_A_THREAD", 0)
    result = await server.boss.slash(server.channel, "competition next")
    answer = (result.followups[-1] if result.followups else result.response).message
    assert "No pairing is left" in answer.content
    await server.press(server.boss, answer, "End the stage")
    assert server.posts("wins **Cup**")
    await event.organize("next", rounds=2)
    await event.organize("next", pairings="B v A")
    assert await event.tables() == [["B", "A"]]
