import re

from tests.server import words

# What a phone shows without scrolling far.
MOST_LINES = {"player": 22, "organizer": 32}


async def help_for(server, member):
    """Checks that it is short, and that each command in it exists."""
    said = await server.says(member, "help")
    assert len(said.splitlines()) <= MOST_LINES["organizer" if member is server.boss else "player"]
    commands = {each.qualified_name for each in server.bot.tree.walk_commands()}
    for name, rest in re.findall(r"(?<![\w/])/([a-z]+)((?: [a-z]+(?:, [a-z]+)*(?=:))?)", said):
        named = {f"{name} {each}" for each in re.findall("[a-z]+", rest)}
        assert {name, *named} <= commands
    return said


async def test_help_follows_the_league_and_the_reader(server):
    ann, bo, cy, boss = server.ann, server.bo, server.cy, server.boss
    assert "Ask someone with Manage Server" in await help_for(server, ann)
    assert "type **/league create**" in await help_for(server, boss)

    await server.create()
    said = await help_for(server, ann)
    assert said.splitlines()[1] == "1. After a game, one of you types **/report**."
    assert not re.search("/(join|fixtures|titles|points|team|web|placings|league)", said)
    assert "/challenge" in said and "/schedule" in said and "/queue open" in said
    await server.run(ann, "queue open", size="1v1")
    assert "/queue join: wait for a game (1v1)" in await help_for(server, bo)
    said = await help_for(server, boss)
    assert "/competition open" in said and "/league web" not in said

    await server.run(boss, "competition open", name="Night *1*", format="swiss")
    for member in ann, bo:
        await server.run(member, "join")
    assert r"**Night \*1\*** takes entries: /join" in await help_for(server, cy)
    assert "/seeds, /bye, /leave" in await help_for(server, ann)
    assert "checkin, start" in await help_for(server, boss)
    await server.run(boss, "competition start")
    for number in range(4):
        await server.run(boss, "competition open", name=f"Cup {number}", format="knockout")
    said = await help_for(server, ann)
    assert "/fixtures, /standings, /bye, /leave" in said and "And 2 more" in said
    assert "is under way" in await help_for(server, cy)
    assert "next, deadline" in await help_for(server, boss)
    await server.press(ann, await server.run(ann, "help"), "Share")
    assert "You have entered" not in words(server.posts("Shared by")[0])

    await server.create("racing", "Karts")
    said = await help_for(server, ann)
    assert "**/placings**" in said and not re.search("/challenge|/schedule", said)
    await server.create("elo", "Later", starts="saturday")
    assert "Find a game" not in await server.says(ann, "help", league="Later")
    await server.create("circuit", "Tour")
    assert "/titles" in await help_for(server, ann)
    await server.run(boss, "competition open", name="Rungs", format="challenge ladder")
    await server.run(boss, "competition start", league="Tour", seeds=f"{ann.mention} {bo.mention}")
    assert "**Rungs**: /challenge to climb" in await help_for(server, ann)
    assert "**Rungs** takes entries: /join" in await help_for(server, server.di)
    assert "/competition ladder" in await help_for(server, boss)

    await server.create("teams", "Quiz")
    await server.run(ann, "team create", name="Owls")
    await server.run(boss, "team add", team="Owls", members=bo.mention)
    await server.run(boss, "competition open", name="Cup", format="knockout")
    await server.run(ann, "join", league="Quiz")
    assert "/seeds, /leave" in await help_for(server, bo)
    await server.run(boss, "team settings", captains_only=True)
    captain, member, outsider = [await help_for(server, each) for each in (ann, bo, cy)]
    assert "run yours" in captain and "**Cup**: /seeds, /leave" in captain
    assert "You play for **Owls**" in member and "**Cup**: /seeds\n" in member
    assert "run yours" not in member and "/team create" not in member
    assert "/team create" in outsider and "teams can /join" in outsider
    assert "/challenge" in captain and "/queue" not in captain and "Find a game" not in member
    await help_for(server, boss)


async def test_a_new_league_answers_each_first_try_with_the_next_step(server):
    await server.create()
    for command in "fixtures", "join":
        assert "with /competition open" in await server.refused(server.ann, command)
    assert "Give a name and a format, like" in await server.refused(server.boss, "competition open")
    assert "date, winner, loser" in await server.refused(server.boss, "league import")
    assert "every:weekly" in await server.says(server.boss, "league schedule")
    assert "A race of fewer than 6" in words(await server.create("racing", "Karts"))
