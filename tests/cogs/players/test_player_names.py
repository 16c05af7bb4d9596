import pytest

from tests.server import words


async def names(server):
    return [player.name for player in (await server.snapshot()).players.values()]


async def test_walk_ins_can_play_at_once(server):
    await server.create()
    said = await server.says(server.boss, "player add", name="Eve,  a_b_c , eve, @everyone,")
    assert r"Added **Eve**, **a\_b\_c** and **@everyone** to Ladder." in said
    await server.run(server.boss, "result add", player="eve", opponent="a_b_c", result="win")
    assert await server.ratings() == {"Eve": 1216, "a_b_c": 1184}


async def test_adding_skips_known_names_and_takes_mentions_and_commas_in_names(server):
    await server.create()
    await server.run(server.boss, "player add", name="Eve")
    said = await server.says(server.boss, "player add", name=f"Lee, Kim; EVE; <@{server.bo.id}>")
    assert "Already there: **Eve**" in said
    assert await names(server) == ["Eve", "Lee, Kim", "Bo"]
    assert (await server.snapshot()).by_user[server.bo.id].name == "Bo"


async def test_bad_names_add_nobody(server):
    await server.create()
    await server.run(server.boss, "player add", name="Eve")
    for typed, cause in {
        " , ": "Give a name",
        "eve": "Eve is in Ladder already",
        "Fay, " + "x" * 101: "longer than 100",
        "Fay, a\x07": "control character",
        "Fay <@2>": "commas between people",
        ",".join(map(str, range(201))): "up to 200",
    }.items():
        assert cause in await server.refused(server.boss, "player add", name=typed)


async def test_a_new_name_reaches_the_open_card_and_outlasts_the_discord_name(server):
    await server.create()
    card = await server.report(server.ann, server.bo)
    await server.run(server.boss, "player rename", player="Ann", name="Ann Lee")
    assert "Ann Lee" in words(server.fresh(card))
    await server.play(server.ann, server.cy)
    assert await names(server) == ["Ann Lee", "Bo", "Cy"]
    refusal = await server.refused(server.boss, "player rename", player="Bo", name="ann lee")
    assert "/player link" in refusal


@pytest.mark.parametrize(
    ("command", "options"), [("add", {"name": "Eve"}), ("rename", {"player": "Ann", "name": "A"})]
)
async def test_a_player_may_not_name_players(server, command, options):
    await server.create()
    assert "Only organizers" in await server.refused(server.ann, f"player {command}", **options)


async def test_members_are_found_by_name_in_every_player_option(server):
    def join(username, nick):
        return server.guild.add_member(server.env.create_user(username), nick=nick)

    nicks = ["Zoë", "Zoëlla", "Yan", "Xi", "Wu", "Sam", "Sam"]
    members = [join(f"account{number}", nick) for number, nick in enumerate(nicks)]
    await server.create()
    assert "Zoë hasn't played" in await server.refused(server.ann, "rating", player="zoë")
    await server.run(server.boss, "result add", player="Zoë", opponent="@Zoëlla", result="win")
    await server.run(server.boss, "player add", name="@Yan; Tal, Misha; @Zoë")
    await server.run(server.boss, "player rating", player="Tal, Misha 1500, account3 1400")
    await server.run(server.boss, "competition open", name="Cup", format="knockout")
    await server.run(server.boss, "competition start", pairings="Tal, Misha v Wu, Yan v Xi")
    assert set(await names(server)) == {"Zoë", "Zoëlla", "Yan", "Tal, Misha", "Xi", "Wu"}
    assert set((await server.snapshot()).by_user) == {each.id for each in members[:5]}
    for typed, cause in {
        "@Sam": "Several members",
        "@Zo": "no member called",
        "tal, misha": "Tal, Misha is in Ladder already",
        ",".join(f"@p{number}" for number in range(21)): "20 members at a time",
    }.items():
        assert cause in await server.refused(server.boss, "player add", name=typed)
