"""Named teams: rosters, who may act for a team, and a whole season."""

import json

import pytest
from discord import Permissions

from bot.league.hosting import purging
from tests.cogs.test_any_commands import check_it_comes_back
from tests.cogs.test_exports import export
from tests.server import CROSS, TICK, WELCOME, labels, words


def tags(*members):
    return " ".join(each.mention for each in members)


async def agree(server, command, **options):
    question = await server.run(server.boss, command, **options)
    return await server.press(server.boss, question, labels(question)[0])


async def rosters(server, name=None):
    snapshot = await server.snapshot(name)
    return {
        team.name: [each.seen_name for each in snapshot.rosters.members(team.id)]
        for team in snapshot.players.values()
    }


async def set_roster_rules(server, least, most):
    toml = (await server.snapshot()).season.toml
    toml = toml.replace("least = 1 ", f"least = {least} ").replace("most = 16", f"most = {most}")
    await agree(server, "league rules", file=("rules.toml", toml.encode()))


@pytest.fixture
async def league(server):
    """Reds are Ann and Bo, and Blues are Cy and Di. Eve is on no team."""
    server.eve = server.member("Eve")
    await server.create("teams", "Cup")
    await server.run(server.boss, "team create", name="Reds", members=tags(server.ann, server.bo))
    await server.run(server.boss, "team create", name="Blues", members=tags(server.cy, server.di))
    return server


async def test_members_join_by_invitation_even_after_a_restart(server):
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    await server.create("teams", "Cup")
    assert "/team create" in server.posts(WELCOME)[0].content
    await set_roster_rules(server, 2, 3)
    crowd = tags(bo, cy, di)
    assert "at most 3" in await server.refused(ann, "team create", name="Reds", members=crowd)
    made = await server.says(ann, "team create", name="Reds", members=tags(bo, cy))
    assert "Ann (captain)" in made and "needs 1 more" in made
    assert "holds a place" in await server.refused(ann, "team add", members=tags(di))
    assert "already a team" in await server.refused(di, "team create", name="reds")
    assert "You are on Reds" in await server.refused(ann, "team create", name="Greens")

    (invitation,) = server.posts("invited")
    assert server.pinged(invitation) == {bo.id, cy.id}
    await server.restart()
    assert "no invitation" in await server.press_refused(di, invitation, "Join Reds")
    await server.press(bo, invitation, "Join Reds")
    assert server.fresh(invitation).raw_mentions == [cy.id]
    listed = await server.run(cy, "team list")
    await server.press(cy, invitation, "Decline")
    closed = server.fresh(invitation)
    assert "no longer open" in closed.content and not labels(closed)
    assert "no invitation" in await server.press_refused(cy, listed, "Join Reds")
    assert "captain of Reds" in await server.refused(bo, "team add", members=tags(cy))
    assert "captain of Reds" in await server.refused(bo, "team remove", member="Ann")

    await server.run(di, "team create", name="Blues", members=tags(bo))
    assert "is short, with 1" in await server.refused(ann, "report", opponent=di, result="win")
    question = await server.press(bo, await server.run(bo, "team list"), "Join Blues")
    await server.run(server.boss, "team settings", locked=True)
    assert "locked" in await server.press_refused(bo, question, "Transfer")
    assert "locked" in await server.refused(bo, "team leave")
    assert "Only organizers" in await server.refused(ann, "team settings", locked=False)
    await server.run(server.boss, "team settings", locked=False)
    await server.press(bo, question, "Transfer")
    assert await rosters(server) == {"Reds": ["Ann"], "Blues": ["Di", "Bo"]}
    assert "Bo (captain)" in await server.says(di, "team leave")
    await server.run(bo, "team rename", name="*Navy*")
    assert "Blues: Bo, from Reds" in (await server.says(server.boss, "league log")).replace(
        r"\*Navy\*", "Blues"
    )


