"""What a page can't know: hidden names, Discord ids and reasons."""

from dataclasses import fields

import pytest

from bot.league.base.snapshot import Facts
from bot.queries.site.public import public_snapshot
from tests.cogs.test_exports import export, move_in
from tests.server import labels

pytestmark = pytest.mark.usefixtures("without_threads")


async def all_that_pages_know(server):
    public = public_snapshot(await server.snapshot())
    editions = [each.edition for each in public.competitions.states.values()]
    return repr((public.facts, public.name_keys, public.by_user, editions))


async def agree(server, command, **options):
    question = await server.run(server.boss, command, **options)
    await server.press(server.boss, question, labels(question)[0])


async def test_a_hidden_name_stays_hidden_through_search_merge_and_export(site, server):
    boss, zelda = server.boss, server.member("Zelda")
    await server.create("table")
    await site.publish()
    await server.enter(zelda, server.bo)
    await server.enter(server.cy, server.bo)
    await server.run(boss, "player deduct", player="Bo", points="1", reason="Rudeness")
    await server.run(
        boss, "competition open", name="Zelda's cup", format="round robin", series="Zelda nights"
    )
    page = await site.get()
    assert "Zelda" in page.text and "penalty −1" in page.text

    assert "Only organizers" in await server.refused(
        server.bo, "web", name="hidden", player="Zelda"
    )
    assert "is hidden" in await server.says(zelda, "web", name="hidden")
    assert "Your name is hidden" in await server.says(zelda, "web")
    assert "Zelda" not in (await site.get()).html and (await site.get("?q=zel")).rows == []
    assert "Hidden player 1" in (await site.get("?sort=name")).rows[-1]
    assert "Zelda" in await server.says(zelda, "rating")
    known = await all_that_pages_know(server)
    ids = zelda.id, server.bo.id, boss.id, server.guild.id, server.channel.id
    assert not [each for each in ("Zelda", "Rudeness", *map(str, ids)) if each in known]

    await server.run(boss, "player add", name="Walk-in")
    await agree(server, "player link", player="Zelda", into="Walk-in")
    assert "Walk-in" not in await all_that_pages_know(server)
    await agree(server, "player unlink", player="Walk-in")
    known = await all_that_pages_know(server)
    assert "Walk-in" in known and "Zelda" not in known

    elsewhere = server.another_server()
    await server.env.settle()
    await move_in(elsewhere, *(await export(server)).values())
    assert (await elsewhere.snapshot()).league.site_address is None
    known = await all_that_pages_know(elsewhere)
    assert "Walk-in" in known and "Zelda" not in known

    await server.run(boss, "web", name="shown", player="Zelda")
    assert "Zelda" in (await site.get()).text


async def test_a_team_member_stays_hidden_on_their_next_team(server):
    boss, zelda, quinn = server.boss, server.member("Zelda"), server.member("Quinn")
    await server.create("teams")
    assert "on no team" in await server.refused(zelda, "web", name="hidden")
    members = f"{zelda.mention} {server.bo.mention}"
    await server.run(boss, "team create", name="Reds", members=members)
    await server.run(server.cy, "team create", name="Blues", members=quinn.mention)
    await server.run(zelda, "web", name="hidden")
    await server.run(zelda, "team leave")
    await server.run(zelda, "team create", name="Greens")
    await server.run(boss, "web", name="hidden", player="Reds")
    for _ in "the league", "its copy":
        known = await all_that_pages_know(server)
        assert all(each in known for each in ("'Bo'", "Greens", "Hidden member", "Hidden team"))
        assert not [each for each in ("Zelda", "Quinn", "Reds", str(zelda.id)) if each in known]
        await server.run(boss, "league create", name=f"Next of {_}", copy_from="Ladder")


def test_every_kind_of_fact_has_been_thought_about():
    """A new one reaches the site as it is, unless `public_snapshot` cleans it."""
    cleaned = {"league", "players", "memberships", "deductions", "editions"}
    harmless = {"seasons", "games", "set_ratings", "delivered", "agreed"}
    assert {each.name for each in fields(Facts)} == cleaned | harmless
