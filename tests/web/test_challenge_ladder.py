"""A challenge ladder's page."""

import pytest

from tests.cogs.competitions.test_challenge_ladder import start

pytestmark = pytest.mark.usefixtures("without_threads")


async def test_the_page_has_the_places_and_the_open_challenges(site, server):
    await start(server)
    await site.publish()
    await server.run(server.di, "challenge", opponent=server.bo)
    await server.enter(server.di, server.bo)
    await server.run(server.cy, "challenge", opponent=server.ann)
    page = await site.get("competitions/1")
    assert page.rows == ["1 Ann challenged 0-0", "2 Di 1-0", "3 Bo 0-1", "4 Cy challenging 0-0"]
    assert "Under way" in page.text and "Challenge 2 Cy Ann" in page.text
