import pytest
from playwright.async_api import expect

from tests.browser.phone import PATIENCE_MS
from tests.web.site import serving

pytestmark = pytest.mark.usefixtures("without_threads")
# Less than the minute after which a page asks again unprompted.
expect.set_options(timeout=PATIENCE_MS / 2)


async def test_an_open_page_follows_results_through_a_restart_until_the_site_ends(phone, tmp_path):
    page = phone.page
    table, live = page.locator("main table").first, page.locator("html.is-live")
    search = page.get_by_role("searchbox")
    async with serving(tmp_path / "league.db") as site:
        server = site.server
        await server.create()
        await server.play(server.ann, server.bo)
        await phone.visit(await site.publish())
        await expect(live).to_have_count(1)
        await search.fill("half typed")  # a reload would lose it

        await server.play(server.cy, server.ann)
        await expect(table).to_contain_text("Cy")
        assert not phone.faults

        await server.go_down()
        await expect(live).to_have_count(0)
        await server.come_back()
        await server.play(server.di, server.bo)
        await expect(table).to_contain_text("Di")
        await expect(live).to_have_count(1)
        await expect(search).to_have_value("half typed")
        await expect(search).to_be_focused()

        await server.run(server.boss, "league web", access="off")
        await expect(page.get_by_role("heading")).to_have_text("Not found")
        await phone.check_width()
        await phone.check_accessibility()
    # Chromium itself logs the lost connections and the 404.
    assert not [each for each in phone.faults if "console: Failed to load resource" not in each]
