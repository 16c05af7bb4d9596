import pytest

from tests.server import labels, words


async def tab(server, member, label, **options):
    page = await server.run(member, "rating", **options)
    return words(await server.press(member, page, label))


async def test_the_card_has_rank_rating_peak_record_form_and_a_chart(server):
    await server.create()
    for result in "win", "win", "loss", "draw":
        await server.enter(server.ann, server.bo, result)
    page = await server.run(server.ann, "rating")
    assert "Rating **1211** · Rank **#1** of 2 · Peak 1231" in words(page)
    assert "2 won, 1 drawn, 1 lost" in words(page) and "W W L D" in words(page)
    assert "from 1200 to 1211" in page.attachments[0].description
    assert server.picture(page).startswith(b"\x89PNG")

    await server.restart()
    matches = await server.press(server.ann, page, "Matches")
    assert "Beat **Bo**: +16, 1200 to 1216" in words(matches) and not matches.attachments
    assert (await server.press(server.ann, matches, "Card")).attachments


async def test_an_event_page_explains_a_rise_without_playing(server):
    await server.create("event")
    await server.enter(server.ann, server.bo)
    assert "Nothing has moved it since" in await tab(server, server.ann, "Who moved you")
    await server.wait(days=1)
    await server.enter(server.bo, server.cy)
    await server.enter(server.bo, server.di)
    why = await tab(server, server.ann, "Who moved you")
    assert "**Bo**, whom you beat, has since gone 2-0: **+1.5**" in why and "**1217.8**" in why
    matches = await tab(server, server.bo, "Matches")
    assert "Lost to **Ann**: −16, 1200 to 1184 · worth −17.8 now" in matches
    assert matches.count("worth +16.4 now") == 2
    assert (
        "**Fri 2 Jan 2026** · 2 matches\nTop: **Ann** 1218\nGained most: **Bo** +31\n\n"
        "**Thu 1 Jan 2026** · 1 match\nTop: **Ann** 1216\nGained most: **Ann** +16"
    ) in await tab(server, server.cy, "Day by day")


async def test_someone_elses_page_speaks_of_them(server):
    await server.create("event")
    await server.enter(server.ann, server.di)
    await server.enter(server.ann, server.bo)
    await server.enter(server.bo, server.cy)
    why = await tab(server, server.cy, "Who moved you", player="Ann")
    assert "Who moved Ann" in why and "**Bo**, whom Ann beat" in why
    assert "Di" not in why  # who moved her by less than is shown


async def test_the_page_says_where_the_three_game_cap_applies(server):
    await server.create("event")
    for opponent in [server.bo] * 4 + [server.cy] * 3:
        await server.enter(server.ann, opponent)
    _, bo, cy, *_ = (await tab(server, server.ann, "Opponents")).splitlines()
    assert "4 won, 0 lost · capped: 4 games count as 3" in bo and cy.endswith("3 won, 0 lost")
    assert "count as 3 at most" in await server.says(server.ann, "versus", opponent="Cy")


async def test_a_correction_to_someone_elses_match_is_shown_as_the_cause(server):
    await server.create()
    await server.enter(server.ann, server.bo)
    await server.enter(server.cy, server.ann)
    await server.run(server.boss, "result void", match=1, reason="test game")
    why = await tab(server, server.cy, "Who moved you")
    assert "**1216.7**" in why and "Correction, voided: **−0.7**" in why and "**1216.0**" in why
    assert "#1 Ann beat Bo · test game" in why


async def test_a_regrouping_is_shown_as_such(server):
    await server.create("circuit")
    starts = zip((server.ann, server.bo, server.cy), (1300, 1270, 1340), strict=True)
    typed = ", ".join(f"{member.mention} {rating}" for member, rating in starts)
    await server.run(server.boss, "player rating", player=typed)
    await server.play(server.ann, server.bo)
    await server.wait(hours=8)
    await server.play(server.ann, server.cy, "loss")
    await server.wait(hours=22)
    card = await server.play(server.ann, server.di)
    assert (await server.ratings())["Ann"] == pytest.approx(1313.953, abs=0.001)
    assert "of 4 by rating" in await server.says(server.ann, "rating")
    assert "to 1314.0 (after −0.5 from regrouping earlier games)" in words(card)
    assert "−17.7 at the time, then regrouped" in await tab(server, server.ann, "Matches")
    assert "−0.5 because it regrouped" in await tab(server, server.ann, "Who moved you")


async def test_ratings_can_be_set_until_a_players_second_game(server):
    await server.create()
    await server.run(server.boss, "player rating", player=server.ann.mention, rating=1400)
    await server.play(server.ann, server.bo, played="yesterday")
    assert "**Ann** +8, 1400 to 1408" in words(server.card(1))
    await server.wait(hours=1)
    await server.run(server.boss, "player rating", player="Ann", rating=1500, reason="strong")
    assert "Rating set by an organizer: **+92.3**" in await tab(server, server.ann, "Who moved you")
    assert "1500 to 1505" in words(await server.play(server.ann, server.cy))

    locked = await server.refused(server.boss, "player rating", player="Bo 900, Ann 1600")
    assert "Ann has 2 rated games" in locked and "locked" in locked
    assert [post.content.splitlines()[1] for post in server.posts("Set by an organizer")] == [
        "**Ann**: start rating 1400",
        "**Ann**: provisional rating 1500",
    ]
    timeline = await tab(server, server.bo, "Timeline")
    assert "from 1407.7 to 1500 (provisional, as of Thu 1 Jan 2026 01:00)" in timeline
    assert "from 1200 to 1400 (start)" in timeline
    days = await tab(server, server.ann, "Day by day")
    assert "Gained most: **Ann** +5" in days and "Gained most: **Ann** +8" in days


async def test_a_list_of_ratings_is_read_as_a_phone_types_it(server):
    await server.create()
    typed = f"{server.ann.mention} 1,500 {server.bo.mention}1400,{server.cy.mention}: 999.5"
    await server.run(server.boss, "player rating", player=typed)
    assert await server.ratings() == {"Ann": 1500, "Bo": 1400, "Cy": 999.5}


async def test_ratings_that_cannot_be_set_are_refused(server):
    await server.create("event", "Event")
    await server.create()
    ann = server.ann.mention
    for options, cause in [
        ({"player": ann, "rating": 1500, "league": "Event"}, "everyone starts level"),
        ({"player": ann, "rating": -5}, "is no rating"),
        ({"player": f"{ann} 1500, {ann} 1400"}, "Ann is in the list twice"),
        ({"player": "Ann"}, "needs a name and a rating"),
        ({"player": f"{ann} 1500, Zed 1400"}, 'no player called "Zed"'),
    ]:
        assert cause in await server.refused(server.boss, "player rating", **options)


async def test_a_day_of_draws_has_no_top_gainer(server):
    await server.create()
    await server.enter(server.ann, server.bo, "draw")
    days = await tab(server, server.ann, "Day by day")
    assert "Top: **Ann** and **Bo** 1200" in days and "Gained most" not in days


async def test_history_pages_from_newest_to_oldest(server):
    await server.create()
    for _ in range(9):
        await server.enter(server.ann, server.bo)
    newest = await server.run(server.bo, "history")
    assert "#9 ·" in words(newest) and "#1 ·" not in words(newest) and "▶" in labels(newest)
    assert "Lost to **Ann**: −16, 1200 to 1184" in words(await server.press(server.bo, newest, "▶"))
