"""Discord's links to the site."""

import discord
import pytest

from bot.views.message import Message
from tests.cogs.competitions.circuit import Circuit

pytestmark = pytest.mark.usefixtures("without_threads")


async def test_lookups_and_posts_link_to_their_pages_while_the_site_is_on(site, server):
    circuit = Circuit(server)
    await server.create("circuit", "Tour")
    address = await site.publish("link")
    await circuit.one_off("knockout", "Ann Bo Cy", series="Shop")
    await server.enter(server.bo, server.cy)
    await circuit.organize("post", competition="Shop")
    await circuit.organize("post", competition="Cup", live=True)

    async def links():
        await server.wait(minutes=1)
        commands = "standings", "fixtures", "seeds", "titles", "points"
        answers = [await server.run(server.bo, command) for command in commands]
        answers.append(await server.run(server.bo, "standings", competition="Shop"))
        return [each.embeds[0].url for each in (*answers, *server.posts("Live table"))]

    found = await links()
    cup, series = f"{address}competitions/1", server.posts("A night pays")[0].embeds[0].url
    assert found[:4] == [cup, cup, cup, f"{address}titles"] and found[5:] == [series, cup]
    assert server.posts("has started")[0].embeds[0].url == cup
    assert "Bo" in (await site.get(found[4])).text and "Shop" in (await site.get(series)).text
    new = await site.publish("link", replace=True)
    assert await links() == [each.replace(address, new) for each in found]
    await server.run(server.boss, "league web", access="off")
    assert await links() == [None] * len(found)


@pytest.mark.parametrize("host", ["localhost:8080", "[::1]", "my_pc.lan"])
def test_a_link_that_discord_might_refuse_is_left_out(host):
    assert Message(embed=discord.Embed()).linked_to(f"http://{host}/a-1/").embed.url is None