async def test_a_report_is_between_the_teams_of_its_time(league):
    ann, bo, cy, di, eve = league.ann, league.bo, league.cy, league.di, league.eve
    assert "Reds playing itself" in await league.refused(ann, "report", opponent=bo, result="win")
    assert "Eve is on no team" in await league.refused(ann, "report", opponent=eve, result="win")
    assert "Eve is on no team" in await league.refused(eve, "rating")
    await league.wait(hours=3)
    card = await league.report(bo, di, teammates=ann.mention, also_against=cy.mention)
    assert league.pinged(card) >= {cy.id, di.id}
    assert "Reds" in words(card) and "Reds" in await league.says(cy, "pending")

    # In the same second as the report, so only the match number tells which came first.
    await agree(league, "team add", team="Blues", members=tags(ann))
    await ann.react(card, TICK)
    assert league.state(1) == "pending"
    assert "You were on Reds" in await league.refused(ann, "dispute", match=1, reason="No")
    again = await league.run(ann, "report", opponent=bo, result="loss")
    assert "You were on Reds" in await league.press_refused(ann, again, labels(again)[0])
    await league.go_down()
    await cy.react(card, TICK)
    await league.come_back()
    assert league.state(1) == "confirmed"

    # She played this one for Reds, so she can't confirm her own report for Blues.
    card = await league.report(ann, cy, played="2h ago")
    assert "**Reds** beat **Blues**" in words(card)
    await ann.react(card, TICK)
    assert league.state(2) == "pending"
    await league.run(bo, "cancel")
    await league.run(league.boss, "team add", team="Reds", members=tags(eve))
    late = await league.refused(eve, "report", opponent=cy, result="win", played="1h ago")
    assert "joined Reds later" in late
    assert "Blues" in await league.says(ann, "rating")
    assert "Reds" in await league.says(eve, "history")
    assert "Blues" in await league.says(eve, "versus", opponent=ann.mention)


async def test_a_season_with_captains_a_transfer_a_penalty_and_playoffs(league):
    ann, bo, cy, di, eve = league.ann, league.bo, league.cy, league.di, league.eve
    fay, gus, hal, ivy = map(league.member, ("Fay", "Gus", "Hal", "Ivy"))
    admins = league.guild.create_role("Admins", permissions=Permissions(administrator=True))
    boss, top = league.member("Admin", admins), league.guild.create_role("Top")
    await league.env.settle()
    await league.run(boss, "team add", team="Reds", members=tags(eve))
    await league.run(boss, "team add", team="Blues", members=tags(fay))
    await league.run(boss, "team create", name="Greens", members=tags(gus, hal, ivy))
    await set_roster_rules(league, 2, 4)
    await league.run(boss, "team settings", captains_only=True, locked=True)
    await league.run(boss, "league tiers", role=top, rank=1)
    stages = "round robin, then knockout of 2"
    await league.run(boss, "competition open", name="Spring", format=stages)
    assert "Ask Ann" in await league.refused(bo, "join")
    for captain in ann, cy, gus:
        assert "Your team is in" in await league.says(captain, "join")
    assert "Ask Ann" in await league.refused(bo, "leave")
    await league.run(boss, "competition start")
    pinged = set().union(*map(league.pinged, league.posts("<@")))
    assert pinged == {each.id for each in (cy, di, fay, gus, hal, ivy)}  # Reds have a bye
    assert "Greens" in await league.says(bo, "fixtures")

    assert "only a captain" in await league.refused(bo, "report", opponent=cy, result="win")
    card = await league.report(ann, di, score="3-0")
    assert "The captain of **Blues**: react" in words(card)
    await di.react(card, TICK)
    await di.react(card, CROSS)
    assert league.state(1) == "pending"
    await league.run(cy, "team captain", member=di.mention)
    await league.press(di, await league.run(di, "pending"), "✅ Confirm #1")
    await league.play(ann, gus, score="2-1")
    await league.run(boss, "player deduct", player="Reds", points="6", reason="A ringer")
    question = await league.run(boss, "team add", team="Greens", members=tags(eve))
    await league.press(boss, question, labels(question)[0])
    await league.play(gus, di, "draw", score="1-1")

    # The penalty has put Reds out of the final, and Eve has the role through her new team.
    await league.play(gus, di, score="2-0")
    assert any("Greens" in words(each) for each in league.posts("🏆"))
    await league.wait(minutes=5)
    holders = {user for (user,) in league.sql("SELECT user_id FROM role_grants")}
    assert holders == {each.id for each in (gus, hal, ivy, eve)}
    await check_it_comes_back(league)
    question = await league.run(boss, "league season")
    assert "Blues 1 pt," in words(question)
    await league.press(boss, question, "Close season 1")
    assert "4 matches, 3 teams" in words(league.posts("final table")[-1])


