import discord

from tests.server import labels, words

SIXTY = [f"{first}{second}x Zed" for first in "BCDFGHJKLMNP" for second in "aeiou"]


async def league_of(server, *names):
    await server.create()
    await server.run(server.boss, "player add", name=", ".join(names))


async def report(server, player, opponent):
    answer = await server.run(player, "report", opponent=opponent, result="win")
    await server.run(player, "cancel")
    return answer


async def claimed(server, player, name):
    await server.press(player, await report(server, player, server.di), name)
    return server.posts("says they are")[-1]


async def stale_press(server, question, label):
    """Gives the refusal of a button that has gone, pressed on a screen that still shows it."""
    assert labels(server.fresh(question)) == []
    view = discord.ui.View.from_message(question)
    view.stop()  # so that only the bot's own handlers answer
    copy = await server.bot.get_channel(server.channel.id).send(view=view)
    return await server.press_refused(server.boss, copy, label)


async def test_a_first_report_leads_to_a_link_that_an_organizer_approves(server):
    await league_of(server, "Ann", "Eve")
    await server.run(server.boss, "result add", player="Ann", opponent="Eve", result="win")
    offer = await server.run(server.ann, "report", opponent=server.bo, result="win")
    assert "**Ann (2)** beat" in offer.content and "Are you one of these?" in offer.content
    await server.press(server.ann, offer, "Ann")
    (question,) = server.posts("says they are")
    assert "1 match, rated 1216" in question.content
    assert server.pinged(question) == {server.boss.id}
    for label in "Approve", "Decline":
        assert "Only organizers" in await server.press_refused(server.ann, question, label)
    await server.restart()
    await server.press(server.boss, question, "Approve")
    assert (await server.snapshot()).by_user[server.ann.id].name == "Ann"
    assert "**Ann** beat **Bo**" in words(server.card(2))
    assert server.pinged(*server.posts("you are now **Ann**")) == {server.ann.id}
    assert "approved already" in await stale_press(server, question, "Decline")


async def test_likely_names_come_first_and_any_of_sixty_is_three_presses_away(server):
    await league_of(server, *SIXTY, "Änn Lee", "ann", "Annie")
    offer = await report(server, server.ann, server.bo)
    assert labels(offer) == ["ann", "Änn Lee", "Annie", "Another name…", "No, I'm new here"]
    stretches = await server.press(server.ann, offer, "Another name…")
    names = await server.press(server.ann, stretches, "Pix Zed – Pux Zed")
    await server.press(server.ann, names, "Pox Zed")
    assert "**Pox Zed**" in server.posts("says they are")[0].content


async def test_the_offer_is_made_once_and_also_to_someone_who_was_only_an_opponent(server):
    await league_of(server, "Eve")
    await server.play(server.ann, server.bo)
    assert labels(await report(server, server.bo, server.cy)) == ["Eve", "No, I'm new here"]
    assert labels(await report(server, server.bo, server.cy)) == []


async def test_a_regular_is_asked_only_when_a_name_like_theirs_turns_up(server):
    await server.create()
    assert labels(await report(server, server.ann, server.bo)) == []
    await server.run(server.boss, "player add", name="Eve")
    assert labels(await report(server, server.ann, server.bo)) == []
    await server.run(server.boss, "player add", name="Ann Lee")
    assert labels(await report(server, server.ann, server.bo))[0] == "Ann Lee"


async def test_a_declined_claim_links_nobody_and_tells_the_member(server):
    await league_of(server, "Eve")
    await server.press(server.boss, await claimed(server, server.ann, "Eve"), "Decline")
    assert (await server.snapshot()).by_name["eve"].user_id is None
    assert server.pinged(*server.posts("did not link you")) == {server.ann.id}


async def test_approving_one_claim_declines_a_rival(server):
    await league_of(server, "Eve")
    first, rival = await claimed(server, server.ann, "Eve"), await claimed(server, server.bo, "Eve")
    await server.press(server.boss, first, "Approve")
    assert "declined already" in await stale_press(server, rival, "Approve")
    assert server.pinged(*server.posts("did not link you")) == {server.bo.id}


async def test_a_claim_can_be_taken_back(server):
    await league_of(server, "Eve")
    asked = await server.press(server.ann, await report(server, server.ann, server.bo), "Eve")
    (question,) = server.posts("says they are")
    names = await server.press(server.ann, asked, "Pick another name")
    await server.press(server.ann, names, "I'm not here")
    assert "withdrawn" in await stale_press(server, question, "Approve")


async def test_approval_asks_again_if_a_match_would_be_voided(server):
    await league_of(server, "Eve")
    question = await claimed(server, server.ann, "Eve")
    await server.run(server.boss, "result add", player="Ann", opponent="Eve", result="win")
    preview = await server.press(server.boss, question, "Approve")
    assert "#2 **Ann** beat **Eve**: voided" in words(preview) and server.state(2) == "confirmed"
    await server.press(server.boss, preview, "Link them")
    assert server.posts("you are now **Eve**")
