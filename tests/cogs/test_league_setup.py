import discord
import pytest

from bot.app import PERMISSIONS
from bot.files.presets import PRESETS
from bot.views.setup.presets import ANSWERS
from tests.server import CROSS, WELCOME, labels, words


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_league_is_usable_at_once(server, preset):
    reply = words(await server.create(preset))
    assert "Time zone: **UTC**" in reply and "Dates:" in reply
    assert ("/placings" if preset in ("glicko", "racing") else "/report a game") in reply
    if preset == "teams":
        for member, name in (server.ann, "Ann"), (server.bo, "Bo"):
            await server.run(member, "team create", name=name)
    assert "Match #1: confirmed" in words(await server.play(server.ann, server.bo, score="3-1"))
    ratings = await server.ratings()
    assert ratings["Ann"] > ratings["Bo"]


async def test_without_a_preset_it_asks_what_is_played_and_keeps_what_was_typed(server):
    name = "*Fri*: Ends: 大名_"
    night = {"timezone": "são paulo", "starts": "saturday\n18:00", "ends": "01:00"}
    question = await server.run(server.boss, "league create", name=name, **night)
    again = await server.run(server.boss, "league create", name=name)
    assert "What do you play?" in words(question) and "Races" in labels(question)
    assert ANSWERS.keys() == PRESETS.keys() - {"elo-event"}
    assert not server.sql("SELECT * FROM leagues") and not server.posts(WELCOME)

    await server.restart()
    reply = await server.press(server.boss, question, "A card-shop event")
    assert "from Sat 3 Jan 2026 21:00 to Sun 4 Jan 2026 04:00" in words(reply)
    assert not labels(reply) and len(server.posts(WELCOME)) == 1
    assert server.sql("SELECT name, preset FROM leagues") == [(name, "event")]
    assert "already has a league called" in await server.press_refused(server.boss, again, "Races")


async def test_the_reply_gives_the_zone_and_what_the_dates_mean(server):
    night = {"timezone": "são paulo", "starts": "saturday 18:00", "ends": "01:00"}
    reply = words(await server.create("event", **night))
    assert "America/Sao\\_Paulo" in reply
    assert "from Sat 3 Jan 2026 21:00 to Sun 4 Jan 2026 04:00" in reply
    assert "a one-night event, so Alpha of the Pack takes 3 matches" in reply

    reply = words(await server.create("event", "Open-ended"))
    assert "with no end date" in reply and "takes 5 matches" in reply and "Give it an end" in reply
    assert "This channel also has Ladder" in reply


async def test_an_evening_that_ends_after_midnight_is_a_one_night_event(server):
    await server.wait(hours=18)
    assert "a one-night event" in words(await server.create("event", ends="01:00"))
    await server.play(server.ann, server.bo, played="2h ago")
    assert "a long event" in words(await server.create("event", "Two days", ends="tomorrow"))


async def test_bad_input_creates_nothing(server):
    await server.create()
    for options, cause in [
        ({"name": " LAD der"}, 'already has a league called "Ladder"'),
        ({"name": "\u200b"}, "needs a name"),
        ({"timezone": "Mars"}, 'time zone "Mars"'),
        ({"starts": "soonish"}, 'read "soonish" as a time'),
        ({"starts": "2026-03-02", "ends": "2026-03-01"}, "must come after the start"),
        ({"copy_from": "Nope"}, 'no league called "Nope"'),
    ]:
        options = {"name": "New", "preset": "elo", **options}
        assert cause in await server.refused(server.boss, "league create", **options)
        if options.pop("preset") == "elo":  # it is refused before the question too
            assert cause in await server.refused(server.boss, "league create", **options)
    assert "Manage Server" in await server.refused(server.ann, "league create", name="New")
    by_player = await server.refused(server.ann, "league create", name="New", preset="elo")
    assert "Manage Server" in by_player


async def test_missing_permissions_are_named(server):
    bare = server.channel_without("attach_files", "add_reactions")
    reply = words(await server.create(where=bare))
    assert f"In {bare.mention} I still need: Attach Files and Add Reactions." in reply
    mute = server.channel_without("send_messages")
    reply = await server.says(server.boss, "league settings", organizers_channel=mute)
    assert f"In {mute.mention} I still need: Send Messages." in reply


async def test_a_command_whose_post_is_held_up_says_so(server):
    mute = server.channel_without("send_messages")
    await server.create(where=mute)
    for command, options in {
        "report": {"opponent": server.bo, "result": "win"},
        "league post": {},
        "league schedule": {"every": "daily"},
    }.items():
        reply = await server.says(server.boss, command, **options)
        assert f"can't post in {mute.mention} until I am given Send Messages" in reply