async def test_only_its_captain_or_an_organizer_changes_a_team(league):
    attempts = {
        "add": {"team": "Reds", "members": league.eve.mention},
        "rename": {"team": "Reds", "name": "Pinks"},
        "remove": {"member": league.ann.mention},
        "captain": {"member": league.bo.mention},
        "settings": {"locked": True},
    }
    harmless = {"create", "leave", "show", "list"}
    assert {each.name for each in league.bot.tree.get_command("team").commands} == {
        *attempts,
        *harmless,
    }
    before = league.sql("SELECT * FROM memberships")
    for actor in league.eve, league.bo, league.cy:  # on no team, a member, and another captain
        for name, options in attempts.items():
            said = await league.refused(actor, f"team {name}", **options)
            assert "Only" in said or "not on your team's roster" in said
    assert league.sql("SELECT * FROM memberships") == before

    await league.run(league.boss, "player remove", player="Reds")
    assert "removed" in await league.refused(league.ann, "team add", members=league.eve.mention)
    assert "can't play" in await league.says(league.ann, "team show")


async def test_rosters_follow_sheets_merges_and_copies(league):
    boss, eve = league.boss, league.eve
    sheet = "old.csv", b"date,winner,loser\n2025-03-01,Red Devils,Owls\n"
    await agree(league, "league import", file=sheet)
    assert "/team add" in await league.refused(boss, "player link", player="Owls", member=eve)
    await league.run(boss, "team add", team="Owls", members=tags(eve))
    answer = await league.run(eve, "report", opponent=league.cy, result="win")
    assert "Are you one of these" not in answer.content
    before = await rosters(league)
    await agree(league, "player link", player="Reds", into="Red Devils")
    assert (await rosters(league))["Red Devils"] == ["Ann", "Bo"]
    await agree(league, "player unlink", player="Red Devils")
    assert await rosters(league) == before

    toml = (await league.snapshot()).season.toml.replace('"teams"', '"players"')
    refusal = await league.refused(boss, "league rules", file=("r.toml", toml.encode()))
    assert "can't become a league of players" in refusal
    await set_roster_rules(league, 1, 2)
    assert "at most 2" in await league.refused(boss, "player link", player="Owls", into="Reds")

    await league.run(league.ann, "team captain", member="Bo")
    await league.run(boss, "league create", name="Next", copy_from="Cup")
    assert await rosters(league, "Next") == before
    await league.create("elo", "Solo")  # now the channel's league, but /team finds those of teams
    assert "Bo (captain)" in await league.says(league.ann, "team show")


async def test_erasing_a_member_leaves_their_team(league):
    ann, cy, boss = league.ann, league.cy, league.boss
    await league.play(ann, cy)
    await league.run(cy, "dispute", match=1, reason="Ann cheated")
    assert "/team remove" in await league.refused(
        boss, "player remove", player=ann.mention, anonymise=True
    )
    assert "Only organizers" in await league.refused(
        ann, "team remove", member="Bo", anonymise=True
    )
    await agree(league, "team remove", member="Ann", anonymise=True)
    assert len(await purging.leagues_played_in(league.bot.services, cy.id)) == 1
    with league.env._bot_scope():
        await purging.erase_user(league.bot.services, cy.id)
    await league.env.settle()
    assert await rosters(league) == {"Reds": ["Bo"], "Blues": ["Di"]}
    await agree(league, "player remove", player="Blues", anonymise=True)
    (data,) = (await export(league)).values()
    assert len(json.loads(data)["results"]) == 1
    for gone in "Ann", "Cy", '"Di', " Di", "Blues", ann.id, cy.id, league.di.id:
        assert str(gone) not in data.decode()
