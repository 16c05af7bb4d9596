import re

import pytest
from playwright.async_api import expect

from bot.queries.site.tv import Room
from tests.browser.phone import PATIENCE_MS
from tests.cogs.competitions.circuit import Circuit
from tests.web.site import serving

pytestmark = pytest.mark.usefixtures("without_threads")
expect.set_options(timeout=PATIENCE_MS / 2)


async def test_a_screen_turns_its_pages_and_keeps_the_bots_time(phone, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.web.pages.tv.SCREEN", Room(rows=2, fixtures=2, results=1))
    page = phone.page
    standings = page.locator("section").first
    async with serving(tmp_path / "league.db") as site:
        await site.server.create()
        await Circuit(site.server).one_off("swiss", "Ann Bo Cy Di", clock=50)
        await page.clock.install(time="2027-03-01T12:00:00Z")  # a television that is a year ahead
        await phone.visit(f"{await site.publish()}tv")
        await expect(standings).to_contain_text("1 / 2")
        await expect(page.get_by_role("timer")).to_have_text(re.compile("49:[1-5]|50:00"))
        await page.clock.fast_forward(13_000)
        await expect(standings).to_contain_text("2 / 2")
        await expect(page.get_by_role("timer")).to_have_text(re.compile("49:[0-4]"))
        await phone.check_accessibility()

        await phone.visit(f"{site.address}tv?overlay")
        for each in page.locator("html"), page.locator("body"):
            await expect(each).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        await page.goto("about:blank")
    assert not phone.faults, "\n".join(phone.faults)