async def test_a_command_means_the_named_league_then_the_channels_then_the_only_one(server):
    lobby, darts = map(server.guild.create_text_channel, ("lobby", "darts"))
    assert "/league create" in await server.refused(server.ann, "table")
    await server.create(name="Chess")
    assert "Chess: ratings" in await server.says(server.ann, "table", where=lobby)

    await server.create(name="Darts", where=darts)
    assert "Chess: ratings" in await server.says(server.ann, "table")
    assert "Darts: ratings" in await server.says(server.ann, "table", where=darts)
    assert "Darts: ratings" in await server.says(server.ann, "table", league="darts")
    assert "There are: Darts, Chess" in await server.refused(server.ann, "table", where=lobby)
    assert 'no league called "Go"' in await server.refused(server.ann, "table", league="Go")
    assert list(await server.offers(server.ann, "table", "league", "ar")) == ["Darts"]

    await server.play(server.ann, server.bo)
    assert await server.ratings("Darts") == {}
    await server.play(server.bo, server.ann, where=darts)
    assert await server.ratings("Chess") == {"Ann": 1216, "Bo": 1184}
    assert await server.ratings("Darts") == {"Ann": 1184, "Bo": 1216}


async def test_a_thread_belongs_to_its_channels_league(server):
    await server.create(name="Chess")
    await server.create(name="Darts", where=server.guild.create_text_channel("darts"))
    server.env.backend.create_thread(server.channel.id, "round 1", server.ann.id)
    await server.env.settle()
    (thread,) = server.channel.threads
    await server.run(server.ann, "report", where=thread, opponent=server.bo, result="win")
    assert "Chess" in words(server.card(1))


async def test_servers_cannot_see_each_others_leagues(server):
    await server.create(name="Secret")
    await server.play(server.ann, server.bo)
    other = server.another_server()
    await server.env.settle()
    assert "no league yet" in await other.refused(other.boss, "table", league="Secret")
    assert await other.offers(other.boss, "table", "league") == {}
    copying = await other.refused(other.boss, "league create", name="Mine", copy_from="Secret")
    assert "no league called" in copying

    await other.create(name="Secret")
    assert await other.offers(other.boss, "rating", "player") == {}
    assert "no match #1" in await other.refused(other.boss, "result void", match=1, reason="x")


async def test_settings_send_each_kind_of_message_to_its_channel(server):
    await server.create()
    cards, news, staff = map(server.guild.create_text_channel, ("cards", "news", "staff"))
    channels = {"channel": cards, "posts_channel": news, "organizers_channel": staff}
    await server.run(server.boss, "league settings", **channels)
    await server.bo.react(await server.report(server.ann, server.bo, where=cards), CROSS)
    await server.run(server.boss, "league post")
    assert len(server.posts("is disputed.", staff)) == len(server.posts("ratings", news)) == 1
    card, notice = server.posts(where=cards)
    assert card.id == server.card(1, cards).id and server.pinged(notice) == {server.ann.id}
    assert server.posts() == []

    await server.run(server.boss, "league settings", clear="posts_channel")
    await server.run(server.boss, "league post")
    assert len(server.posts("ratings", cards)) == 1


async def test_the_organizer_role_can_be_given_and_taken_away(server):
    await server.create()
    role, other = map(server.guild.create_role, ("Judges", "Friends"))
    judge = server.member("Judge", role)
    assert "Only organizers" in await server.refused(judge, "league settings", name="Mine")
    await server.run(server.boss, "league settings", organizer_role=role)
    assert "Settings of Mine" in await server.says(judge, "league settings", name="Mine")
    assert "Manage Server" in await server.refused(judge, "league settings", organizer_role=other)
    await server.run(server.boss, "league settings", clear="organizer_role")
    assert "Only organizers" in await server.refused(judge, "league post")


async def test_settings_that_cannot_work_are_refused(server):
    await server.create("event")
    await server.play(server.ann, server.bo)
    for options, cause in [
        ({"expire_hours": 12}, "reminder (24 h) must come before"),
        ({"organizer_role": server.guild.default_role}, "everyone an organizer"),
        ({"name": "Renamed", "starts": "tomorrow"}, "Match #1 was played on Thu 1 Jan 2026"),
        ({"posts_channel": server.channel, "clear": "posts_channel"}, "both sets and clears"),
    ]:
        assert cause in await server.refused(server.boss, "league settings", **options)


async def test_a_new_time_zone_keeps_the_dates_as_written(server):
    await server.create("event", starts="2026-01-03 18:00", ends="2026-01-04")
    reply = await server.says(server.boss, "league settings", timezone="tokyo")
    assert "Asia/Tokyo" in reply and "Sat 3 Jan 2026 09:00 to the end of Sun 4 Jan 2026" in reply


async def test_time_zones_complete_by_city(server):
    offered = await server.offers(server.boss, "league create", "timezone", "new y")
    assert list(offered) == ["America/New_York"]
    offered = await server.offers(server.boss, "league create", "timezone", "ROM")
    assert next(iter(offered)) == "Europe/Rome"


async def test_the_invitation_asks_for_no_power_over_members():
    assert PERMISSIONS.send_messages and PERMISSIONS.add_reactions
    powers = discord.Permissions(
        administrator=True, manage_guild=True, manage_messages=True, mention_everyone=True
    )
    assert not PERMISSIONS.value & powers.value


async def test_a_new_league_welcomes_its_players_once(server):
    await server.create("club", "Tuesday *Club*", starts="saturday 18:00")
    await server.restart()
    (post,) = server.posts(WELCOME)
    for fact in "Tuesday \\*Club\\*", "**/report**, with the score", "from <t:1767463200:f>":
        assert fact in post.content
